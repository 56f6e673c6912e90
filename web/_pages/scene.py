"""What is on a seat's screen at this moment. Its cost does not grow with the campaign."""

from functools import cached_property

from fudgelog.core import Seat, Standing
from fudgelog.core.results import Option
from fudgelog.events import CharacterAppeared, Declared, Entry, Rolled, Undeclared

_RECENT = 12
_ROLL_WITHIN = 100


class Scene:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.view = seat, seat.view()
        self.overview = self.view.overview()
        self.fight = self.overview.fight
        self.narrator = seat.role == "narrator"
        self.cast, self.sides = self.overview.characters, self.overview.sides()
        self.everyone = self.overview.templates + self.cast
        self.mine = [one for one in self.cast if one.id in seat.characters and not one.npc]

    @cached_property
    def commands(self) -> frozenset[str]:
        return frozenset(self.seat.commands())

    @property
    def bystanders(self) -> list[Standing]:
        return [one for one in self.cast if self.fight and not one.fighting]

    @property
    def real_dice(self) -> bool:
        """Whether anyone in the fight throws their own."""
        state = self.view.state()
        return any(self.view.asks_for(state.character(one.id)) for one in self.cast if one.fighting)

    @cached_property
    def _latest(self) -> list[Entry]:
        return list(self.view.search(last=_RECENT))[::-1]

    @cached_property
    def recent(self) -> list[Entry]:
        """The latest entries, newest first, less the declarations that the board shows."""
        return [one for one in self._latest if one.kind != "start" and not _only_declares(one)]

    @cached_property
    def roll(self) -> Entry | None:
        """The latest entry in which dice were rolled."""
        found = next((entry for entry in self._latest if entry.of(Rolled)), None)
        if found or len(self._latest) < _RECENT:
            return found
        since = self.view.seq - _ROLL_WITHIN
        return next(self.view.search(type="rolled", since=since, last=1), None)

    @cached_property
    def rollers(self) -> list[Standing]:
        """Those of the cast who rolled in it."""
        ids = {roll.who for roll in self.roll.of(Rolled)} if self.roll else set()
        return [one for one in self.cast if one.id in ids]

    def options(self, one: Standing) -> list[Option]:
        """What the rules allow them, less the plugins' manoeuvres that are not for this seat."""
        found = self.view.options(one.id)
        return [one for one in found if one.command.__struct_config__.tag in self.commands]

    def as_it_stands(self, seq: int) -> Entry:
        """An entry, or the copy of it that a boost or an amendment has put in the story."""
        if self.view.in_story((entry := self.view.entry(seq)).seq):
            return entry
        versions = self.view.explain(seq).versions
        return next((one for one in versions if self.view.in_story(one.seq)), entry)


def _only_declares(entry: Entry) -> bool:
    declaring = (Declared, Undeclared, CharacterAppeared)
    return not entry.why and all(isinstance(event, declaring) for event in entry.events)

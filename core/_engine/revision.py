"""Going back and deciding the stored commands again with their stored dice."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from fudgelog.events import Dice, Entry, Event, Revised, Rolled
from fudgelog.projections import Line
from fudgelog.projections.internal import Namer, differences, headline, narrate

from .._base.errors import PluginFault, Refusal
from .._plugins.rulebook import Rulebook
from .._store.log import Log
from .._store.snapshots import Snapshots
from .._table.command import Adjustment, Command, adjusted, adjustments_of
from .._table.dice import Cup, Throw, ThrowKey, throws_in
from .._table.fields import command_json
from .._table.resolve import resolved
from .draft import Draft
from .game import Game
from .play import decide_for_log

Queues = Mapping[str, Iterable[str]]
_PROSE = ("reason", "description", "unresisting")


class Change(Struct, frozen=True):
    """What is different the second time. `spare` dice, by origin, are for rolls newly needed."""

    adjustments: tuple[Adjustment, ...]
    dice: Queues = {}
    spare: Mapping[int, Queues] = {}
    roll_missing: bool = False
    drop_invalid: bool = False


class NoLongerHolds(Refusal):
    """Later commands stand in the way. The caller knows what way forward to offer."""


class MissingDice(Refusal):
    pass


class Revision:
    """Decides again the `tail` of the story, whose first entry is the one that changes."""

    def __init__(
        self, draft: Draft, log: Log, rulebook: Rulebook, tail: Sequence[Entry], name: Namer
    ) -> None:
        self._draft, self._log, self._rulebook = draft, log, rulebook
        self._tail, self._name = tail, name
        self._game = Game.at(tail[0].parent or 0, Snapshots(log), rulebook)
        self._copies: list[int] = []
        self._dropped: list[int] = []
        # By origin: a character whose boosts have lapsed, or None if the entry itself is gone.
        self._void: set[tuple[int, str | None]] = set()

    def plan(self, change: Change, closing: Command, who: str | None = None) -> None:
        draft, old_head = self._draft, self._draft.head
        before = self._as_it_was()
        draft.head = self._tail[0].parent or 0
        self._copy_all(change)
        revised = Revised(
            entry=self._tail[0].origin,
            how="boost" if who else "amend",
            who=who,
            replaced=tuple(entry.seq for entry in self._tail),
            copies=tuple(self._copies),
            dropped=tuple(self._dropped),
        )
        draft.add("revision", command_json(closing), [revised], prior=old_head)
        draft.changes = differences(before.state, self._game.state, self._name)
        draft.game = self._game
        self._game.lag += len(draft.entries)

    def _as_it_was(self) -> Game:
        """Deciding unchanged must give the stored events, or a revision would change more."""
        game = self._game.copy()
        for entry in (entry for entry in self._tail if entry.kind == "play"):
            cup = Cup(entry.seq, self._draft.rng(), stored=throws_in(entry.events))
            try:
                command = self._command(entry, game)
                events, _ = decide_for_log(game, command, cup, entry.origin)
                same = events == entry.events or _facts(events) == _facts(entry.events)
            except PluginFault:
                raise
            except Refusal:
                same = False
            if not same:
                raise Refusal(
                    f"Entry #{entry.seq} would not come out as it did even unchanged: the engine "
                    "or its plugins are not as they were then.",
                    "Put the plugins back, or mark and erase wounds by hand.",
                    code="rules-have-changed",
                )
        return game

    def _command(self, entry: Entry, game: Game) -> Command:
        """The stored command without its typed dice: the rolls that used them are the record."""
        fields = {name: value for name, value in entry.command.items() if name != "dice"}
        return resolved(self._rulebook.read_command(fields), game.state)

    def _copy_all(self, change: Change) -> None:
        problems: list[str] = []
        for entry in self._tail:
            try:
                self._copy(entry, change)
            except Refusal as refusal:
                if isinstance(refusal, MissingDice):
                    raise MissingDice(
                        "\n".join([*problems, refusal.message]),
                        refusal.hint,
                        code=refusal.code,
                        **refusal.details,
                    ) from None
                if entry is self._tail[0] or isinstance(refusal, PluginFault):
                    raise
                summary = headline(entry, self._name)
                problem = f"#{entry.seq} ({summary}) no longer holds: {refusal.message}"
                if change.drop_invalid:
                    self._dropped.append(entry.seq)
                    self._void.add((entry.origin, None))
                    self._draft.retold.append(Line(f"Left out: {problem}", "harm"))
                else:
                    problems.append(problem)
        if problems:
            raise NoLongerHolds("\n".join(problems))

    def _copy(self, entry: Entry, change: Change) -> None:
        draft, stored, events = self._draft, entry.command, entry.events
        if any({(one.entry, None), (one.entry, one.who)} & self._void for one in entry.of(Revised)):
            return
        if entry.kind == "play":
            game, first = self._game.copy(), entry is self._tail[0]
            command = self._command(entry, game)
            if first:
                command = adjusted(command, adjustments_of(command) + change.adjustments)
            spare = change.spare.get(entry.origin, {})
            cup = Cup(
                draft.next_seq,
                draft.rng(),
                typed=change.dice if first else None,
                stored=self._other_throws(entry, spare) | throws_in(entry.events),
                spare=spare,
                ask=lambda throw: self._missing(entry, throw, change),
            )
            events, _ = decide_for_log(game, command, cup, entry.origin)
            draft.warnings += (
                f"The dice {text} were ignored: no roll of #{entry.seq} needed them."
                for _, text in cup.unused()
            )
            stored, self._game = command_json(self._less_lapsed(entry, command, events)), game
        copy = draft.add(entry.kind, stored, events, origin=entry.origin)
        self._copies.append(copy.seq)
        if entry is self._tail[0] or narrate(copy, self._name) != narrate(entry, self._name):
            draft.retold += retelling(entry, copy, self._name)

    def _less_lapsed(self, entry: Entry, command: Command, events: Sequence[Event]) -> Command:
        """A boost or a correction lapses with the roll that it was for."""
        rollers = {event.who for event in events if isinstance(event, Rolled)}
        for who in dict.fromkeys(one.who for one in adjustments_of(command)):
            if who and who not in rollers:
                self._void.add((entry.origin, who))
                words = f"{self._name(who)} no longer rolls in #{entry.seq}"
                self._draft.retold.append(Line(f"{words}, so what was added to it lapses.", "harm"))
        kept = tuple(one for one in adjustments_of(command) if one.who in rollers)
        return adjusted(command, kept)

    def _other_throws(self, entry: Entry, spare: Queues) -> dict[ThrowKey, Dice]:
        """Dice thrown for any version of the entry count, so undoing a boost is no reroll."""
        throws: dict[ThrowKey, Dice] = {}
        for seq in self._log.versions(entry.origin, self._draft.base.seq):
            if seq != entry.seq:
                throws |= throws_in(self._log.entry(seq).events)
        return {key: dice for key, dice in throws.items() if key[0] not in spare}

    def _missing(self, entry: Entry, throw: Throw, change: Change) -> None:
        who = throw.character.name if throw.character else "nobody"
        need = f"#{entry.seq} now needs a {throw.purpose} roll for {who} that nobody made"
        if not change.roll_missing:
            raise MissingDice(
                f"{need}.",
                "Give those dice, or have them rolled.",
                code="missing-dice",
                seq=entry.seq,
                name=who,
            )
        self._draft.retold.append(Line(f"{need}, so it is rolled now.", "aside"))


def retelling(entry: Entry, copy: Entry, name: Namer) -> list[Line]:
    first = f" (first written as #{entry.origin})" if entry.is_copy else ""
    told = (Line(one.text) if one.tone == "heading" else one for one in narrate(copy, name))
    return [Line(f"#{entry.seq}{first} now reads", "heading"), *told]


def _facts(value: Any) -> Any:
    """Events without their prose, which a later release or plugin may word differently."""
    if isinstance(value, Struct):
        fields = asdict(value).items()
        return type(value), [_facts(inner) for name, inner in fields if name not in _PROSE]
    return [_facts(item) for item in value] if isinstance(value, tuple) else value

"""The engine's side of the table: it throws the dice and keeps the record of one command."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from fudgelog.events import Dice, Event, Modifier, Rolled, Score, Trait
from fudgelog.events.internal import mint_id
from fudgelog.projections import Character

from .._base.errors import caution
from .._rules.editions import EDITION
from .._rules.points import spend_point
from .._rules.scores import score
from .command import Adjustment
from .dice import Throw
from .protocols import GameInPlay


class Clerk:
    """Core's own rules reach it as `table.clerk`. Nothing of it is promised to plugins."""

    def __init__(
        self,
        game: GameInPlay,
        cup: Callable[[Throw], Dice],
        origin: int,
        adjustments: Iterable[Adjustment] = (),
        edition: int = EDITION,
    ) -> None:
        self.game, self.rulebook, self.edition = game, game.rulebook, edition
        self.events: list[Event] = []
        self.warnings: list[str] = []
        # Both hold only until the next event: what a command that a plugin called has just
        # ruled, which needs no vetting, and the copies of plugin state that were handed out.
        self.ruled: Event | None = None
        self.lent: dict[type, Any] = {}
        self._cup, self._origin, self._adjustments = cup, origin, list(adjustments)
        self._minted = 0

    @property
    def rules(self) -> Mapping[str, str]:
        return self.rulebook.rules_in(self.game.state)

    def record(self, event: Event) -> None:
        self.ruled = None
        self.lent.clear()
        self.events.append(event)
        self.game.apply(event)

    def mint_id(self) -> str:
        self._minted += 1
        return mint_id(self._origin, self._minted)

    def throw(
        self,
        character: Character | None,
        trait: Trait | None,
        purpose: str,
        modifiers: Sequence[Modifier],
        difficulty: Score | None = None,
        count: int | None = None,
    ) -> Rolled:
        who, rules = character.id if character else None, self.rules
        modifiers = [*modifiers, *self._adjust(character)] if self._adjustments else modifiers
        source = self.rulebook.dice_source(rules["dice"])
        if source.name != rules["dice"]:
            self._warn_of_stand_in(rules["dice"], source.name)
        dice = self._cup(Throw(character, trait, purpose, source, count or source.count(rules)))
        total = score((trait.level if trait else 0) + dice.total, modifiers).total
        success = total >= difficulty.total if difficulty else None
        rolled = Rolled(who, purpose, trait, dice, tuple(modifiers), total, difficulty, success)
        self.record(rolled)
        return rolled

    def _warn_of_stand_in(self, wanted: str, used: str) -> None:
        words = f"No enabled plugin offers the dice '{wanted}', so {used} stands in."
        warning = caution(words, "dice-stand-in", dice=used)
        if warning not in self.warnings:
            self.warnings.append(warning)

    def _adjust(self, character: Character | None) -> Iterator[Modifier]:
        """Boosts and amendments go on a character's first roll of the command."""
        who = character.id if character else None
        own = [one for one in self._adjustments if one.who == who]
        self._adjustments = [one for one in self._adjustments if one.who != who]
        for adjustment in own:
            if adjustment.boost and character:
                self.record(
                    spend_point(self.game.state.characters[character.id], "boost", self.rules)
                )
                yield Modifier("Fudge Point", +1, "boost")
            else:
                yield Modifier("amended", adjustment.amount, "narrator")

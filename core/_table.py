"""The table: all that a rule may read or do while a command is decided."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from fudgelog.events import Dice, Event, Modifier, Rolled, Score, Trait, TraitKind
from fudgelog.events._names import mint_id
from fudgelog.projections import Character, State

from ._command import Adjustment, Command
from ._dice import Throw
from ._errors import Refusal
from ._resolve import checked, resolved
from ._rules import traits, wounds
from ._rules.cast import find_character
from ._rules.points import spend_point

if TYPE_CHECKING:
    from ._plugins.rulebook import Rulebook
    from ._world import World

_S = TypeVar("_S")


def score(base: int, modifiers: Sequence[Modifier]) -> Score:
    return Score(base, tuple(modifiers), base + sum(modifier.amount for modifier in modifiers))


def narrators(amount: int) -> list[Modifier]:
    return [Modifier("Narrator", amount, "narrator")] if amount else []


class Table:
    """What `decide` and the hooks are given. The engine makes one for each command."""

    def __init__(
        self,
        world: "World",
        cup: Callable[[Throw], Dice],
        origin: int,
        adjustments: Sequence[Adjustment] = (),
    ) -> None:
        self._world, self._cup, self._origin = world, cup, origin
        self._adjustments = list(adjustments)
        self._minted = 0
        self._events: list[Event] = []
        self._warnings: list[str] = []
        self._rulebook: Rulebook = world.rulebook
        # Both hold only until the next event: what a command that a plugin called has just
        # ruled, which needs no vetting, and the copies of plugin state that were handed out.
        self._ruled: Event | None = None
        self._lent: dict[type, Any] = {}

    @property
    def state(self) -> State:
        """The story so far, the events already yielded included. Only events change it."""
        return self._world.state

    @property
    def rules(self) -> Mapping[str, str]:
        """Every house rule's value."""
        return self._rulebook.rules_in(self.state)

    def character(self, who: str) -> Character:
        """The character with this id or name, as they are now."""
        return self.state.characters.get(who) or find_character(self.state, who)

    def characters(self, group: str | Iterable[str]) -> list[Character]:
        """The characters of a command's `Group` field."""
        return [self.character(who) for who in ([group] if isinstance(group, str) else group)]

    def projection(self, kind: type[_S]) -> _S:
        """A copy of the current state of the plugin projection whose state has this type."""
        if kind not in self._lent:
            if (name := self._rulebook.state_names.get(kind)) is None:
                raise LookupError(f"no enabled plugin has a projection of {kind!r:.80}")
            stored = msgspec.json.encode(self._world.plugin_states[name])
            self._lent[kind] = msgspec.json.decode(stored, type=kind)
        state: _S = self._lent[kind]
        return state

    def trait(self, character: Character, name: str, kind: TraitKind | None = None) -> Trait:
        """A trait from the sheet, or else at the level that an unlisted one has."""
        return traits.trait_of(character, name, kind, self.state, self.rules)

    def roll(
        self,
        who: str,
        trait: str | Trait,
        purpose: str,
        *,
        modifiers: Iterable[Modifier] = (),
        difficulty: int | None = None,
        difficulty_modifiers: Iterable[Modifier] = (),
        wound_penalty: bool = True,
    ) -> Rolled:
        """Roll a trait and record it. Wounds, conditions and boosts are counted in."""
        character = self.character(who)
        trait = self.trait(character, trait) if isinstance(trait, str) else trait
        lucky = traits.is_luck(trait)
        if character.helpless and not lucky:
            raise Refusal(f"{character.name} is helpless and can roll nothing but Luck.")
        parts = wounds.wound_penalty(character, self.rules) if wound_penalty and not lucky else []
        parts += [
            Modifier(condition.reason, condition.amount, "condition")
            for condition in character.conditions
            if condition.against is None
        ]
        asked = {"character": character, "trait": trait, "purpose": purpose}
        parts += self._modifiers("roll_modifiers", **asked)
        parts += modifiers
        needed = None
        if difficulty is not None:
            harder = self._modifiers("roll_difficulty_modifiers", **asked)
            needed = score(difficulty, [*harder, *difficulty_modifiers])
        return self._throw(character, trait, purpose, parts, needed)

    def decide(self, command: Command) -> Iterator[Event]:
        """The events of another command, to yield as part of this one: `Wound`, `Mod`."""
        yield from self._rulebook.decide(resolved(checked(command), self.state), self)

    def warn(self, message: str) -> None:
        """Tell the Narrator something that is not part of the record."""
        self._warnings.append(message)

    # The rest is for core's own rules.

    def _typed_trait(self, character: Character, name: str, kind: TraitKind | None) -> Trait:
        return traits.typed_trait(character, name, kind, self.state, self.rules)

    def _modifiers(self, hook: str, **arguments: Any) -> list[Modifier]:
        return [
            Modifier(modifier.reason, modifier.amount, plugin)
            for plugin, modifier in self._rulebook.ask(hook, table=self, **arguments)
            if modifier.amount
        ]

    def _throw(
        self,
        character: Character | None,
        trait: Trait | None,
        purpose: str,
        modifiers: Sequence[Modifier],
        difficulty: Score | None = None,
        count: int | None = None,
    ) -> Rolled:
        who, rules = character.id if character else None, self.rules
        modifiers = [*modifiers, *self._adjust(who)] if self._adjustments else modifiers
        source = self._rulebook.dice_source(rules["dice"])
        if source.name != rules["dice"]:
            self._warn_of_stand_in(rules["dice"], source.name)
        dice = self._cup(Throw(character, trait, purpose, source, count or source.count(rules)))
        total = score((trait.level if trait else 0) + dice.total, modifiers).total
        success = total >= difficulty.total if difficulty else None
        rolled = Rolled(who, purpose, trait, dice, tuple(modifiers), total, difficulty, success)
        self._record(rolled)
        return rolled

    def _warn_of_stand_in(self, wanted: str, used: str) -> None:
        warning = (
            f"No enabled plugin offers the dice '{wanted}', so {used} stands in. "
            f"`rule dice={used}` settles that."
        )
        if warning not in self._warnings:
            self.warn(warning)

    def _adjust(self, who: str | None) -> Iterator[Modifier]:
        """Boosts and amendments go on a character's first roll of the command."""
        for adjustment in [one for one in self._adjustments if one.who == who]:
            self._adjustments.remove(adjustment)
            if adjustment.boost and who:
                self._record(spend_point(self.character(who), "boost", self.rules))
                yield Modifier("Fudge Point", +1, "boost")
            else:
                yield Modifier("amended", adjustment.amount, "narrator")

    def _mint_id(self) -> str:
        self._minted += 1
        return mint_id(self._origin, self._minted)

    def _record(self, event: Event) -> None:
        self._ruled = None
        self._lent.clear()
        self._events.append(event)
        self._world.apply(event)

"""Commands that roll outside a round, and the modifiers that stand on every roll."""

import re
from collections.abc import Container, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from fudgelog.events import (
    Condition,
    ConditionImposed,
    ConditionsLifted,
    ContestDecided,
    Event,
    Modifier,
)
from fudgelog.events.internal import FAIR

from .._base import limits
from .._base.errors import Refusal
from .._rules.levels import parse_difficulty
from .._rules.scores import narrators, score
from .._table.command import Amount, Command, DiceByName, Group, ModsByName, TypedDice, Who, about
from .._table.table import Table, typed_trait
from . import _options as option

_BARE_DICE = re.compile(r"([0-9]{0,9})df(?:([+-][0-9]{1,9}))?")


class Roll(Command, frozen=True):
    """Roll a character's trait against a difficulty, Fair unless given."""

    example = "Zoë Climbing --vs Good --dice ++0-"

    who: Who
    trait: option.TraitName
    vs: option.Versus = None
    mod: option.Mod = 0
    difficulty_mod: option.DifficultyMod = 0
    dice: TypedDice = None
    trait_kind: option.As = None
    no_wound_penalty: option.NoWoundPenalty = False
    secret: option.Secret = False

    def decide(self, table: Table) -> list[Event]:
        table.roll(
            self.who,
            typed_trait(table, table.character(self.who), self.trait, self.trait_kind),
            "action",
            modifiers=narrators(self.mod),
            difficulty=FAIR if self.vs is None else parse_difficulty(self.vs),
            difficulty_modifiers=narrators(self.difficulty_mod),
            wound_penalty=not self.no_wound_penalty,
        )
        return []


class RollDice(Command, frozen=True):
    """Roll bare dice such as `4dF+2`, for nobody in particular."""

    expression: str = "4dF"
    vs: option.Versus = None
    mod: option.Mod = 0
    difficulty_mod: option.DifficultyMod = 0
    dice: TypedDice = None
    secret: option.Secret = False

    def decide(self, table: Table) -> list[Event]:
        found = _BARE_DICE.fullmatch("".join(self.expression.lower().replace("−", "-").split()))
        if not found:
            raise Refusal(
                f"'{self.expression[:80]}' is not a roll of plain Fudge dice.",
                "Write it like 4dF or 4dF+2. Other dice, 4dF.1 among them, are not in this game.",
                code="invalid",
            )
        count, bonus = int(found[1] or 1), int(found[2] or 0)
        if not 1 <= count <= limits.DICE:
            raise Refusal(
                f"A roll has from 1 to {limits.DICE} dice, not {count:,}.", code="invalid"
            )
        if abs(bonus) > limits.LEVEL:
            raise Refusal(f"That bonus is too large; the limit is {limits.LEVEL}.", code="limit")
        modifiers = [Modifier("bonus", bonus, "narrator")] if bonus else []
        base = FAIR if self.vs is None else parse_difficulty(self.vs)
        difficulty = score(base, narrators(self.difficulty_mod))
        table.clerk.throw(None, None, "dice", modifiers + narrators(self.mod), difficulty, count)
        return []


class Contest(Command, frozen=True):
    """Roll one character's trait against another's."""

    example = "Zoë Haggling Omar Haggling --dice Zoë=+1"

    first: Who
    first_trait: option.TraitName
    second: Who
    second_trait: option.TraitName
    vs: option.Versus = None
    mods: ModsByName = {}
    dice: DiceByName = {}
    trait_kind: option.As = None
    no_wound_penalty: option.NoWoundPenalty = False

    def decide(self, table: Table) -> Iterator[Event]:
        sides = {self.first: self.first_trait, self.second: self.second_trait}
        if len(sides) == 1:
            raise Refusal(
                "A contest needs two characters.", "One alone makes a plain roll.", code="needs-two"
            )
        require_rolling(table, self.mods, sides)
        traits = {
            who: typed_trait(table, table.character(who), name, self.trait_kind)
            for who, name in sides.items()
        }
        first, second = (
            table.roll(
                who,
                trait,
                "contest",
                modifiers=narrators(self.mods.get(who, 0)),
                difficulty=None if self.vs is None else parse_difficulty(self.vs),
                wound_penalty=not self.no_wound_penalty,
            )
            for who, trait in traits.items()
        )
        degree = abs(first.performance - second.performance)
        higher = max(first, second, key=lambda roll: roll.performance)
        winner = higher.who if degree and higher.success is not False else None
        yield ContestDecided((self.first, self.second), winner, degree if winner else 0, not degree)


class Mod(Command, frozen=True):
    """Put a standing bonus or penalty on a character's rolls. `--why` names it."""

    example = "Zoë -1 --rounds 2 --why 'sand in the eyes'"

    who: Group
    amount: Annotated[Amount | None, about("Levels.", positional=True, metavar="N")] = None
    rounds: Annotated[
        Annotated[int, Meta(ge=1, le=limits.ROUNDS)] | None,
        about("How many rounds it lasts; otherwise until it is cleared.", metavar="N"),
    ] = None
    against: Annotated[Literal["shots"] | None, about("Count it only against these.")] = None
    clear: Annotated[bool, about("Remove all their standing modifiers.")] = False

    def decide(self, table: Table) -> Iterator[Event]:
        if self.amount is None and not self.clear:
            raise Refusal(
                "The modifier's size is missing.",
                "Give one such as -1, or clear their modifiers.",
                code="no-amount",
            )
        for character in table.characters(self.who):
            if self.clear and character.conditions:
                yield ConditionsLifted(character.id, character.conditions)
            if self.amount is not None:
                reason = " ".join(self.why.split()) or "Narrator"
                condition = Condition(reason, self.amount, self.rounds, self.against)
                yield ConditionImposed(character.id, condition)


def require_rolling(table: Table, mods: dict[str, int], rolling: Container[str]) -> None:
    for who in mods:
        if who not in rolling:
            name = table.character(who).name
            raise Refusal(
                f"{name} has a modifier but does not roll here.", "Check the name.", code="invalid"
            )

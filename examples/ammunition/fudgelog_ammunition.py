"""Ammunition: each shot from a gun is counted, and an empty gun can't shoot until it is loaded."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from fudgelog.core import (
    Command,
    Fighter,
    HouseRule,
    Projection,
    Refusal,
    Table,
    TypedDice,
    Who,
    about,
    hookimpl,
    parse_level,
)
from fudgelog.events import AttackResolved, Event, FighterOccupied, Item, PluginEvent
from fudgelog.projections import Character

GUNS = ("firearm", "energy")


class Fired(PluginEvent, frozen=True):
    who: str
    gun: str
    left: int

    def describe(self) -> str:
        return f"{self.who}'s {self.gun} has {_shots(self.left)} left"


class Reloaded(PluginEvent, frozen=True):
    who: str
    gun: str
    left: int

    def describe(self) -> str:
        return f"{self.who} reloads the {self.gun} with {_shots(self.left)}"


class Magazines(Struct):
    """The shots left, by character id and gun. A gun that is not here is full."""

    left: dict[str, dict[str, int]] = {}

    def count(self, event: Fired | Reloaded) -> "Magazines":
        self.left.setdefault(event.who, {})[event.gun] = event.left
        return self

    def describe(self, who: str) -> list[str]:
        return [f"{gun}: {_shots(left)} left" for gun, left in self.left.get(who, {}).items()]


class Reload(Command, frozen=True):
    """Fill the gun in hand. In a fight, that takes the next round."""

    example = "Zoë --quick"

    who: Who
    quick: Annotated[bool, about("Roll the gun's skill: at Good, it takes no time.")] = False
    dice: TypedDice = None

    def decide(self, table: Table) -> Iterator[Event]:
        character, full = table.character(self.who), int(table.rules["magazine"])
        if (gun := _gun(character)) is None:
            raise Refusal(f"{character.name} has no gun in hand.", "`equip` gives them one.")
        if character.helpless:
            raise Refusal(f"{character.name} is helpless and can't reload.")
        if _left(table, self.who, gun) == full:
            raise Refusal(f"{character.name}'s {gun.name} is already full.")
        fighting = table.state.fight and self.who in table.state.fight.fighters
        if fighting and not (self.quick and self._is_quick_enough(table, character, gun)):
            yield FighterOccupied(self.who, "reloading")
        yield Reloaded(self.who, gun.name, full)

    def _is_quick_enough(self, table: Table, character: Character, gun: Item) -> bool:
        skill = table.trait(character, gun.skill, gun.skill_kind)
        return bool(table.roll(self.who, skill, "reload", difficulty=parse_level("Good")).success)


def _gun(character: Character) -> Item | None:
    return character.weapon if character.weapon and character.weapon.kind in GUNS else None


def _left(table: Table, who: str, gun: Item) -> int:
    full = int(table.rules["magazine"])
    return min(table.projection(Magazines).left.get(who, {}).get(gun.name, full), full)


def _shots(number: int) -> str:
    return {0: "no shots", 1: "1 shot"}.get(number, f"{number} shots")


def _magazine(value: str) -> str:
    if not (value.isdecimal() and len(value) <= 3 and int(value)):
        raise Refusal("magazine must be a whole number from 1 to 999.")
    return str(int(value))


@hookimpl
def house_rules() -> list[HouseRule]:
    return [HouseRule("magazine", "6", "How many shots a gun holds.", check=_magazine)]


@hookimpl
def commands() -> list[type[Command]]:
    return [Reload]


@hookimpl
def event_types() -> list[type[PluginEvent]]:
    return [Fired, Reloaded]


@hookimpl
def projections() -> list[Projection[Magazines]]:
    folds = {Fired: Magazines.count, Reloaded: Magazines.count}
    return [Projection(Magazines, folds, Magazines.describe)]


@hookimpl
def objections(fighter: Fighter, table: Table) -> list[str]:
    """Each target takes a shot."""
    gun = _gun(fighter.character)
    if gun is None or (left := _left(table, fighter.id, gun)) >= len(fighter.targets):
        return []
    return [f"the {gun.name} has only {_shots(left)}" if left else f"the {gun.name} is empty"]


@hookimpl
def reactions(event: Event, table: Table) -> Iterator[Event]:
    """The attack names the weapon, which by the end of the round may be on the ground."""
    if isinstance(event, AttackResolved) and event.shot:
        character = table.character(event.who)
        for item in character.items + character.dropped:
            if item.name == event.weapon and item.kind in GUNS:
                yield Fired(event.who, item.name, _left(table, event.who, item) - 1)

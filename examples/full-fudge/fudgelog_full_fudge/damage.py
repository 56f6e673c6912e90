"""Damage is the degree, plus what the attacker brings to the blow, less what the target does."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from fudgelog.core import Command, Group, Harm, Projection, Question, Strike, Table, Who, about
from fudgelog.events import (
    SEVERITIES,
    AttackResolved,
    CharacterCopied,
    Event,
    Item,
    Modifier,
    PluginEvent,
)
from fudgelog.projections import Character, modifier_words, signed

from .gifts import has_gift
from .switches import is_on

LEAST_DAMAGE = (1, 3, 5, 7, 9)
"""For each severity, lightest first."""

WEAPONS = {"melee": 1, "large": 2, "missile": 1, "firearm": 3, "energy": 2}
MUSCLE_POWERED = ("melee", "large", "missile")
BARE_HANDS = -1


def harm(attack: AttackResolved, strike: Strike, table: Table) -> Harm:
    """`attack.shifts` is left alone, or equipment would count twice."""
    # As two sums, so that the players' log does not spell out an NPC's sheet.
    modifiers = [
        Modifier(
            "offense", total(offense(strike.attacker.character, strike.attacker.weapon, table))
        ),
        Modifier("defense", -total(defense(strike.target.character, table))),
    ]
    if is_on(table, "damage-roll"):
        modifiers.append(Modifier("damage roll", table.throw(attack.who, "damage").performance))
    steps = sum(attack.degree + total(modifiers) >= least for least in LEAST_DAMAGE)
    return Harm(SEVERITIES[steps - 1] if steps else None, modifiers)


def offense(character: Character, weapon: Item | None, table: Table) -> list[Modifier]:
    factors = [Modifier(weapon.name if weapon else "bare hands", weapon_factor(weapon))]
    if weapon is None or weapon.kind in MUSCLE_POWERED:
        factors.append(attribute(character, "Strength", table))
    return [*factors, scale(character, table)]


def defense(character: Character, table: Table) -> list[Modifier]:
    """Of several pieces of armor, the best counts. `equip --shift -2` makes a piece worth 2."""
    pieces = [
        Modifier(item.name, 1 if item.shift is None else -item.shift)
        for item in character.items
        if item.role == "armor"
    ]
    factors = [max(pieces, key=lambda piece: piece.amount)] if pieces else []
    if has_gift(character, "Tough Hide", table):
        factors.append(Modifier("Tough Hide", +1))
    return [*factors, attribute(character, "Damage Capacity", table), scale(character, table)]


def weapon_factor(weapon: Item | None) -> int:
    """`equip --shift 3` makes a weapon worth 3, whatever its kind."""
    if weapon is None:
        return BARE_HANDS
    usual = WEAPONS.get(weapon.kind, 1) + (weapon.setting or 0)
    return usual if weapon.shift is None else weapon.shift


def attribute(character: Character, name: str, table: Table) -> Modifier:
    return Modifier(name, table.trait(character, name, "attribute").level)


def scale(character: Character, table: Table) -> Modifier:
    return Modifier("Scale", table.projection(Scales).of.get(character.id, 0))


def total(modifiers: list[Modifier]) -> int:
    return sum(modifier.amount for modifier in modifiers)


class Scaled(PluginEvent, frozen=True):
    secrecy = "sheet"

    who: str
    scale: int

    def describe(self) -> str:
        return f"{self.who} is of Scale {signed(self.scale)}"


class Scales(Struct):
    of: dict[str, int] = {}


SCALES = Projection(
    Scales,
    {
        Scaled: lambda scales, event: Scales(scales.of | {event.who: event.scale}),
        CharacterCopied: lambda scales, event: Scales(
            scales.of | {event.who: scales.of.get(event.model, 0)}
        ),
    },
    lambda scales, who: [f"Scale {signed(scales.of[who])}"] if scales.of.get(who) else [],
)


class Scale(Command, frozen=True):
    """Set how big and strong someone's kind is. People are 0."""

    example = "Ogre 3"

    who: Group
    scale: Annotated[int, Meta(ge=-50, le=50), about("Their Scale.", metavar="N")]

    def decide(self, table: Table) -> Iterator[Event]:
        for character in table.characters(self.who):
            yield Scaled(character.id, self.scale)


class Factors(Question, frozen=True):
    """Show what a character adds to the damage they deal, and takes off what they suffer."""

    example = "Zoë"
    for_players = ("who",)

    who: Who

    def answer(self, table: Table) -> Iterator[str]:
        character = table.character(self.who)
        for title, factors in (
            ("Offense", offense(character, character.weapon, table)),
            ("Defense", defense(character, table)),
        ):
            parts = modifier_words(factor for factor in factors if factor.amount)
            yield f"{title} {signed(total(factors))}" + (f": {parts}" if parts else "")

"""Rules of full Fudge. Enabling the plugin changes nothing until a house rule chooses one."""

from collections.abc import Iterator
from typing import Any

from fudgelog.core import (
    Command,
    Damage,
    Fighter,
    HouseRule,
    PointUse,
    Projection,
    Round,
    Strike,
    Table,
    TurnOrder,
    hookimpl,
)
from fudgelog.core.commands import SetRules
from fudgelog.events import Event, Modifier, PluginEvent

from . import damage, experience, gifts, postures, turns
from .switches import SWITCHES

LADDER = "Terrible:-3,Poor:-2,Mediocre:-1,Fair:0,Good:1,Great:2,Superb:3,Legendary:4"


class FullFudge(Command, frozen=True):
    """Choose all the rules of full Fudge at once, the Legendary level among them."""

    def decide(self, table: Table) -> Iterator[Event]:
        chosen = {"damage": "factors", "turn-order": "alternating", "ladder": LADDER}
        yield from table.decide(SetRules(chosen | dict.fromkeys(SWITCHES, "on")))


@hookimpl
def house_rules() -> list[HouseRule]:
    return [HouseRule(key, "off", text, ("on", "off")) for key, text in SWITCHES.items()]


@hookimpl
def strategies() -> list[Damage | TurnOrder]:
    return [Damage("factors", damage.harm), TurnOrder("alternating", turns.by_initiative)]


@hookimpl
def point_uses() -> list[PointUse]:
    text = "Throw the dice again, and keep the new throw."
    return [PointUse("reroll", text, lambda total, again: again(), rule="rerolls")]


@hookimpl
def commands() -> list[type[Command]]:
    return [
        FullFudge,
        damage.Scale,
        damage.Factors,
        postures.Posture,
        experience.Experience,
        experience.Train,
        experience.Costs,
    ]


@hookimpl
def event_types() -> list[type[PluginEvent]]:
    return [damage.Scaled, postures.PostureTaken, gifts.GiftsApplied, experience.ExperienceChanged]


@hookimpl
def projections() -> list[Projection[Any]]:
    return [damage.SCALES, postures.POSTURES, gifts.APPLIED, experience.BALANCES]


@hookimpl
def performance_modifiers(fighter: Fighter, round: Round, table: Table) -> list[Modifier]:
    return postures.to_the_roll(fighter, round, table)


@hookimpl
def opposition_modifiers(strike: Strike, round: Round, table: Table) -> list[Modifier]:
    return postures.to_the_defense(strike.target, round, table)


@hookimpl
def reactions(event: Event, table: Table) -> Iterator[Event]:
    return gifts.keep_tracks_in_step(event, table)

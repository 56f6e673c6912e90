"""A fighter moves a level or two from defense to offense, or back, until the fight ends."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from fudgelog.core import Command, Fighter, Fighters, Projection, Refusal, Round, Table
from fudgelog.events import Event, FightEnded, Modifier, PluginEvent

from .switches import is_on, require

Name = Literal["all-out-offense", "offensive", "normal", "defensive", "all-out-defense"]
OFFENSE = {"all-out-offense": 2, "offensive": 1, "defensive": -1, "all-out-defense": -2}


def to_the_roll(fighter: Fighter, round: Round, table: Table) -> list[Modifier]:
    levels = offense_of(fighter, table)
    return [Modifier("posture", levels if round.attacks_now(fighter) else -levels)]


def to_the_defense(target: Fighter, round: Round, table: Table) -> list[Modifier]:
    """When one roll both attacks and defends, it has the offense in it, which is taken out."""
    both = round.attacks_now(target)
    return [Modifier("posture", -2 * offense_of(target, table))] if both else []


def offense_of(fighter: Fighter, table: Table) -> int:
    if not is_on(table, "postures"):
        return 0
    return OFFENSE.get(table.projection(Postures).of.get(fighter.id, ""), 0)


class PostureTaken(PluginEvent, frozen=True):
    secrecy = "sheet"

    who: str
    posture: Name

    def describe(self) -> str:
        return f"{self.who}'s posture is now {self.posture}"


class Postures(Struct):
    of: dict[str, str] = {}


POSTURES = Projection(
    Postures,
    {
        PostureTaken: lambda postures, event: Postures(postures.of | {event.who: event.posture}),
        FightEnded: lambda postures, event: Postures(),
    },
    lambda postures, who: (
        [f"posture {postures.of[who]}"] if postures.of.get(who) in OFFENSE else []
    ),
)


class Posture(Command, frozen=True):
    """Trade defense for offense, or offense for defense, by one level or by two."""

    example = "Zoë offensive"
    for_players = ("who", "posture")

    who: Fighters
    posture: Name

    def decide(self, table: Table) -> Iterator[Event]:
        require(table, "postures")
        for character in table.characters(self.who):
            if not (table.state.fight and character.id in table.state.fight.fighters):
                raise Refusal(f"{character.name} is not in a fight.")
            yield PostureTaken(character.id, self.posture)

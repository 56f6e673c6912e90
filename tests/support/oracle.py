"""A plugin with secrets of every kind, and a state that counts rolls."""

from msgspec import Struct

from fudgelog.core import Command, Projection, Who, hookimpl
from fudgelog.core import commands as c
from fudgelog.events import Noted, PluginEvent, Rolled


class Cursed(PluginEvent, frozen=True):
    secrecy = "narrator"
    who: str

    def describe(self):
        return f"{self.who} is cursed"


class Fed(PluginEvent, frozen=True):
    secrecy = "sheet"
    who: str

    def describe(self):
        return f"{self.who} is fed"


class Scry(Command, frozen=True):
    """Look into the glass."""

    who: Who

    def decide(self, table):
        table.roll(self.who, "Scrying", "action")


class Omen(Command, frozen=True):
    """Tell the table one thing, and each of the party another."""

    who: Who
    doom: str = "doom"

    def decide(self, table):
        yield from table.decide(c.Note("thunder"))
        yield from list(table.decide(c.Note(self.doom, secret=True)))
        yield from table.decide(c.Roll(self.who, "Lurking", secret=True))
        for one in table.characters(table.state.characters):
            yield from () if one.npc else table.decide(c.Note("a chill", secret_to=one.id))


class Feast(Command, frozen=True):
    """Feed someone, and curse them."""

    who: Who

    def decide(self, table):
        return [Fed(self.who), Cursed(self.who)]


class Rolls(Struct):
    made: dict[str, int] = {}
    total: int = 0


class Oracle:
    folded = 0

    @hookimpl
    def commands(self):
        return [Scry, Omen, Feast]

    @hookimpl
    def event_types(self):
        return [Cursed, Fed]

    @hookimpl
    def projections(self):
        return [Projection(Rolls, {Rolled: self.count}, describe=self.describe)]

    @hookimpl
    def reactions(self, event, table):
        return [Noted("it answers doom")] if event == Noted("doom") else []

    def count(self, rolls, roll):
        self.folded += 1
        rolls.made[roll.who or ""] = rolls.made.get(roll.who or "", 0) + 1
        rolls.total += roll.dice.total
        return rolls

    def describe(self, rolls, who):
        return [f"{rolls.made.get(who, 0)} rolls", f"the dice total {rolls.total}"]

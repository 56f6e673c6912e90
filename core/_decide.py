"""Deciding one command: its own events, and then the plugins' reactions to them."""

from collections.abc import Callable

from fudgelog import events as e
from fudgelog.events import Dice, Event

from . import _limits
from ._command import Command
from ._dice import Throw
from ._errors import PluginFault
from ._table import Table
from ._world import World


def decide(
    world: World, command: Command, cup: Callable[[Throw], Dice], origin: int
) -> tuple[list[Event], list[str]]:
    """The events and warnings of a resolved command. The world moves on as they happen."""
    table, rulebook = Table(world, cup, origin, command.adjustments), world.rulebook
    for event in rulebook.decide(command, table):
        table._record(event)
    if rulebook.has("reactions"):
        _react(table)
    if not getattr(command, "secret", False):
        for who in _participants(table._events):
            if (character := world.state.characters.get(who)) and not character.appeared:
                table._record(e.CharacterAppeared(who))
    return table._events, table._warnings


def _react(table: Table) -> None:
    most = len(table._events) + _limits.REACTIONS
    # The list grows as it is walked, so reactions get reactions too.
    for event in table._events:
        for plugin, reaction in table._rulebook.reactions(event, table):
            table._record(reaction)
            if len(table._events) > most:
                raise PluginFault(f"The plugin {plugin} keeps reacting without end.")


def _participants(events: list[Event]) -> list[str]:
    """Those who take part in play, as against being prepared for it."""
    ids: list[str] = []
    for event in events:
        if isinstance(event, e.FightStarted):
            ids += event.fighters
        elif isinstance(event, e.Rolled | e.FighterJoined | e.Treated) and event.who:
            ids.append(event.who)
    return ids

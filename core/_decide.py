"""Deciding one command: its own events, and then the plugins' reactions to them."""

from collections import Counter
from collections.abc import Callable

from fudgelog import events as e
from fudgelog.events import Dice, Event

from . import _limits
from ._command import Command
from ._dice import Throw
from ._errors import PluginFault
from ._plugins.guards import fault
from ._table import Table
from ._world import World


def decide(
    world: World, command: Command, cup: Callable[[Throw], Dice], origin: int
) -> tuple[list[Event], list[str]]:
    """The events and warnings of a resolved command. The world moves on as they happen."""
    table, rulebook = Table(world, cup, origin, command._adjustments), world.rulebook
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
    events = table._events
    most = len(events) + _limits.REACTIONS
    authors: list[str | None] = [None] * len(events)
    provokers = Counter[str | None]()
    # The list grows as it is walked, so reactions get reactions too.
    for position, event in enumerate(events):
        for plugin, reactions in table._rulebook.reactions(event, table):
            for reaction in reactions:
                table._record(reaction)
            # Counted by the list, since a roll is recorded without being yielded.
            if added := len(events) - len(authors):
                authors += [plugin] * added
                provokers[authors[position] or plugin] += added
                if len(events) > most:
                    raise _endless(provokers)


def _endless(provokers: Counter[str | None]) -> PluginFault:
    """At fault are those whose events get answered, not one that only remarks on them."""
    most = max(provokers.values())
    first, *others = sorted(str(name) for name, count in provokers.items() if count > most // 4)
    company = f", together with {' and '.join(others)}" if others else ""
    return fault(first, "reactions", f"it keeps reacting without end{company}")


def _participants(events: list[Event]) -> list[str]:
    """Those who take part in play, as against being prepared for it."""
    ids: list[str] = []
    for event in events:
        if isinstance(event, e.FightStarted):
            ids += event.fighters
        elif isinstance(event, e.Rolled | e.FighterJoined | e.Treated) and event.who:
            ids.append(event.who)
    return ids

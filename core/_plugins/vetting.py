"""Checking an event from a plugin before it is let into the log."""

from collections import Counter
from collections.abc import Container

from fudgelog import events as e
from fudgelog.events import BOXES, Event, PluginEvent
from fudgelog.events._codec import EVENT_TYPES, mentions, tag_of
from fudgelog.events._history import HistoryEvent
from fudgelog.projections import Character, State, apply_events

from .guards import revalidated

# The engine alone writes these: a roll must come from the table's dice.
_RESERVED = (HistoryEvent, e.PluginRecorded, e.Rolled)


def vetted(event: object, state: State, own_types: Container[type]) -> Event:
    """The event as it will be stored. Raises `TypeError` or `ValueError` if it is invalid."""
    if not isinstance(event, Event):
        raise TypeError(f"{event!r:.80} is not an event")
    kind = type(event)
    if isinstance(event, PluginEvent):
        if kind not in own_types:
            raise TypeError(f"{kind.__name__} is not among those that event_types() returns")
        if not isinstance(event.describe(), str):
            raise TypeError(f"{kind.__name__}.describe() did not return text")
    elif isinstance(event, _RESERVED) or EVENT_TYPES.get(tag_of(kind)) is not kind:
        raise TypeError(f"a plugin can't emit {kind.__name__}")
    checked: Event = revalidated(event)
    try:
        after = apply_events(state.copy(), [checked])
    except (LookupError, ValueError) as error:
        raise ValueError(f"{kind.__name__} does not fit the story so far ({error})") from error
    if isinstance(checked, e.CharacterAdded) and state.character(checked.who):
        raise ValueError(f"the id {checked.who} is taken")
    for who in mentions(checked):
        if character := after.character(who):
            _check_sheet(character)
    _check_fight(after)
    return checked


def _check_sheet(character: Character) -> None:
    if character.points < 0:
        raise ValueError(f"{character.name} would have fewer than no Fudge Points")
    for box, marks in Counter(mark.box for mark in character.marks).items():
        if marks > BOXES[box]:
            raise ValueError(f"{character.name} has no free {box} box")


def _check_fight(state: State) -> None:
    if (fight := state.fight) is None:
        return
    fighters = set(fight.fighters)
    if len(fighters) < len(fight.fighters):
        raise ValueError("someone would be in the fight twice")
    if not all(who in state.characters for who in fight.fighters + fight.departed):
        raise ValueError("a fighter is not in the cast")
    for who, declaration in fight.declarations.items():
        if who not in fighters or not all(map(state.characters.get, declaration.targets)):
            raise ValueError("a declaration names someone who is not in the fight")
        if bool(declaration.targets) != (declaration.kind in ("attack", "aim")):
            raise ValueError("attacks and aims need a target, and other actions have none")

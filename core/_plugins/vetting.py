"""Checking an event from a plugin before it is let into the log."""

from collections import Counter
from collections.abc import Container, Iterator

from fudgelog import events as e
from fudgelog.events import Event, PluginEvent
from fudgelog.events.internal import EVENT_TYPES, HistoryEvent, mentions, tag_of
from fudgelog.projections import Character, State, apply_events

from .guards import revalidated

# The engine alone writes these: a roll must come from the table's dice.
_RESERVED = (HistoryEvent, e.PluginRecorded, e.Rolled, e.CharacterAppeared, e.KeptSecret)

# These are only right together with other events or checks, which these commands supply.
_BY_COMMAND: dict[type[Event], str] = {
    e.CharacterAdded: "Add",
    e.CharacterCopied: "Add",
    e.CharacterEdited: "Edit",
    e.TrackChanged: "Edit",
    e.CharacterRetired: "Retire",
    e.ContestDecided: "Contest",
    e.FightStarted: "StartFight",
    e.FighterJoined: "JoinFight",
    e.FighterLeft: "LeaveFight",
    e.FightEnded: "EndFight",
    e.Declared: "Attack",
    e.RoundBegan: "PlayRound",
    e.TurnBegan: "PlayRound",
    e.AttackResolved: "PlayRound",
    e.RoundFought: "PlayRound",
    e.RuleChanged: "SetRules",
}


def vetted(event: object, state: State, own_types: Container[type]) -> Event:
    """The event as it will be stored. Raises `TypeError` or `ValueError` if it is invalid."""
    if not isinstance(event, Event):
        hint = "; use `yield from`" if isinstance(event, Iterator) else ""
        raise TypeError(f"{event!r:.80} is not an event{hint}")
    kind = type(event)
    if isinstance(event, PluginEvent):
        if kind not in own_types:
            raise TypeError(f"{kind.__name__} is not among those that event_types() returns")
        own: Event = revalidated(event)
        return own
    if command := _BY_COMMAND.get(kind):
        raise TypeError(f"{kind.__name__} must come from `yield from table.decide({command}(...))`")
    if isinstance(event, _RESERVED) or EVENT_TYPES.get(tag_of(kind)) is not kind:
        raise TypeError(f"a plugin can't emit {kind.__name__}")
    checked: Event = revalidated(event)
    _check_ids(checked, state)
    try:
        after = apply_events(state.copy(), [checked])
    except (LookupError, ValueError) as error:
        raise ValueError(f"{kind.__name__} does not fit the story so far ({error})") from error
    for who in mentions(checked):
        if character := after.character(who):
            _check_sheet(character)
    return checked


def _check_ids(event: Event, state: State) -> None:
    for field in ("who", "by", "target", "victim"):
        named = getattr(event, field, None)
        for who in [named] if isinstance(named, str) else named or ():
            if state.character(who) is None:
                raise ValueError(f"{who!r:.80} in {type(event).__name__} is no character's id")


def _check_sheet(character: Character) -> None:
    if any(one.rounds is not None and one.rounds < 1 for one in character.conditions):
        raise ValueError("a condition must last a round or more")
    if character.points < 0:
        raise ValueError(f"{character.name} would have fewer than no Fudge Points")
    for box, marks in Counter(mark.box for mark in character.marks).items():
        if marks > character.track.room(box):
            raise ValueError(f"{character.name} has no free {box} box")

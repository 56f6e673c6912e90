"""The table of folds, and applying events with it."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from fudgelog.events import Event

from .._state import State

_E = TypeVar("_E", bound=Event)

FOLDS: dict[type[Event], Callable[[State, Any], None]] = {}
"""Events that are not in here, rolls among them, change no state."""


def folds(kind: type[_E]) -> Callable[[Callable[[State, _E], None]], Callable[[State, _E], None]]:
    def register(fold: Callable[[State, _E], None]) -> Callable[[State, _E], None]:
        FOLDS[kind] = fold
        return fold

    return register


def apply_events(state: State, events: Iterable[Event]) -> State:
    """Apply events to a state, in place, and return it."""
    fold_for = FOLDS.get
    for event in events:
        if (fold := fold_for(type(event))) is not None:
            fold(state, event)
    return state

"""Pure folds from events to state, journal and statistics. No rules, dice, clock or I/O."""

from . import _characters, _combat, _story, _tracks  # noqa: F401 - importing registers the folds
from ._folds import apply_events
from ._line import Line
from ._printable import printable
from ._sheet import Character
from ._state import Fight, State
from ._wording import (
    action_words,
    condition_words,
    counted,
    dice_words,
    item_words,
    mark_words,
    modifier_words,
    severity_word,
)

__all__ = [
    "Character",
    "Fight",
    "Line",
    "State",
    "action_words",
    "apply_events",
    "condition_words",
    "counted",
    "dice_words",
    "item_words",
    "mark_words",
    "modifier_words",
    "printable",
    "severity_word",
]

"""Folds of wound tracks."""

from collections.abc import Iterable

from msgspec.structs import replace

from fudgelog import events as e
from fudgelog.events import SEVERITIES, Mark

from .._state import State
from .registry import folds

_RANK = {severity: rank for rank, severity in enumerate(SEVERITIES)}


@folds(e.Wounded)
def _wounded(state: State, event: e.Wounded) -> None:
    if event.mark:
        _remark(state, event.who, [event.replaced] if event.replaced else (), [event.mark])


@folds(e.WoundMoved)
def _moved(state: State, event: e.WoundMoved) -> None:
    _remark(state, event.who, [event.mark], [event.to] if event.to else ())


@folds(e.MarksErased)
def _erased(state: State, event: e.MarksErased) -> None:
    _remark(state, event.who, event.marks, ())


@folds(e.Treated)
def _treated(state: State, event: e.Treated) -> None:
    boxes = {mark.box for mark in event.marks}
    before = [mark for mark in state.characters[event.who].marks if mark.box in boxes]
    _remark(state, event.who, before, event.marks)


def _remark(state: State, who: str, erased: Iterable[Mark], added: Iterable[Mark]) -> None:
    character = state.characters[who]
    marks = list(character.marks)
    for mark in erased:
        marks.remove(mark)
    marks += added
    if len(marks) > 1:
        marks.sort(key=lambda mark: _RANK[mark.box])
    state.characters[who] = replace(character, marks=tuple(marks))

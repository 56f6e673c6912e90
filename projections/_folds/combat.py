"""Folds of the fight."""

from msgspec.structs import replace

from fudgelog import events as e

from .._sheet import Character
from .._state import Fight, State
from .registry import folds


def _fight(state: State) -> Fight:
    if state.fight is None:
        raise LookupError("there is no fight")
    return state.fight


@folds(e.FightStarted)
def _started(state: State, event: e.FightStarted) -> None:
    state.fight = Fight(event.number, event.fighters)
    state.fights = event.number


@folds(e.FighterJoined)
def _joined(state: State, event: e.FighterJoined) -> None:
    fight = _fight(state)
    fight.fighters += (event.who,)
    fight.departed = tuple(who for who in fight.departed if who != event.who)


@folds(e.FighterLeft)
def _left(state: State, event: e.FighterLeft) -> None:
    fight = _fight(state)
    fight.fighters = tuple(who for who in fight.fighters if who != event.who)
    fight.departed += (event.who,)
    for by_fighter in (fight.declarations, fight.unready, fight.aims):
        by_fighter.pop(event.who, None)


@folds(e.FightEnded)
def _ended(state: State, event: e.FightEnded) -> None:
    state.fight = None


@folds(e.Declared)
def _declared(state: State, event: e.Declared) -> None:
    _fight(state).declarations[event.who] = event.declaration


@folds(e.Undeclared)
def _undeclared(state: State, event: e.Undeclared) -> None:
    _fight(state).declarations.pop(event.who, None)


@folds(e.SurpriseAttempted)
def _surprised(state: State, event: e.SurpriseAttempted) -> None:
    if event.surprised:
        _fight(state).unready[event.victim] = "surprised"


@folds(e.FighterOccupied)
def _occupied(state: State, event: e.FighterOccupied) -> None:
    _fight(state).unready[event.who] = event.reason


@folds(e.AimTaken)
def _aimed(state: State, event: e.AimTaken) -> None:
    if event.held:
        _fight(state).aims[event.who] = event.target


@folds(e.RoundFought)
def _fought(state: State, event: e.RoundFought) -> None:
    fight = _fight(state)
    fight.round = event.number
    fight.unready.clear()
    fight.aims.clear()
    characters = state.characters
    for who in fight.fighters + fight.departed:
        character = characters[who]
        for mark in character.marks:
            if mark.rounds:
                character = characters[who] = _stuns_run_down(character)
                break
        if character.conditions:
            characters[who] = _conditions_run_down(character)


def _stuns_run_down(character: Character) -> Character:
    marks = (replace(mark, rounds=max(mark.rounds - 1, 0)) for mark in character.marks)
    return replace(character, marks=tuple(marks))


def _conditions_run_down(character: Character) -> Character:
    conditions = (
        condition if condition.rounds is None else replace(condition, rounds=condition.rounds - 1)
        for condition in character.conditions
        if condition.rounds is None or condition.rounds > 1
    )
    return replace(character, conditions=tuple(conditions))

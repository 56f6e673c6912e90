"""Folds of Fudge Points, episodes and house rules."""

from msgspec.structs import replace

from fudgelog import events as e

from .._state import State
from .registry import folds


@folds(e.PointsAwarded)
def _awarded(state: State, event: e.PointsAwarded) -> None:
    state.characters[event.who] = replace(state.characters[event.who], points=event.balance)


@folds(e.PointSpent)
def _spent(state: State, event: e.PointSpent) -> None:
    state.characters[event.who] = replace(state.characters[event.who], points=event.balance)


@folds(e.EpisodeBegan)
def _episode(state: State, event: e.EpisodeBegan) -> None:
    state.episode, state.episode_title = event.number, event.title


@folds(e.RuleChanged)
def _rule(state: State, event: e.RuleChanged) -> None:
    state.rules[event.key] = event.value

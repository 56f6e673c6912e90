"""Fights round by round, from the stored events."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from fudgelog.events import Entry, FightEnded, FightStarted, RoundBegan
from fudgelog.projections import State, apply_events

from .._errors import Refusal
from .._log.snapshots import CORE
from .overview import Standing, standing

if TYPE_CHECKING:
    from .view import View


class FightStep(Struct, frozen=True):
    """The start of a fight, a round with what led up to it, or what followed the last round.

    `round` is None for the first and last of those. `fighters` are as the step left them.
    """

    title: str
    round: int | None
    entries: tuple[Entry, ...]
    fighters: tuple[Standing, ...]


class FightRecord(Struct, frozen=True):
    number: int
    episode: int
    steps: tuple[FightStep, ...]
    ended: bool


def fights(view: "View", number: int | None) -> Iterator[FightRecord]:
    if number is None:
        return _records(view, State(), view._tracked(view._log.story(view._tip.head)))
    for entry in view._log.story_back(view._tip.head if 0 < number <= view._state.fights else 1):
        if any(started.number == number for started in entry.of(FightStarted)):
            state = view._snapshots.replay(CORE, entry.parent or 1)[0]
            return iter([next(_records(view, state, view._log.story(view._tip.head, entry.seq)))])
    if not view._state.fights:
        raise Refusal("There has been no fight yet.", "Begin one with `fight start`.")
    raise Refusal(f"There is no fight {number}.", f"They run from 1 to {view._state.fights}.")


def _records(view: "View", state: State, story: Iterator[Entry]) -> Iterator[FightRecord]:
    for entry in story:
        apply_events(state, entry.events)
        if state.fight:
            yield _record(view, state, entry, story)


def _record(view: "View", state: State, first: Entry, story: Iterator[Entry]) -> FightRecord:
    """Follow one fight to its end, taking entries from the story and folding them."""
    number, episode = state.fights, state.episode
    cast: dict[str, None] = {}
    steps: list[FightStep] = []
    entries = [first]

    def close_step(title: str, round: int | None = None) -> None:
        cast.update(dict.fromkeys(state.fight.fighters if state.fight else ()))
        rules = view._rulebook.rules_in(state)
        characters = (view._seen_character(one) for one in map(state.character, cast) if one)
        fighters = tuple(
            replace(standing(one, state, rules, view.name), name=view.name(one.id))
            for one in characters
        )
        steps.append(FightStep(title, round, tuple(view._public(entries)), fighters))
        entries.clear()

    close_step("Start")
    for entry in story:
        apply_events(state, entry.events)
        # A boost's closing entry adds nothing to the round that it has already changed.
        entries += [entry] if entry.kind != "revision" or entry.why else []
        for began in entry.of(RoundBegan):
            close_step(f"Round {began.number}", began.number)
        if entry.of(FightEnded):
            close_step("End")
            return FightRecord(number, episode, tuple(steps), True)
    if any(view._public(entries)):
        close_step("Now")
    return FightRecord(number, episode, tuple(steps), False)

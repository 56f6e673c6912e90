"""Commands that show the state, past fights and statistics."""

import sys
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from fudgelog.core import View
from fudgelog.events import level_word
from fudgelog.projections import Line
from fudgelog.projections._wording import counted, signed

from ._command import command, players_option
from ._parameters import NAME, NUMBER
from ._session import Session
from ._sheets import overview_text, track_table
from ._terminal import columns, paint, safe, story_text

if TYPE_CHECKING:
    from fudgelog.core.results import (
        CharacterStatistics,
        FightRecord,
        FightStep,
        Spread,
        Statistics,
    )


@command("Zoë --at 12")
@click.argument("names", nargs=-1, type=NAME, metavar="[NAME]...")
@click.option("--at", type=NUMBER, metavar="SEQ", help="As things stood just after this entry.")
@players_option
def show(session: Session, names: tuple[str, ...], at: int | None, players: bool) -> None:
    """Show the fight at a glance, or characters' sheets."""
    overview = session.campaign.view(players=players).overview(names, at=at)
    session.result(
        lambda: overview,
        lambda: [*session.on_branch(overview.branch), *overview_text(overview, named=bool(names))],
    )
    for problem in overview.unavailable:
        session.tell(f"{problem} Its own state is unavailable.", "warning")


@command("--fight 1 --step")
@click.option("--fight", type=NUMBER, metavar="N", help="Which fight; by default the latest.")
@click.option("--step", is_flag=True, help="Walk through it, forwards and back.")
@players_option
def replay(session: Session, fight: int | None, step: bool, players: bool) -> None:
    """Play a fight back round by round, from the stored events."""
    if step:
        session.not_in_script("--step")
    view = session.campaign.view(players=players)
    [record] = view.fights(view.state().fights if fight is None else fight)
    if step:
        _walk(session, view, record)
        return
    session.result(
        lambda: {
            "seq": view.seq,
            "fight": record.number,
            "ended": record.ended,
            "steps": [_step_json(view, one) for one in record.steps],
        },
        lambda: [
            *session.on_branch(view.branch),
            *(line for one in record.steps for line in [*_step_text(view, one), ""]),
        ][:-1],
    )


def _step_json(view: View, step: "FightStep") -> dict[str, Any]:
    entries = [view.as_json(entry) for entry in step.entries]
    return {"title": step.title, "round": step.round, "entries": entries, "fighters": step.fighters}


def _step_text(view: View, step: "FightStep") -> Iterator[str]:
    for entry in step.entries:
        yield from story_text(view.tell(entry))
    yield from track_table(step.fighters, "  ")


def _walk(session: Session, view: View, record: "FightRecord") -> None:
    at, last = 0, len(record.steps) - 1
    for line in () if session.json else session.on_branch(view.branch):
        session.say(line)
    while 0 <= at <= last:
        step = record.steps[at]
        session.result(lambda: _step_json(view, step), lambda: _step_text(view, step))  # noqa: B023
        session.tell(f"[{step.title}, {at + 1} of {last + 1}] Enter next, b back, q quit", "aside")
        key = click.getchar() if sys.stdin.isatty() else sys.stdin.readline()
        if key.strip().lower() in ("q", "quit", "\x1b") or not key:
            return
        back = key.strip().lower() in ("b", "p", "back", "\x1b[d", "\x1b[a", "\x7f")
        at = max(at - 1, 0) if back else at + 1


@command()
@players_option
def stats(session: Session, players: bool) -> None:
    """Show each character's luck, wounds and points, and every roll that was made twice."""
    with session.progress("Counting") as progress:
        view = session.campaign.view(players=players, progress=progress)
        found = view.statistics()
    session.result(lambda: found, lambda: [*session.on_branch(view.branch), *_stats_text(found)])


def _stats_text(found: "Statistics") -> Iterator[str]:
    for character in found.characters:
        yield from _character_text(character)
        yield ""
    for title, rolls in (("Undone and rolled again", found.rerolls), ("Amended", found.amended)):
        lines = [Line(f"{title}: {counted(len(rolls), 'roll')}", "heading")]
        lines += (
            Line(
                f"{one.name or 'Bare'} {one.trait or 'dice'}: {level_word(one.first)} "
                f"at #{one.undone}, then {level_word(one.second)} at #{one.again}"
            )
            for one in rolls
        )
        yield from story_text(lines)


def _character_text(character: "CharacterStatistics") -> Iterator[str]:
    yield paint(safe(character.name), "heading")
    for how, spread in (("Rolled by the engine", character.rolled), ("Typed in", character.typed)):
        if spread.rolls:
            yield f"  {how}: {counted(spread.rolls, 'roll')}, mean {spread.mean:+.2f}"
            yield from (f"    {row}" for row in _spread_text(spread))
    yield f"  Wounds dealt: {_counts(character.wounds_dealt)}"
    yield f"  Wounds taken: {_counts(character.wounds_taken)}"
    yield f"  Fudge Points spent: {_counts(character.points_spent)}"


def _spread_text(spread: "Spread") -> list[str]:
    expected = spread.expected or {}
    totals = sorted({*spread.totals, *expected})
    seen = [spread.totals.get(total, 0) for total in totals]
    rows = [["dice", *map(signed, totals)], ["seen", *map(str, seen)]]
    rows += [["expected", *(f"{expected.get(t, 0):.1f}" for t in totals)]] if expected else []
    return columns(rows)


def _counts(counts: Mapping[str, int]) -> str:
    return (
        ", ".join(f"{times} {what.replace('-', ' ')}" for what, times in counts.items()) or "none"
    )

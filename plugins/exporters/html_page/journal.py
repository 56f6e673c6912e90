"""The story by episode. A round is only its blows here, with a link to its replay."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from fudgelog import events as e
from fudgelog.core import View
from fudgelog.events import Entry
from fudgelog.projections import Line

from .fights import is_only_declaring
from .telling import Told, tell


class Passage(Struct, frozen=True):
    """`step` is the id of the step of a fight that its heading leads to, if there is one."""

    told: Told
    step: str = ""


class Episode(Struct, frozen=True):
    """Number 0 is whatever came before the first. `date` is the day on which it began."""

    number: int
    title: str
    date: str
    passages: list[Passage]


def episodes(view: View) -> Iterator[Episode]:
    episode, fight = Episode(0, "", "", []), 0
    for entry in view.story():
        for started in entry.of(e.FightStarted):
            fight = started.number
        if began := entry.of(e.EpisodeBegan):
            if episode.number or episode.passages:
                yield episode
            # A boost or an amendment copies entries, and a copy has the time of the copying.
            date = _local_date(view.entry(entry.origin).time)
            episode = Episode(began[0].number, began[0].title, date, [])
        if entry.kind != "start" and not is_only_declaring(entry):
            passage = _passage(view, entry, fight)
            if passage.told.lines:
                episode.passages.append(passage)
    if episode.number or episode.passages:
        yield episode


def _local_date(time: str) -> str:
    """The log keeps UTC, in which an evening's play may fall on the next day."""
    try:
        return datetime.fromisoformat(time).astimezone().date().isoformat()
    except (ValueError, OverflowError, OSError):
        return time[:10]


def _passage(view: View, entry: Entry, fight: int) -> Passage:
    if began := entry.of(e.RoundBegan):
        lines = [line for line in view.tell(entry) if line.tone in ("heading", "harm", "good")]
        lines += [Line(f"Why: {entry.why}", "aside")] if entry.why else []
        told = Told(entry.origin, False, tuple(lines))
        return Passage(told, f"fight-{fight}-round-{began[0].number}")
    told = tell(view, entry)
    if entry.of(e.FightStarted):
        return Passage(told, f"fight-{fight}-start")
    if entry.of(e.FightEnded):
        return Passage(told, f"fight-{fight}-end")
    if entry.of(e.EpisodeBegan):
        # Its first line is the episode's own heading.
        return Passage(replace(told, lines=told.lines[1:]))
    return Passage(told)

"""Telling an entry together with the entries that it refers to."""

from collections.abc import Callable, Iterator
from itertools import islice

from fudgelog import events as e
from fudgelog.events import Entry

from .. import Line
from .journal import narrate
from .values import Lexicon

_MOST_LISTED = 20


def tell(
    entry: Entry, name: Lexicon, look_up: Callable[[int], Entry], *, detail: bool = False
) -> list[Line]:
    lines = narrate(entry, name, detail=detail)
    match entry.events:
        case [e.Revealed(shown=seq)]:
            lines += narrate(look_up(seq), name)
        case [e.Undone(steps) | e.Redone(steps)]:
            listed = (line for step in steps for line in _step_lines(step, name, look_up))
            lines += islice(listed, _MOST_LISTED)
            if (more := sum(map(len, steps)) - _MOST_LISTED) > 0:
                lines.append(Line(f"and {more:,} more", "aside"))
    return lines


def _step_lines(
    step: tuple[int, ...], name: Lexicon, look_up: Callable[[int], Entry]
) -> Iterator[Line]:
    """Undoing a round passes over a later amendment of an earlier one, which stays in force."""
    first = look_up(step[-1])
    for entry in map(look_up, step):
        stays = first.of(e.RoundBegan) and any(
            one.entry < first.origin for one in entry.of(e.Revised)
        )
        remark = " (the correction itself stays)" if stays else ""
        yield Line(f"#{entry.seq} {headline(entry, name)}{remark}")


def headline(entry: Entry, name: Lexicon) -> str:
    """An entry in one line."""
    first, *rest = narrate(entry, name)
    if entry.of(e.RoundBegan):
        blows = "; ".join(line.text for line in rest if line.tone == "harm")
        return f"{first.text}: {blows or 'nobody was hit'}"
    more = first.tone != "roll" and any(line.tone != "aside" for line in rest)
    return first.text + (", and more" if more else "")

"""Telling an entry together with the entries that it refers to."""

from collections.abc import Callable

from fudgelog import events as e
from fudgelog.events import Entry
from fudgelog.projections import Line
from fudgelog.projections._journal import narrate
from fudgelog.projections._wording import Namer

_MOST_LISTED = 20


def tell(
    entry: Entry, name: Namer, look_up: Callable[[int], Entry], *, detail: bool = False
) -> list[Line]:
    lines = narrate(entry, name, detail=detail)
    match entry.events:
        case [e.Revealed(entry=seq)]:
            lines += narrate(look_up(seq), name)
        case [e.Undone(steps) | e.Redone(steps)]:
            seqs = [seq for step in steps for seq in step]
            for seq in seqs[:_MOST_LISTED]:
                lines.append(Line(f"#{seq} {headline(look_up(seq), name)}"))
            if len(seqs) > _MOST_LISTED:
                lines.append(Line(f"and {len(seqs) - _MOST_LISTED:,} more", "aside"))
    return lines


def headline(entry: Entry, name: Namer) -> str:
    """An entry in one line."""
    first, *rest = narrate(entry, name)
    if entry.of(e.RoundBegan):
        blows = "; ".join(line.text for line in rest if line.tone == "harm")
        return f"{first.text}: {blows or 'nobody was hit'}"
    more = first.tone != "roll" and any(line.tone != "aside" for line in rest)
    return first.text + (", and more" if more else "")

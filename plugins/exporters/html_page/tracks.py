"""A wound track as boxes to draw, and as words for those who can't see them."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from fudgelog.events import BOXES, Severity
from fudgelog.projections import severity_word

Wound = tuple[Severity, bool]
"""A marked box, and whether the mark is a stun."""


class Box(Struct, frozen=True):
    """`sign` is the mark in it, and `change` is `new`, `erased` or nothing."""

    sign: str = ""
    change: str = ""


class Track(Struct, frozen=True):
    boxes: tuple[Box, ...]
    words: str


def track(
    wounds: Iterable[Wound], *, new: Iterable[Wound] = (), before: Iterable[Wound] = ()
) -> Track:
    """`new` are the marks that were just made, and `before` those that there were until then."""
    wounds, fresh, had = list(wounds), Counter(new), Counter(box for box, _ in before)
    boxes: list[Box] = []
    words: list[str] = []
    for severity, room in BOXES.items():
        stuns = [stun for box, stun in wounds if box == severity]
        for at, stun in enumerate(stuns):
            # Of like marks, the latest are the last.
            is_new = stuns[at:].count(stun) <= fresh[severity, stun]
            boxes.append(Box("S" if stun else "✕", "new" * is_new))
            words.append(severity_word(severity) + " stun" * stun + " (new)" * is_new)
        for at in range(len(stuns), room):
            erased = at < had[severity]
            boxes.append(Box(change="erased" * erased))
            words += [f"{severity_word(severity)} erased"] * erased
    return Track(tuple(boxes), ", ".join(words) or "none")

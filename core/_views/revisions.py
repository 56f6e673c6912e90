"""What a boost or an amendment has changed, for those who can read only a view of it."""

from collections.abc import Iterator

from fudgelog.events import Entry, Revised

from .view import View


def retold(view: View, revised: Revised) -> Iterator[tuple[Entry, Entry]]:
    """Each entry whose copy reads differently, with that copy."""
    originals = {old.origin: old for old in map(view.entry, revised.replaced)}
    for copy in map(view.entry, revised.copies):
        old = originals.get(copy.origin)
        if old is None or view.tell(old) != view.tell(copy):
            yield old or copy, copy

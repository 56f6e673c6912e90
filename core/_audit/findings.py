"""What an audit finds."""

from array import array
from collections import defaultdict
from collections.abc import Mapping, Sequence
from heapq import merge
from typing import Any

from msgspec import Struct

from .notes import NOTES


class Differs(Exception):
    """An entry is not what it should be. The text says how."""


class Unchecked(Exception):
    """An entry can't be checked. The text says why, and is the same for all with that cause."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Differs(otherwise)


class Audit(Struct, frozen=True):
    """`differs` says how each entry does, and `unchecked` lists entries by what stood in the way.

    `checked` counts all but the unchecked. `notes` lists, by kind, the entries that an honest
    record can hold and a player should know of. `limits` is what this audit could not see.
    """

    checked: int
    differs: Mapping[int, str]
    unchecked: Mapping[str, Sequence[int]]
    notes: Mapping[str, Sequence[int]]
    limits: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "checked": self.checked,
            "differs": list(self.differs),
            "unchecked": list(merge(*self.unchecked.values())),
            "how": {str(seq): how for seq, how in self.differs.items()},
            "why_unchecked": list(self.unchecked),
            "notes": {kind: list(seqs) for kind, seqs in self.notes.items()},
            "limits": list(self.limits),
        }


class Findings:
    """Numbers are kept in arrays, since there may be a million."""

    def __init__(self) -> None:
        self.limits: dict[str, None] = {}
        self._differs: dict[int, str] = {}
        self._unchecked: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._notes: dict[str, array[int]] = {kind: array("I") for kind in NOTES}

    def add(self, seq: int, finding: Differs | Unchecked) -> None:
        if isinstance(finding, Differs):
            self._differs.setdefault(seq, str(finding))
        else:
            self._unchecked[str(finding)].append(seq)

    def note(self, kind: str, seq: int) -> None:
        if seq not in self._notes[kind][-1:]:
            self._notes[kind].append(seq)

    def audit(self, entries: int) -> Audit:
        unchecked: dict[str, Sequence[int]] = {}
        for cause, seqs in self._unchecked.items():
            if left := array("I", (seq for seq in seqs if seq not in self._differs)):
                unchecked[cause] = left
        checked = entries - sum(map(len, unchecked.values()))
        differs = dict(sorted(self._differs.items()))
        return Audit(checked, differs, unchecked, self._notes, tuple(self.limits))

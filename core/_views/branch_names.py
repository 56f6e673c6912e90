"""Telling a branch from the others that have had its name."""

from functools import cached_property

from fudgelog.events import BranchRenamed, Entry, Switched
from fudgelog.projections import MAIN_BRANCH

from .._store.log import Log, Tip


class BranchNames:
    """What the branch of `tip` has been called. The main line is whichever has that name."""

    def __init__(self, log: Log, tip: Tip) -> None:
        self._log, self._tip = log, tip

    def wrote(self, entry: Entry) -> bool:
        """Whether the entry was written on this branch."""
        if self._tip.branch == MAIN_BRANCH:
            return entry.branch == MAIN_BRANCH
        return entry.branch == next((name for seq, name in self._names if seq <= entry.seq), None)

    @cached_property
    def _names(self) -> list[tuple[int, str]]:
        """Each with the entry that gave it, latest first."""
        name, names = self._tip.branch, list[tuple[int, str]]()
        for entry in reversed(list(self._log.ledger(self._tip.seq))):
            for event in reversed(entry.events):
                if isinstance(event, Switched) and event.created and event.branch == name:
                    return [*names, (entry.seq, name)]
                if isinstance(event, BranchRenamed) and event.name == name:
                    names.append((entry.seq, name))
                    name = event.branch
        return [*names, (1, name)]

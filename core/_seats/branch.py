"""The branch that a seat stays on, whatever becomes of its name."""

from fudgelog.events import BranchDropped, BranchRenamed
from fudgelog.projections import MAIN_BRANCH

from .._engine.campaign_entries import find_branch, heads
from .._engine.engine import Engine


class Pin:
    def __init__(self, engine: Engine, branch: str | None) -> None:
        tip = engine.catch_up()
        self._engine, self._branch, self._as_of = engine, tip.branch, tip.seq
        if branch is not None:
            self._branch = find_branch(heads(engine.facts, tip), branch)

    def branch(self) -> str:
        """The main line is whichever has that name, and stands in for a dropped branch."""
        branch, log = self._branch, self._engine.log
        if branch == MAIN_BRANCH:
            return branch
        last = self._engine.catch_up().seq
        for entry in log.entries(self._as_of + 1, last):
            for event in entry.events:
                if isinstance(event, BranchRenamed) and event.branch == branch != MAIN_BRANCH:
                    branch = event.name
                elif isinstance(event, BranchDropped) and event.branch == branch:
                    branch = MAIN_BRANCH
        # What a transaction has written may yet be rolled back.
        if not log.connection.in_transaction:
            self._branch, self._as_of = branch, last
        return branch

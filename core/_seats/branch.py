"""The branch that a seat stays on, whatever becomes of its name."""

from fudgelog.projections import MAIN_BRANCH

from .._engine.campaign_entries import find_branch, heads
from .._engine.engine import Engine
from .._views.feed import branch_now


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
        branch = branch_now(log, branch, self._as_of, last)
        # What a transaction has written may yet be rolled back.
        if not log.connection.in_transaction:
            self._branch, self._as_of = branch, last
        return branch

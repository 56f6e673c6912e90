"""Keeping a live feed on the branch where it began."""

from fudgelog.events import BranchDropped, BranchRenamed
from fudgelog.projections import MAIN_BRANCH

from .._store.log import Log


def branch_now(log: Log, branch: str, since: int, last: int) -> str:
    """What a branch is called after the entries since. The main line is always the main line."""
    if branch == MAIN_BRANCH:
        return branch
    for event in (event for entry in log.entries(since + 1, last) for event in entry.events):
        if isinstance(event, BranchRenamed) and event.branch == branch != MAIN_BRANCH:
            branch = event.name
        elif isinstance(event, BranchDropped) and event.branch == branch:
            branch = MAIN_BRANCH
    return branch

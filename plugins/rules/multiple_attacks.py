"""Each target after the first costs a level."""

from fudgelog.core import Fighter, hookimpl
from fudgelog.events import Modifier


@hookimpl
def performance_modifiers(fighter: Fighter) -> list[Modifier]:
    targets = len(fighter.targets)
    return [Modifier(f"{targets} targets", 1 - targets)] if targets > 1 else []

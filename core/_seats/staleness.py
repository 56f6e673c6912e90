"""Refusing a command that was meant for a moment that has passed."""

from fudgelog.projections import State

from .. import commands as c
from .._base.errors import Conflict
from .._table.command import Command
from .._views.view import View
from ..commands.internal import Declare


def require_timely(command: Command, view: View, seen: int | None) -> None:
    """`seen` is the last entry that the command's sender had seen."""
    if seen is None or seen == view.seq:
        return
    if not 1 <= seen < view.seq:
        raise Conflict(f"There is no entry #{seen}.", "Look at the story, and try again.")
    match command:
        case c.Undo() | c.Redo():
            raise Conflict(
                f"More has happened since #{seen}, so that would take the wrong entry.",
                "Look at the story, and try again.",
            )
        case Declare() | c.Undeclare() | c.PlayRound():
            if _round_of(view.state(seen)) != _round_of(view.state()):
                raise Conflict("That was meant for another round.", "Look, and choose again.")
        case c.Boost():
            for entry in view.search(since=seen, character=command.who, type="rolled"):
                if entry.origin > seen:
                    raise Conflict("There has been a newer roll.", "Look at it, and choose again.")


def _round_of(state: State) -> tuple[int, int] | None:
    return (state.fight.number, state.fight.round) if state.fight else None

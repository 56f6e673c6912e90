"""`fudge undo`, which asks a person before it takes back a lot."""

import sys

import click

from fudgelog.core import Refusal
from fudgelog.core import commands as c
from fudgelog.projections import Line, counted

from .._derive import derive
from .._performing import outcome_text, perform
from .._session import Session
from .._terminal import story_text

_WITHOUT_ASKING = 3


def _someone_is_there() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _undo(session: Session, command: c.Undo, *, yes: bool) -> None:
    if yes or session.in_script or not _someone_is_there():
        perform(session, command)
        return
    preview = session.campaign.preview(command)
    count = len(preview.outcome.summary["undone"])
    asked = count > _WITHOUT_ASKING
    if asked:
        heading = Line(f"This takes back {counted(count, 'command')}", "heading")
        for line in story_text([heading, *preview.outcome.lines[1:]]):
            session.write(line, True)
        if command.steps > 1 and not command.round:
            number = command.steps
            session.tell(
                f"If you meant to go back to entry {number}, that is `undo --to {number}`."
            )
        if session.ask("Undo all that? [y/N]").lower() not in ("y", "yes"):
            raise Refusal("Nothing was undone.")
    outcome = session.campaign.commit(preview)
    session.result(
        outcome.as_json,
        lambda: story_text(outcome.lines[:1]) if asked else outcome_text(session, outcome),
        outcome.entry.branch,
    )


undo = derive(
    c.Undo,
    "undo",
    _undo,
    [click.Option(["--yes", "-y"], is_flag=True, help="Don't ask, however much it takes back.")],
)

"""`fudge amend`: preview a correction, and write it."""

import inspect
from typing import Any

import click
from msgspec.structs import replace

from fudgelog.core import Refusal
from fudgelog.core import commands as c
from fudgelog.projections import Line

from .._command import FudgeCommand
from .._derive import build, parameters
from .._dictation import command_in
from .._performing import perform
from .._session import Session
from .._terminal import story_text


def _amend(session: Session, line: str | None, yes: bool, dry_run: bool, **values: Any) -> None:
    command = build(c.Amend, values | {"replace": None})
    if line is not None:
        command = replace(command, replace=command_in(session, line))
    if yes and not dry_run:
        perform(session, command)
        return
    if not dry_run:
        session.not_in_script("`amend` without --yes")
    preview = session.campaign.preview(command)
    outcome = preview.outcome
    text = story_text([Line("The amendment, not yet written", "heading"), *outcome.lines[1:]])
    if dry_run:
        session.result(lambda: outcome.as_json() | {"seq": None, "dry_run": True}, lambda: text)
        session.warn(*outcome.warnings)
        return
    for line in text:
        # With --json, standard output is kept for the result.
        session.write(line, session.json)
    session.warn(*outcome.warnings)
    answer = session.ask("Write it? [y/N]", "Add --yes to write it without the question.")
    if answer.lower() not in ("y", "yes"):
        raise Refusal("The amendment was not written.")
    written = session.campaign.commit(preview)
    session.result(
        written.as_json,
        lambda: story_text(written.lines[:1]),
        written.entry.branch,
    )


amend = FudgeCommand(
    "amend",
    callback=_amend,
    params=[
        *parameters(c.Amend, without=("replace",)),
        click.Option(
            ["--replace", "line"],
            metavar='"COMMAND LINE"',
            help="What should have been typed, in place of that command.",
        ),
        click.Option(["--yes", "-y"], is_flag=True, help="Write it without asking."),
        click.Option(["--dry-run"], is_flag=True, help="Show what would change, and stop."),
    ],
    help=inspect.cleandoc(c.Amend.__doc__ or ""),
    example=c.Amend.example,
)

"""Branching, comparing and amending the story."""

import click

from fudgelog.core import Command, Refusal
from fudgelog.core import commands as c
from fudgelog.projections import Line

from ._command import command, players_option, why_option
from ._derive import derive
from ._parameters import NUMBER, TEXT, Word
from ._performing import perform
from ._session import Session
from ._terminal import columns, story_text


@command("what-if --at 12")
@click.argument("name", type=TEXT, required=False)
@click.option("--at", type=NUMBER, metavar="SEQ", help="Start from this entry, not the latest.")
@why_option
def branch(session: Session, name: str | None, at: int | None, why: str) -> None:
    """List the branches, or start one for what-if play and switch to it."""
    if name is not None:
        perform(session, c.Branch(name, at, why=why))
        return
    if at is not None:
        raise click.UsageError("--at needs the NAME of the new branch.")
    view = session.campaign.view()
    heads = view.branches()
    rows = [("*" if one == view.branch else " ", one, f"at #{head}") for one, head in heads.items()]
    session.result(
        lambda: {"seq": view.seq, "branch": view.branch, "branches": heads}, lambda: columns(rows)
    )


@command("main what-if")
@click.argument("first", type=Word("branch"), metavar="A")
@click.argument("second", type=Word("branch"), metavar="B")
@players_option
def diff(session: Session, first: str, second: str, players: bool) -> None:
    """Show how the state differs between two branches, or two entries."""
    changes = session.campaign.view(players=players).diff(first, second)
    lines = [
        Line(f"From {first} to {second}", "heading"),
        *map(Line, changes or ["No difference."]),
    ]
    session.result(
        lambda: {"from": first, "to": second, "changes": changes}, lambda: story_text(lines)
    )


def _amend(session: Session, command: Command, *, yes: bool, dry_run: bool) -> None:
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
        lambda: [*session.on_branch(written.entry.branch), *story_text(written.lines[:1])],
    )


amend = derive(
    c.Amend,
    "amend",
    _amend,
    [
        click.Option(["--yes", "-y"], is_flag=True, help="Write it without asking."),
        click.Option(["--dry-run"], is_flag=True, help="Show what would change, and stop."),
    ],
)

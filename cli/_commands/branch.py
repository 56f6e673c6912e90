"""`fudge branch`: list the branches, or start one."""

import click

from fudgelog.core import commands as c

from .._command import command, why_option
from .._parameters import NUMBER, TEXT
from .._performing import perform
from .._session import Session
from .._terminal import columns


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

"""`fudge show`: the fight at a glance, or sheets."""

from typing import TYPE_CHECKING

import click

from .._command import command, players_option
from .._parameters import NAME, NUMBER
from .._session import Session
from .._sheets import overview_text

if TYPE_CHECKING:
    pass


@command("Zoë --at 12")
@click.argument("names", nargs=-1, type=NAME, metavar="[NAME]...")
@click.option("--at", type=NUMBER, metavar="SEQ", help="As things stood just after this entry.")
@players_option
def show(session: Session, names: tuple[str, ...], at: int | None, players: bool) -> None:
    """Show the fight at a glance, or characters' sheets."""
    overview = session.campaign.view(players=players).overview(names, at=at)
    session.result(
        lambda: overview,
        lambda: [*session.on_branch(overview.branch), *overview_text(overview, named=bool(names))],
    )
    for problem in overview.unavailable:
        session.tell(f"{problem} Its own state is unavailable.", "warning")

"""`fudge spend`: the uses of a Fudge Point."""

import click

from fudgelog.core import commands as c

from .._command import command, why_option
from .._parameters import NAME, TEXT, Spelled
from .._performing import perform
from .._session import Session


@command("Zoë boost")
@click.argument("who", type=NAME, metavar="NAME")
@click.argument("use", type=Spelled(["boost", "shrug", "story"]))
@click.argument("text", type=TEXT, required=False)
@click.option("--dice", metavar="DICE", help="For a critical's second test, if a boost needs one.")
@why_option
def spend(
    session: Session, who: str, use: str, text: str | None, dice: str | None, why: str
) -> None:
    """Spend a Fudge Point.

    `boost` adds 1 to the character's roll in the latest command that rolled, after the dice are
    seen. `shrug` moves their worst mark to a lighter box. `story TEXT` buys a stroke of luck.
    """
    if (text is None) == (use == "story") or (dice and use != "boost"):
        raise click.UsageError("Use `boost [--dice DICE]`, `shrug` or `story TEXT`.")
    uses = {
        "boost": c.Boost(who, dice, why=why),
        "shrug": c.Shrug(who, why=why),
        "story": c.SpendOnStory(who, text or "", why=why),
    }
    perform(session, uses[use])

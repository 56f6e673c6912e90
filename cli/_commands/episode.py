"""`fudge episode`: begin one, and print a receipt."""

from fudgelog.core import Command
from fudgelog.core import commands as c

from .._derive import derive
from .._performing import execute, outcome_text
from .._session import Session


def _episode(session: Session, command: Command) -> None:
    with session.campaign.transaction():
        outcome, receipt = execute(session, command), session.campaign.receipt()
    session.result(
        lambda: outcome.as_json() | {"receipt": receipt},
        lambda: [*outcome_text(session, outcome), f"Receipt for the players: {receipt}"],
        outcome.entry.branch,
    )


episode = derive(c.Episode, "episode", _episode)

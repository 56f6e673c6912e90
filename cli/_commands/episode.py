"""`fudge episode`: begin one, and print a receipt."""

import re

from msgspec.structs import replace

from fudgelog.core import commands as c

from .._derive import derive
from .._performing import execute, outcome_text
from .._session import Session


def _episode(session: Session, command: c.Episode) -> None:
    if session.at_prompt:
        # Whoever types `episode 2 The Bridge` is counting, and not naming it.
        number = session.campaign.view().state().episode + 1
        command = replace(command, title=re.sub(rf"^{number}([:.]? |$)", "", command.title))
    with session.campaign.transaction():
        outcome, receipt = execute(session, command), session.campaign.receipt()
    session.result(
        lambda: outcome.as_json() | {"receipt": receipt},
        lambda: [*outcome_text(session, outcome), f"Receipt for the players: {receipt}"],
        outcome.entry.branch,
    )


episode = derive(c.Episode, "episode", _episode)

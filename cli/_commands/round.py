"""`fudge round`: roll a round, or list what it would be."""

import click

from fudgelog.core import Command
from fudgelog.core import commands as c
from fudgelog.projections import Line, action_words

from .._derive import ask_option, derive
from .._performing import perform
from .._session import Session
from .._terminal import story_text


def _round(session: Session, command: Command, *, ask: bool | None, dry_run: bool) -> None:
    if not dry_run:
        perform(session, command, ask=ask)
        return
    actions, view = session.campaign.next_round(), session.campaign.view()
    fight = view.state().fight
    number = fight.round + 1 if fight else 1
    lines = [Line(action_words(action, view.name)) for action in actions]
    listed = [
        {"name": view.name(action.who), "text": line.text, "action": action}
        for action, line in zip(actions, lines, strict=True)
    ]
    heading = Line(f"Round {number} would be", "heading")
    session.result(
        lambda: {"seq": view.seq, "round": number, "actions": listed},
        lambda: story_text([heading, *lines]),
        view.branch,
    )


round = derive(
    c.PlayRound,
    "round",
    _round,
    [
        ask_option(),
        click.Option(["--dry-run"], is_flag=True, help="List each action, and roll nothing."),
    ],
)

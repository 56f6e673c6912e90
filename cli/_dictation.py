"""Reading a line as the command that it would give, without carrying it out."""

from typing import Any, NoReturn, cast

import click

from fudgelog.core import Campaign, Command, Refusal

from ._main import program, run_words
from ._prompt_words import prompt_words
from ._session import Session
from ._tokens import tokenize

# The words that stand for several commands, and so are not the name of any one.
_FAMILIES = ("fight", "spend")


class _Heard(Exception):
    def __init__(self, command: Command) -> None:
        self.command = command


class _Listener:
    """Stands in for a campaign. It can be read, and stops at the first command that it is given."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    def __getattr__(self, name: str) -> Any:
        return getattr(self._campaign, name)

    def execute(self, command: Command, **options: object) -> NoReturn:
        raise _Heard(command)

    preview = execute


def command_in(session: Session, line: str) -> Command:
    """As at the prompt, a name needs no quotes, which are awkward inside a quoted line."""
    root = click.Context(program, info_name="fudge", obj=session)
    tokens = tokenize(line.strip().removeprefix("fudge "))
    words = [token.text for token in prompt_words(tokens, root, session.campaign.view())]
    listening = Session(cast(Campaign, _Listener(session.campaign)))
    listening.in_script, listening.write = True, lambda line, message: None
    if words and words[0] in (*_FAMILIES, *session.campaign.commands()):
        try:
            run_words(listening, words)
        except _Heard as heard:
            return heard.command
    raise Refusal(
        f"'{line[:80]}' is not a command of the story.",
        'Give the whole line as it should have been, such as "attack Zoë Thug --range long".',
    )

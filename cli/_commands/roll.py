"""`fudge roll`: a trait, or bare dice."""

import re
from typing import Any

import click

from fudgelog.core import commands as c

from .._command import FudgeCommand
from .._derive import ask_option, build, parameters
from .._parameters import NAME, Word
from .._performing import perform
from .._session import Session


def roll_parameters(*without: str) -> list[click.Parameter]:
    return [
        click.Argument(["who"], type=NAME, metavar="NAME"),
        click.Argument(["trait"], type=Word("trait"), nargs=-1, metavar="TRAIT"),
        *parameters(c.Roll, without=("who", "trait", *without)),
    ]


def roll_command(who: str, trait: tuple[str, ...], values: dict[str, Any]) -> Any:
    """`roll Zoë Climbing`, or bare dice, which may come as several words: `4df + 2`."""
    words = " ".join([who, *trait])
    if re.fullmatch(r"[0-9]*\s*d\s*(f|[0-9%])[^a-z]*|[0-9]+df.*", words, re.IGNORECASE):
        return build(c.RollDice, values | {"expression": words})
    if len(trait) != 1:
        raise click.UsageError(
            "Give a NAME and one TRAIT, quoted if it has a space, or 4dF+2. "
            "A difficulty goes after --vs, and dice after --dice."
        )
    return build(c.Roll, values | {"who": who, "trait": trait[0]})


def _roll(
    session: Session, who: str, trait: tuple[str, ...], ask: bool | None, **values: Any
) -> None:
    perform(session, roll_command(who, trait, values), ask=ask)


roll = FudgeCommand(
    "roll",
    callback=_roll,
    params=[*roll_parameters(), ask_option()],
    help=f"{c.Roll.__doc__}\n\nOr roll bare dice, for nobody in particular: `roll 4dF+2`.",
    example=c.Roll.example,
    signed=True,
)

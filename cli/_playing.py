"""The commands of play whose words are not simply their fields."""

import re
from typing import Any

import click

from fudgelog.core import Command
from fudgelog.core import commands as c
from fudgelog.projections import Line
from fudgelog.projections._wording import action_words

from ._command import FudgeCommand, FudgeGroup, command, why_option
from ._derive import ask_option, build, derive, parameters
from ._parameters import NAME, TEXT, Spelled, Word, split_pair
from ._performing import execute, outcome_text, perform
from ._session import Session
from ._terminal import paint, screen_width, story_text, wrapped

fight = FudgeGroup(
    "fight", help="Start, join, leave or end a fight.", example="start party 'Thug*'"
)
for _name, _kind in (
    ("start", c.StartFight),
    ("join", c.JoinFight),
    ("leave", c.LeaveFight),
    ("end", c.EndFight),
):
    fight.add_command(derive(_kind, _name))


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
        lambda: [*session.on_branch(view.branch), *story_text([heading, *lines])],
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


def _episode(session: Session, command: Command) -> None:
    with session.campaign.transaction():
        outcome, receipt = execute(session, command), session.campaign.receipt()
    session.result(
        lambda: outcome.as_json() | {"receipt": receipt},
        lambda: [*outcome_text(session, outcome), f"Receipt for the players: {receipt}"],
    )


episode = derive(c.Episode, "episode", _episode)


def settings(pairs: tuple[str, ...]) -> dict[str, str]:
    """Split at the first `=`, since a value may have one and a key may not."""
    for pair in pairs:
        split_pair(pair, "KEY=VALUE")
    return dict(pair.split("=", 1) for pair in pairs)


@command("wound-table=track penalties=sum")
@click.argument("pairs", nargs=-1, type=Word("rule", pair=True), metavar="[KEY=VALUE]...")
@why_option
def rule(session: Session, pairs: tuple[str, ...], why: str) -> None:
    """List the house rules, or set some. A change affects only later play."""
    if pairs:
        perform(session, c.SetRules(settings(pairs), why=why))
        return
    view, room = session.campaign.view(), screen_width()
    rules = view.house_rules()

    def text() -> list[str]:
        lines = list(session.on_branch(view.branch))
        for one, value in rules:
            choices = f" ({', '.join(one.choices)})" if one.choices else ""
            lines += wrapped(f"{one.key}={value}", room, 4)
            lines += (paint(part, "aside") for part in wrapped(f"    {one.help}{choices}", room, 4))
        return lines

    session.result(lambda: {"seq": view.seq, "rules": {one.key: v for one, v in rules}}, text)

"""Completion, for the shells and for the prompt alike."""

import os
import re
from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem, get_completion_class

from fudgelog.core import Campaign, FudgeError
from fudgelog.core._rules.levels import IMPORTANCE
from fudgelog.events import name_key
from fudgelog.events._levels import LEVEL_WORDS
from fudgelog.projections import Character, State

from ._command import command
from ._parameters import Word
from ._session import Session


@command("bash >> ~/.bashrc", alone=True)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(session: Session, shell: str) -> None:
    """Print the script that completes commands, names, traits and levels in a shell.

    For zsh add it to ~/.zshrc, and for fish save it as ~/.config/fish/completions/fudge.fish.
    """
    root = click.get_current_context().find_root().command
    completer = get_completion_class(shell)
    script = completer(root, {}, "fudge", "_FUDGE_COMPLETE").source() if completer else ""
    # Without -r, bash would drop the backslashes that keep a name with a space in one piece.
    script = script.replace("read type value", "read -r type value")
    session.result(lambda: {"shell": shell, "script": script}, script.splitlines)


def complete(word: Word, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
    session = ctx.ensure_object(Session)
    try:
        choices = list(_choices(word, ctx, session, incomplete))
    except FudgeError:
        return []
    typed = name_key(incomplete)
    found = [choice for choice in dict.fromkeys(choices) if name_key(choice).startswith(typed)]
    if os.environ.get("_FUDGE_COMPLETE", "").startswith("bash"):
        # bash inserts a completion as it is; the other shells quote it themselves.
        found = [re.sub(r"([^\w=+,.:/-])", r"\\\1", choice) for choice in found]
    return [CompletionItem(choice) for choice in found]


def _choices(word: Word, ctx: click.Context, session: Session, incomplete: str) -> Iterable[str]:
    if word.kind == "level":
        return [*LEVEL_WORDS, *IMPORTANCE]
    if word.kind == "text":
        return []
    left, equals, _ = incomplete.partition("=")
    if word.pair and word.kind == "trait" and equals:
        return [f"{left}={level}" for level in LEVEL_WORDS]
    if session.has_campaign():
        names = _named_things(word, ctx, session.campaign, bool(equals))
    else:
        with Campaign.create(None) as campaign:
            names = _named_things(word, ctx, campaign, bool(equals))
    return [f"{name}=" for name in names] if word.pair and not equals else names


def _named_things(word: Word, ctx: click.Context, campaign: Campaign, values: bool) -> list[str]:
    view = campaign.view()
    state = view.state()
    match word.kind:
        case "name":
            return [one.name for one in state.characters.values()] + ["party"] * (not word.pair)
        case "trait":
            usual = next(value for rule, value in view.house_rules() if rule.key == "attributes")
            own = [trait.name for one in _subjects(ctx, state) for trait in one.traits]
            return own + usual.split(",")
        case "item":
            return [item.name for one in _subjects(ctx, state) for item in one.items + one.dropped]
        case "rule" if values:
            return [f"{rule.key}={one}" for rule, _ in view.house_rules() for one in rule.choices]
        case "rule":
            return [rule.key for rule, _ in view.house_rules()]
        case "branch":
            return list(view.branches())
        case "plugin":
            return [plugin.name for plugin in campaign.plugins()]
        case "kind":
            return view.item_kinds()
        case _:
            return [exporter.name for exporter in campaign.exporters()]


def _subjects(ctx: click.Context, state: State) -> list[Character]:
    """The characters already named on the line, or else everyone."""
    typed = [name_key(value) for value in ctx.params.values() if isinstance(value, str) and value]
    cast = list(state.characters.values())
    return [one for one in cast if name_key(one.name).startswith(tuple(typed))] or cast

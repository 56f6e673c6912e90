"""Other words for our commands: taken at the prompt where that is safe, and else advised on."""

import re
from collections.abc import Sequence

from ._known import Known
from ._session import Session
from ._tokens import Token, tokenize

_SYNONYMS = {
    "attack ...": "hit shoot strike fire stab",
    "attack ... --with hands": "punch kick",
    "attack ... --disarm": "disarm",
    "cast ...": "list ls who characters",
    "defend ...": "block parry",
    "draw ...": "wield",
    "fight join ...": "join",
    "fight leave ...": "flee leave",
    "log ...": "history journal",
    "roll ...": "check test",
    "show ...": "sheet status look board inventory",
    "spend ... boost": "boost",
    "spend ... shrug": "shrug",
    "use ...": "pay",
    "wound ...": "damage",
}
# These could mean something else, so they are only suggested.
_WISHES = {
    "award NAME": "points fp",
    "edit NAME --name NEW": "rename",
    "fight end": "end stop",
    "fight start NAME...": "start begin combat",
    "give NAME ITEM": "loot take get",
    "retire NAME": "remove delete",
    "retire NAME --dead": "kill",
    "round": "next go turn",
    "use NAME ITEM": "drop",
    "wound NAME hurt": "hurt",
    "--help": "help",
}
# What is left out between these commands and a name.
_IMPLIED = {"fight": "start", "odds": "roll", "log": "--character"}
_SUBCOMMANDS = ("start", "join", "leave", "end", "roll", "contest", "round", "fight")


def reworded(tokens: list[Token], known: Known, *, is_command: bool) -> list[Token]:
    """A line of the prompt in the program's own words."""
    first, *rest = tokens
    word, second = first.text.lower(), rest[0].text if rest else ""
    if not is_command and second == "fight" and word in _SUBCOMMANDS[:4]:
        return [rest[0], first._replace(text=word), *rest[1:]]
    if not is_command and (line := _line_for(word, _SYNONYMS)):
        before, after = map(tokenize, line.split("..."))
        return reworded([*before, *rest, *after], known, is_command=True)
    named = second[:1].isalpha() and not any(one.startswith(second) for one in _SUBCOMMANDS)
    if word in _IMPLIED and named and (known.begins_name(second) or second == "everyone"):
        return [first._replace(text=word), Token(_IMPLIED[word]), *rest]
    return [first._replace(text=word), *_counted(rest, known)] if word == "add" else tokens


def _counted(tokens: list[Token], known: Known) -> list[Token]:
    """`4 Thugs` and `Thug x4` are a name and a --count."""
    for at, token in enumerate(tokens):
        if token.quoted or token.text.startswith("-"):
            break
        if at and re.fullmatch("[x×][0-9]+", token.text):
            return [*tokens[:at], Token(f"--count={token.text[1:]}"), *tokens[at + 1 :]]
        if not (at and tokens[0].text.isdigit()):
            continue
        name = " ".join(one.text for one in tokens[1 : at + 1])
        single = name.removesuffix("s")
        if known.is_name(single) or known.has_numbered(single) or re.search("[^esu]s$", name):
            name = single
        elif not name.endswith("s"):
            continue
        return [Token(name, quoted=True), Token(f"--count={tokens[0].text}"), *tokens[at + 1 :]]
    return tokens


def _line_for(word: str, lines: dict[str, str]) -> str | None:
    return next((line for line, words in lines.items() if word in words.split()), None)


def guess(word: str, commands: Sequence[str], session: Session) -> str:
    """What to say about a word that is no command."""
    from difflib import get_close_matches

    key = word.casefold()
    if key in ("save", "load"):
        return "Each command is saved as it is given; `backup FILE` makes a copy."
    if meant := _line_for(key, _SYNONYMS | _WISHES):
        return f"Try `{meant}`."
    campaign = session.campaign if session.has_campaign() else None
    if campaign and len(word) > 2 and Known(campaign.view).begins_name(word):
        return f"The command comes before the name, as in `roll {word} Luck`."
    if close := get_close_matches(key, commands):
        return f"Did you mean {' or '.join(close)}?"
    advice = f"`{'help' if session.at_prompt else 'fudge --help'}` lists them."
    plugins = campaign.plugins() if campaign else []
    if off := [one.name for one in plugins if one.state == "disabled" and not one.bundled]:
        advice += f" If it is a plugin's, try `plugins enable {off[0] if not off[1:] else 'NAME'}`."
    return advice

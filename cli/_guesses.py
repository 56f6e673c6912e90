"""What to say about a word that is no command."""

from collections.abc import Sequence
from difflib import get_close_matches

from ._known import Known
from ._session import Session

_WISHES = {
    "attack NAME TARGET": "hit shoot strike fire stab",
    "attack NAME TARGET --with hands": "punch kick",
    "attack NAME TARGET --disarm": "disarm",
    "award NAME": "points fp",
    "cast": "list ls who characters party",
    "defend NAME": "block parry",
    "draw NAME ITEM": "wield",
    "fight end": "end stop",
    "fight join NAME": "join",
    "fight leave NAME": "flee leave",
    "fight start NAME...": "start begin combat",
    "give NAME ITEM": "loot take get",
    "log": "history journal",
    "retire NAME": "remove delete",
    "retire NAME --dead": "kill",
    "roll NAME TRAIT": "check test",
    "round": "next go turn",
    "show [NAME]": "sheet status look board inventory",
    "spend NAME boost": "boost",
    "spend NAME shrug": "shrug",
    "use NAME 5 gold": "pay drop",
    "edit NAME --name NEW": "rename",
    "wound NAME hurt": "hurt damage",
    "--help": "help",
}


def guess(word: str, commands: Sequence[str], session: Session) -> str:
    key = word.casefold()
    if key in ("save", "load"):
        return "Each command is saved as it is given; `backup FILE` makes a copy."
    if meant := [line for line, words in _WISHES.items() if key in words.split()]:
        return f"Try `{meant[0]}`."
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

"""Telling where a typed sheet gives a character's name without saying so."""

import re
from typing import NamedTuple

from ._labels import is_group, is_usual_trait, key_of, label_of
from ._levels import worded
from ._phrases import Found, traits_in

_SHEET = r"(?:basic )?(?:fudge )?(?:rpg )?(?:character sheets?|character record|characters?)"
_TITLE = re.compile(rf"{_SHEET}|(?:basic )?fudge|the party|party|cast|roster|npcs|pcs", re.I)
_AROUND = re.compile(rf"^{_SHEET}(?: ?[:—–-] ?| for )|(?: ?[:—–(] ?| - |['’]s ){_SHEET}\)?$", re.I)
_NPC = re.compile(r" ?[(\[](n?pc)[)\]]$|^(n?pc): ", re.I)
_LEAD = re.compile(r"([^:;\t]{1,60}?)( ?[—–] ?| --? |: ?|\t| \((?=.*\)\.?$)|, )(.+)")


class Lead(NamedTuple):
    """`Recruit — Fair Strength`: what comes before the traits, the sign between, and the rest."""

    name: str
    sign: str
    rest: str


def is_title(text: str) -> bool:
    return bool(_TITLE.fullmatch(key_of(text)))


def name_in(text: str) -> tuple[str, bool | None]:
    """The name, and whether the text calls them an NPC."""
    text = _AROUND.sub("", " ".join(text.split()).strip(" :—–-,;"))
    role = _NPC.search(text)
    return _NPC.sub("", text), (role[1] or role[2]).lower() == "npc" if role else None


def name_and_traits(text: str) -> tuple[str, Found]:
    """What follows `Name:` may run on into the traits."""
    for gap in re.finditer(r"[,;|\t—–]|  | - ", text[:100]):
        if (found := traits_in(text[gap.end() :])).is_certain:
            return text[: gap.start()], found
    return text, Found([], [])


def could_be_name(text: str) -> bool:
    name = name_in(text)[0]
    if not 0 < len(name) <= 60 or len(name.split()) > 7 or is_usual_trait(name):
        return False
    is_sentence = re.search(r"[:;=]|[!?]$|\w{3}\.$|^\W{2}", name)
    return any(map(str.isalpha, name)) and not (is_sentence or is_group(name) or worded(name))


def lead_of(text: str) -> Lead | None:
    """Of the ways to cut the line, a dash is tried first, as a name may have a comma in it."""
    dashed = re.fullmatch(r"([^:;\t]{1,60}?)( ?— ?| – | --? )(.+)", text)
    for found in filter(None, (dashed, _LEAD.fullmatch(text))):
        name, sign, rest = found[1].strip(), found[2].strip(), found[3].strip()
        rest = rest.rstrip(".").removesuffix(")") if sign == "(" else rest
        traits, alone = traits_in(rest), traits_in(name).pairs
        is_list = "," in name and alone
        if worded(name) or label_of(name) or is_list or (alone and sign == ","):
            continue
        first = re.split(r"[,;\t]", rest)[0]
        if traits.pairs and not worded(first) and not is_usual_trait(name):
            return Lead(name, sign, rest)
    return None

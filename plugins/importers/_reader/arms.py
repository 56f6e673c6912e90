"""Weapons and armor that a typed sheet only names, as in `Weapon: Staff`."""

import re

from fudgelog.events import Item

from .shown import role_of

# A weapon's kind and skill are left to the rules, which go by its name.
_KINDS = {"weapon": "likely", "weapons": "likely", "armor": "armor", "armour": "armor"}
_REMARK = re.compile(r"\([^()]*\)|[+-][0-9]+")
_NAME = re.compile(r"(?:(?:an?|the) )?([^\W\d_]+(?:[ '-][^\W\d_]+){0,2})", re.IGNORECASE)
_NOTHING = re.compile(r"\b(?:none|no|nothing|unarmed|fists?|hands|any|or)\b", re.IGNORECASE)
_LONGEST = 300


def arms_in(title: str, text: str) -> list[Item]:
    """None at all, unless the whole text is a list of short names."""
    if (kind := _KINDS.get(title.casefold())) is None or len(text) > _LONGEST:
        return []
    bare = _REMARK.sub("", text).strip().removesuffix(".")
    parts = [" ".join(part.split()) for part in re.split(r"[,;\n]| and ", bare) if part.strip()]
    names = [found[1] for found in map(_NAME.fullmatch, parts) if found]
    if len(names) < len(parts) or _NOTHING.search(bare):
        return []
    return [Item(name, kind, role_of(kind)) for name in dict.fromkeys(names)]

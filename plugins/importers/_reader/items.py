"""Items as the game itself writes them: `Phaser (energy, setting 2, stuns), with Shooting`."""

import re
from typing import Literal

from fudgelog.events import Item

_Role = Literal["melee", "ranged", "armor", "shield"]
_ROLES: dict[str, _Role] = {"melee": "melee", "large": "melee"}
_ROLES |= {"missile": "ranged", "firearm": "ranged", "energy": "ranged"}
_ROLES |= {"armor": "armor", "shield": "shield"}
_ITEM = re.compile(
    rf"(?P<name>.{{1,100}}?) \((?P<kind>{'|'.join(_ROLES)})(?:, setting (?P<setting>[0-9]{{1,2}}))?"
    r"(?:, wounds (?P<shift>[+-]?[0-9]{1,2}))?(?P<stun>, stuns)?\)(?:, with (?P<skill>.+)|, |$)"
)


def role_of(kind: str) -> _Role:
    return _ROLES.get(kind, "melee")


def items_in(text: str) -> list[Item]:
    """None at all, unless the whole text is such a list."""
    items, at = [], 0
    while found := _ITEM.match(text, at):
        setting, shift = (int(found[key]) if found[key] else None for key in ("setting", "shift"))
        name, kind, skill, stun = found["name"], found["kind"], found["skill"], found["stun"]
        items.append(Item(name, kind, role_of(kind), skill or "", None, setting, shift, bool(stun)))
        at = found.end()
    return items if at == len(text) else []

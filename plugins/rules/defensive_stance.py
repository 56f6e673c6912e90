"""A defensive stance is worth +1, or +2 with something to block with."""

from fudgelog.core import Fighter, hookimpl
from fudgelog.events import Modifier


@hookimpl
def performance_modifiers(fighter: Fighter) -> list[Modifier]:
    if not (fighter.action and fighter.is_defending):
        return []
    shield = any(item.role == "shield" for item in fighter.character.items)
    if fighter.weapon or shield or fighter.action.block:
        return [Modifier("blocking", +2)]
    return [Modifier("defending", +1)]

"""Fighting barehanded against a melee weapon costs a level."""

from fudgelog.core import Fighter, Round, hookimpl
from fudgelog.events import Modifier


@hookimpl
def performance_modifiers(fighter: Fighter, round: Round) -> list[Modifier]:
    if fighter.weapon or fighter.is_dodging:
        return []
    outmatched = any(
        opponent.weapon and opponent.weapon.role == "melee" and not opponent.unresisting
        for opponent in round.melee_opponents_of(fighter)
    )
    return [Modifier("unarmed", -1)] if outmatched else []

"""Each melee attacker after the first costs a level, unless the fighter dodges."""

from fudgelog.core import Fighter, Round, hookimpl
from fudgelog.events import Modifier


@hookimpl
def performance_modifiers(fighter: Fighter, round: Round) -> list[Modifier]:
    extra = len(round.melee_attackers_of(fighter)) - 1
    return [Modifier("outnumbered", -extra)] if extra > 0 and not fighter.is_dodging else []

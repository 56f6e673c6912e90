"""Each melee attacker after the first costs a level, unless the fighter dodges."""

from fudgelog.core import Fighter, Round, Table, hookimpl
from fudgelog.events import Modifier


@hookimpl
def performance_modifiers(fighter: Fighter, round: Round, table: Table) -> list[Modifier]:
    extra = len(round.melee_attackers_of(fighter)) - 1
    if extra < 1 or fighter.is_dodging:
        return []
    exempt = fighter.shoots and fighter.targets and table.rules["mobbed-shooters"] == "exempt"
    return [] if exempt else [Modifier("outnumbered", -extra)]

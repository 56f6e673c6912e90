"""An energy weapon makes each wound worse by its setting, from 1 to 4."""

from fudgelog.core import ItemKind, Strike, hookimpl
from fudgelog.events import Modifier


@hookimpl
def item_kinds() -> list[ItemKind]:
    return [ItemKind("energy", "ranged", settings=(1, 2, 3, 4))]


@hookimpl
def wound_shifts(strike: Strike) -> list[Modifier]:
    weapon = strike.weapon_of_kind("energy")
    return [Modifier("energy weapon", weapon.setting or 1)] if weapon else []

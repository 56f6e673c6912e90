"""A large melee weapon makes each wound one severity worse."""

from fudgelog.core import ItemKind, Strike, hookimpl
from fudgelog.events import Modifier


@hookimpl
def item_kinds() -> list[ItemKind]:
    return [ItemKind("large", "melee")]


@hookimpl
def wound_shifts(strike: Strike) -> list[Modifier]:
    return [Modifier("large weapon", +1)] if strike.weapon_of_kind("large") else []

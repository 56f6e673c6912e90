"""Armor makes each wound one severity lighter."""

from fudgelog.core import ItemKind, Strike, hookimpl
from fudgelog.events import Modifier


@hookimpl
def item_kinds() -> list[ItemKind]:
    return [ItemKind("armor", "armor")]


@hookimpl
def wound_shifts(strike: Strike) -> list[Modifier]:
    """Only the best piece counts. A shield is one if it was given a shift of its own."""
    pieces = [
        Modifier(item.name, -1 if item.shift is None else item.shift)
        for item in strike.target.character.items
        if item.kind == "armor" or (item.role == "shield" and item.shift is not None)
    ]
    return [min(pieces, key=lambda piece: piece.amount)] if pieces else []

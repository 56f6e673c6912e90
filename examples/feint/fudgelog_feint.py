"""Feint: give up a blow to leave the opponent off balance for the next round."""

from collections.abc import Iterator

from fudgelog.core import Manoeuvre, Table, hookimpl
from fudgelog.events import AttackResolved, Condition, ConditionImposed, Event

OFF_BALANCE = Condition("off balance", -2, rounds=1)


def unbalance(attack: AttackResolved, table: Table) -> Iterator[Event]:
    """Two feints on one target are no better than one."""
    if OFF_BALANCE not in table.character(attack.target).conditions:
        yield ConditionImposed(attack.target, OFF_BALANCE)


@hookimpl
def manoeuvres() -> list[Manoeuvre]:
    help = "Deal no wound, but put the target at -2 next round."
    return [Manoeuvre("feint", help, unbalance, for_players=True)]

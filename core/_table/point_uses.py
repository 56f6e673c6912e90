"""Uses of a Fudge Point that a plugin offers, and that revise a roll as a boost does."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct

from fudgelog.events import Dice, Modifier
from fudgelog.projections import signed

from .._base import limits

REROLL = "reroll"
"""The purpose of the dice that a use throws."""

REVISED_DICE = "point-use"
"""The source of the modifier that makes up the difference, since the dice stay as they fell."""


class PointUse(Struct, frozen=True):
    """A word for `spend NAME WORD`, which is given after the roll is seen.

    `revise` takes the total of the dice and a function that throws them again, and returns
    what they now count as. With a `rule`, it is offered only while that house rule is `on`.
    """

    name: str
    help: str
    revise: Callable[[int, Callable[[], int]], int]
    rule: str | None = None


def uses_in_play(uses: Mapping[str, PointUse], rules: Mapping[str, str]) -> list[str]:
    return [name for name, use in uses.items() if not use.rule or rules.get(use.rule) == "on"]


def revise_dice(
    dice: Dice, uses: Iterable[PointUse], throw: Callable[[], Dice], thrown: list[Dice]
) -> Iterator[Modifier]:
    """What each use adds to the roll. The new dice that they take go in `thrown`."""

    def again() -> int:
        if len(thrown) >= limits.DICE:
            raise ValueError("it keeps throwing the dice")
        thrown.append(throw())
        return thrown[-1].total

    total = dice.total
    for use in uses:
        before, total = total, use.revise(total, again)
        yield Modifier(f"{use.name} (dice now {signed(total)})", total - before, REVISED_DICE)

"""Adding up modifiers."""

from collections.abc import Iterable, Sequence

from fudgelog.events import Modifier, Score


def added(base: int, modifiers: Iterable[Modifier]) -> int:
    for modifier in modifiers:
        base += modifier.amount
    return base


def score(base: int, modifiers: Sequence[Modifier]) -> Score:
    if not modifiers:
        return Score(base, (), base)
    return Score(base, tuple(modifiers), added(base, modifiers))


def narrators(amount: int) -> list[Modifier]:
    return [Modifier("Narrator", amount, "narrator")] if amount else []

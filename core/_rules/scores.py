"""Adding up modifiers."""

from collections.abc import Sequence

from fudgelog.events import Modifier, Score


def score(base: int, modifiers: Sequence[Modifier]) -> Score:
    return Score(base, tuple(modifiers), base + sum(modifier.amount for modifier in modifiers))


def narrators(amount: int) -> list[Modifier]:
    return [Modifier("Narrator", amount, "narrator")] if amount else []

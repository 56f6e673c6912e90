"""Events that record dice."""

from ._event import Event
from ._values import Dice, Modifier, Score, Trait


class Rolled(Event, frozen=True):
    """One roll: performance = trait + dice + modifiers. Bare dice have no `who` or `trait`."""

    who: str | None
    purpose: str
    trait: Trait | None
    dice: Dice
    modifiers: tuple[Modifier, ...]
    performance: int
    difficulty: Score | None = None
    success: bool | None = None


class ContestDecided(Event, frozen=True):
    """Two performances were compared. The degree is 0 when nobody won."""

    between: tuple[str, str]
    winner: str | None
    degree: int
    standoff: bool

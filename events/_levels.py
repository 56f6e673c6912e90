"""The ladder of levels."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

Ladder = Mapping[str, int]
"""The level of each word, lowest first."""

_WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = range(-3, 4)
LADDER: Ladder = MappingProxyType({word: at for at, word in enumerate(_WORDS, TERRIBLE)})


def level_word(level: int, ladder: Ladder | None = None) -> str:
    """A level as the game or a campaign's ladder writes it: 2 is `Great`, 5 is `Superb+2`."""
    nearest, distance = "", 0
    for word, rung in (ladder or LADDER).items():
        if rung <= level or not nearest:
            nearest, distance = word, level - rung
    return f"{nearest}{distance:+}" if distance else nearest


def degree_word(degree: int, ladder: Ladder) -> str:
    """A degree of success, from 0 `Terrible` (a standoff) to 6 or more `Superb`."""
    return level_word(min(TERRIBLE + degree, SUPERB), ladder)


def ladder_text(ladder: Ladder) -> str:
    """As the house rule stores it: `Terrible:-3,Poor:-2,…`."""
    return ",".join(f"{word}:{level}" for word, level in ladder.items())


@lru_cache(maxsize=16)
def stored_ladder(text: str | None) -> Ladder:
    """The reverse of `ladder_text`. Reading never fails, so anything else is the game's own."""
    try:
        rungs = (rung.split(":") for rung in (text or "").split(","))
        return MappingProxyType({word: int(level) for word, level in rungs})
    except ValueError:
        return LADDER

"""The ladder of levels."""

LEVEL_WORDS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
TERRIBLE, POOR, MEDIOCRE, FAIR, GOOD, GREAT, SUPERB = range(-3, 4)


def level_word(level: int) -> str:
    """A level as the game writes it: 2 is `Great`, 5 is `Superb+2`."""
    if level > SUPERB:
        return f"Superb+{level - SUPERB}"
    if level < TERRIBLE:
        return f"Terrible{level - TERRIBLE}"
    return LEVEL_WORDS[level - TERRIBLE]


def degree_word(degree: int) -> str:
    """A degree of success, from 0 `Terrible` (a standoff) to 6 or more `Superb`."""
    return LEVEL_WORDS[min(degree, len(LEVEL_WORDS) - 1)]

"""Levels and difficulties as people type them."""

import re

from fudgelog.events.internal import FAIR, GOOD, GREAT, LEVEL_WORDS, SUPERB, TERRIBLE
from fudgelog.projections import listed

from .._base import limits
from .._base.errors import Refusal, did_you_mean

IMPORTANCE = {"incidental": FAIR, "limited": GOOD, "major": GREAT, "utmost": SUPERB}

_WORDS = {word.lower(): level for level, word in enumerate(LEVEL_WORDS, TERRIBLE)}
_LEVEL = re.compile(r"([a-z]+)([+-][0-9]{1,9})?|([+-]?[0-9]{1,9})")


def parse_level(level: int | str) -> int:
    """A level from a word (`great`, `Superb + 1`) or a number (`+2`)."""
    return _parse(level, _WORDS)


def parse_difficulty(level: int | str) -> int:
    """A level, or the task's importance to the story."""
    return _parse(level, _WORDS | IMPORTANCE)


def _parse(level: int | str, words: dict[str, int]) -> int:
    if isinstance(level, str):
        text = re.sub(r"\s*([+-])\s*", r"\1", re.sub("[−–]", "-", level[:80].strip().lower()))
        found = _LEVEL.fullmatch(text)
        if not found or (found[1] and found[1] not in words):
            choices = [word.title() for word in words]
            raise Refusal(
                f"'{level[:80]}' is not a level.",
                did_you_mean(text, choices) or f"Use {listed(choices, 'or')}, or a number.",
                code="invalid",
            )
        level = int(found[3]) if found[3] else words[found[1]] + int(found[2] or 0)
    if abs(level) > limits.LEVEL:
        raise Refusal(
            f"That level is too far from Fair; the limit is {limits.LEVEL}.", code="limit"
        )
    return level

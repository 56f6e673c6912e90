"""Levels as they are written on sheets, with their values and build costs beside them."""

import re

from fudgelog.core import Refusal, parse_level

from ._source import shortened

_LADDER = "terrible|poor|mediocre|fair|good|great|superb"
# Rungs that other ladders add. They have no agreed value.
_OTHER_RUNGS = (
    "legendary|heroic|abysmal|epic|mythic|mythical|godlike|superhuman|fantastic|awesome"
    "|excellent|outstanding|average|awful|horrible|non-?existent"
)
_RUNG = rf"(?:(?:very|extra)[ -])?(?:{_LADDER}|{_OTHER_RUNGS})"
_VALUE = r"[+-]?[0-9]{1,2}(?: ?(?:pts?|points?|levels?|lvls?|ep)\.?)?"
_END = r"(?![\w'’]|[.-]\w)"

WORDED = (
    rf"(?<![\w'’])(?:(?:[+-][0-9]|0) ?[\t/=:]? ?)?"
    rf"(?P<rung>{_RUNG}(?:(?: ?/ ?| or | to |-){_RUNG})?(?: ?[+-] ?[0-9]{{1,9}}|[+?]+|-$)?)"
    rf"(?:(?:[ \t]| ?[/=] ?){_VALUE}(?! ?[^\W\d]))?{_END}"
)
NUMBERED = rf"(?<![\w.+/'’-])(?P<rung>(?:[+-]|(?<=: )- |\+ )?[0-9]{{1,9}})(?:[.,]0+)?{_END}"
COST = re.compile(rf" ?[(\[] ?(?:cost:? ?)?{_VALUE} ?[)\]]", re.I)

_WORDED, _NUMBERED = re.compile(WORDED, re.I), re.compile(NUMBERED)
_BRACKETED = re.compile(
    rf"""(?:(?<![^\s:])[+-]?[0-9] )?[(\["“] ?{WORDED}(?:, ?{_VALUE})? ?[)\]"”]""", re.I
)
_WITH_OFFSET = re.compile(rf"({_LADDER})( ?)([+-])( ?)([0-9]+)", re.I)
_RESTATED = re.compile(r"\b(?:great \+2|good \+1|fair \+?0|mediocre [-−–]1|poor [-−–]2)\b", re.I)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_HINT = "Write one level from Terrible to Superb, a step beyond such as Superb+1, or a number."

LARGEST_BARE_NUMBER = 6
"""A larger number with no sign is an age, a purse or another game's score."""


def tidied(text: str) -> str:
    """One spelling for minus signs and spaces. A tab stands for any gap between columns."""
    text = re.sub(r"[−‐‑]|–(?=[0-9])", "-", text.strip().translate(_FULL_WIDTH))
    return re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] or len(gap[0]) > 2 else " ", text)


def unbracketed(text: str) -> str:
    """`Sword (Great)` as `Sword: Great`, and without build costs: the word decides."""
    return _BRACKETED.sub(lambda found: f": {found['rung']} ", COST.sub("", text)).strip(": ")


def worded(text: str) -> str | None:
    """The level's word, if the text is that and nothing else."""
    if len(text) > 80:
        return None
    found = _WORDED.fullmatch(unbracketed(tidied(text).rstrip(".:")))
    return found["rung"] if found else None


def numbered(text: str) -> str | None:
    found = _NUMBERED.fullmatch(tidied(text).strip("()[]"))
    return found["rung"] if found else None


def is_plausible(number: str) -> bool:
    return not number.isdigit() or int(number) <= LARGEST_BARE_NUMBER


def level_in(cell: str) -> str | None:
    """The level that a cell holds, as a word or a number."""
    number = numbered(cell)
    return worded(cell) or (number if number and is_plausible(number) else None)


def value_of(level: str, whole_file: str) -> int:
    """Refuses a level that could have two values."""
    unclear = Refusal(f"the level '{shortened(level)}' could mean more than one thing.", _HINT)
    if found := _WITH_OFFSET.fullmatch(level):
        word, before, sign, after, steps = found.groups()
        own, at_an_end = parse_level(word), word.lower() in ("superb", "terrible")
        if int(sign + steps) == own != 0:
            # `Great +2` gives the word's own value; `Superb +3` may instead go three beyond it.
            restated = bool(before and not after)
            if restated and (not at_an_end or _RESTATED.search(whole_file)):
                return own
            if restated or not at_an_end:
                raise unclear
        elif sign == "-" and after and word.lower() != "terrible":
            raise unclear
    elif _WORDED.fullmatch(level) and not re.fullmatch(_LADDER, level, re.I):
        raise unclear
    return parse_level(level)

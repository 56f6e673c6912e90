"""Traits and their levels in a line of text, whichever comes first."""

import re
from typing import NamedTuple

from ._labels import labelled
from ._levels import NUMBERED, WORDED, is_plausible, tidied, unbracketed, worded

LONGEST_LINE = 5_000

_WORDED, _NUMBERED = re.compile(WORDED, re.I), re.compile(NUMBERED)
_ASIDE = r"\([^()]{0,200}\)|\[[^\[\]]{0,200}\]"
_PHRASE = re.compile(rf"(?:{_ASIDE}|(?!(?<=[\w)]{{4}})\. |(?<=[0-9])\. )[^,;•·])+")
_EDGES = " \t:=|/.-–—→>@"
_JOINT = re.compile(r"(?:[:=\t–—→@]|(?<= )-) ?$")
_REMARK = re.compile(r"[ \t]?[(\[]([^()\[\]]{1,200})[)\]]|[ \t][-–—] (.+)")
# What tells `Her aim is good` and `Olaf the Great` from a trait and its level.
_PROSE = re.compile(
    r"\b(?:is|was|are|were|he|she|they|his|her|their|who|but|has|had|not|it|you|we|looks|feels)\b"
    r"|^(?:with|to|for|in|of|a|an|as|on|by)\b(?!-)|\b(?:the|an|and|of|so|quite|pretty|rather)$"
    r"|^i [a-z]|: [+-]?[0-9]|[\t!?]",
    re.I,
)


class Pair(NamedTuple):
    """`joined` is whether something like a colon ties the two, which prose would not have."""

    name: str
    level: str
    joined: bool
    level_first: bool = False
    remark: str = ""


class Found(NamedTuple):
    pairs: list[Pair]
    rest: list[str]

    @property
    def is_certain(self) -> bool:
        """Whether this is traits beyond doubt, even in the middle of a Story."""
        words = [pair for pair in self.pairs if worded(pair.level) or pair.level[0] in "+-"]
        return len(words) > 2 * len(self.rest) and (len(words) > 1 or words[0].joined)


def phrases_of(text: str) -> list[str]:
    phrases = (phrase.strip(" \t.") for phrase in _PHRASE.findall(tidied(text)))
    return [phrase.removeprefix("and ") for phrase in phrases if phrase]


def _rejoined(phrases: list[str]) -> list[str]:
    """`Sword, Great` is one trait."""
    whole: list[str] = []
    for phrase in phrases:
        if whole and worded(phrase) and not phrase.endswith(":") and not _pairs(whole[-1]):
            whole[-1] += f": {phrase}"
        else:
            whole.append(phrase)
    return whole


def traits_in(text: str, shared_level: str | None = None) -> Found:
    """A name with no level takes `shared_level`, or that of a `Good:` earlier in the line."""
    if len(text) > LONGEST_LINE:
        return Found([], [text])
    found, phrases = Found([], []), _rejoined(phrases_of(text))
    for phrase in phrases:
        pairs = [] if _is_field(phrase) else _pairs(phrase)
        if pairs and shared_level and pairs[0].level_first and not pairs[0].joined:
            pairs = []  # Under `Good:`, a Great Sword is a weapon.
        if pairs:
            found.pairs.extend(pairs)
            last = pairs[-1]
            shared_level = last.level if last.level_first and last.joined else None
        elif shared_level and ":" not in phrase[-1:] and (name := _name(unbracketed(phrase))):
            found.pairs.append(Pair(name, shared_level, True, True))
        else:
            found.rest.append(phrase)
    # `Sword, two-handed: Good` may be one trait or two.
    if len(found.pairs) == 1 and found.rest == phrases[:-1] != [] and ";" not in text:
        return Found([], [text])
    if len(found.rest) >= len(found.pairs) and not any(pair.joined for pair in found.pairs):
        return Found([], [text])
    return found


def _is_field(phrase: str) -> bool:
    field = labelled(phrase)
    return bool(field and not worded(field[1]))


def _pairs(phrase: str) -> list[Pair]:
    if _WORDED.search(phrase):
        text = unbracketed(re.sub(r"^[(\[]([^()\[\]]{1,20})[)\]]", r"\1 ", phrase))
        text, pattern = re.sub(r":[ \t]+", ": ", text), _WORDED
    else:
        text, pattern = re.sub(r"[(\[]([+-][0-9]+|0)[)\]]", r": \1", phrase), _NUMBERED
    masked = re.sub(_ASIDE, lambda aside: "(" + "_" * (len(aside[0]) - 2) + ")", text)
    levels = [level for level in pattern.finditer(masked) if is_plausible(level["rung"])]
    pairs = _levels_after(text, levels) or _levels_before(text, levels)
    if not pairs and "\t" in phrase:
        columns = [_pairs(column) for column in re.split(r"(?<!:)\t", phrase) if column != phrase]
        return [pair for column in columns for pair in column] if all(columns) else []
    return pairs


def _levels_after(text: str, levels: list[re.Match[str]]) -> list[Pair]:
    pairs, start = [], 0
    joined = [bool(_JOINT.search(text[max(0, one.start() - 3) : one.start()])) for one in levels]
    for index, level in enumerate(levels):
        before, after = text[start : level.start()], text[level.end() :]
        # The Great of `Two-handed Great Sword: Good` is part of the name.
        inside = not joined[index] and after[:1] != "\t" and any(joined[index + 1 : index + 2])
        if inside or level.start() < start or not before.strip(_EDGES):
            continue
        remark = _REMARK.match(after)
        if remark and remark[2] and index + 1 < len(levels):
            remark = None
        words = (remark[1] or remark[2]) if remark else ""
        if not (name := _name(before)):
            return []
        rung = f"{level['rung']}/{words}" if worded(words) else level["rung"]
        pairs.append(Pair(name, rung, joined[index], remark=words))
        start = level.end() + (remark.end() if remark else 0)
    return [] if text[start:].strip(_EDGES) else pairs


def _levels_before(text: str, levels: list[re.Match[str]]) -> list[Pair]:
    if not levels or levels[0].start() > 0:
        return []
    starts = levels[:1]
    for level in levels[1:]:
        if text[starts[-1].end() : level.start()].strip(_EDGES):
            starts.append(level)
    pairs = []
    for level, end in zip(starts, [*(one.start() for one in starts[1:]), None], strict=True):
        after = text[level.end() : end]
        joined = bool(re.match(r" ?[:=\t–—]| - ", after))
        name = _name(re.sub(r"^ at | and $", "", after))
        # `3 torches` is a count.
        if not name or (level["rung"].isdigit() and level["rung"] != "0" and not joined):
            return []
        # `Great Sword: lost` and `Good friend of the king` have no level.
        if not joined and re.search(r": [a-z]|^[a-z].* (?:the|an?|with|to) ", name):
            return []
        pairs.append(Pair(name, level["rung"], joined, True))
    return pairs


def _name(text: str) -> str:
    name = re.sub(r"^(?:and|&) | at$", "", text.strip(_EDGES))
    fits = len(name) <= 100 and len(name.split()) <= 7 and any(map(str.isalpha, name))
    outside = re.sub(_ASIDE, "", name)
    fits = fits and not re.search(r"[()\[\]]", outside)
    return name if fits and not _PROSE.search(outside.strip()) and not worded(name) else ""

"""Wounds as a track of boxes, or as a list in words."""

import re

from fudgelog.events import SEVERITIES, Mark, Severity

_SEVERITY = re.compile(
    r"(?<![a-z])(?:(scratch(?:es|ed)?)|(hurts?)|(v(?:ery|\.)?[ _-]?hurt)"
    r"|(incap(?:acitated|\.)?)|(n(?:ear|r?\.)?[ _-]?death))(?![a-z])",
    re.I,
)
_SIGN = re.compile(r"[\[(] ?[xs✓✔*/]? ?[\])]|[☐□○◯☒☑■●✓✔✗✘xo_]", re.I)
_PENALTY = re.compile(r"\([-−–][0-9](?: to rolls)?\)|\([0-9][-–,+ 0-9]{1,4}\)")
_STUN = re.compile(r"\(?\bstun(?:ned)?\b\)?", re.I)
_FILLER = " \t:=|,;.-–—"
_UNHURT = ("", "none", "no", "0", "n/a", "unhurt", "unwounded", "undamaged", "healthy")


def severity_of(word: str) -> Severity | None:
    found = _SEVERITY.fullmatch(_PENALTY.sub("", word[:80]).strip())
    return _severity(found) if found else None


def severities_in(text: str) -> int:
    return len(_SEVERITY.findall(text[:300]))


def is_whole_track(text: str) -> bool:
    return severities_in(text) == len(SEVERITIES)


def marks_in(text: str) -> list[Mark] | None:
    """None if the text is not about wounds alone."""
    if len(text) > 300:
        return None
    text = _PENALTY.sub("", text)
    if text.strip(_FILLER).lower() in _UNHURT:
        return []
    names = list(_SEVERITY.finditer(text))
    gaps = _SEVERITY.split(text)[:: _SEVERITY.groups + 1]
    # Every name and no box is the heading of a track.
    if not names or (len(names) > 3 and not "".join(gaps).strip(_FILLER)):
        return None
    if len(phrases := re.split(r"[,;]| and ", text)) > 1:
        each = [marks_in(phrase) for phrase in phrases]
        return None if None in each else [mark for marks in each for mark in marks or ()]
    boxes_first = bool(gaps[0].strip(_FILLER))
    if boxes_first and _STUN.sub("", gaps[-1]).strip(_FILLER):
        return None
    if boxes_first and _STUN.search(gaps[-1]):
        gaps[-2] += " stun"
    marks: list[Mark] = []
    for name, boxes in zip(names, gaps if boxes_first else gaps[1:], strict=False):
        if (marked := _marked(_severity(name), boxes)) is None:
            return None
        marks += marked
    return marks


def _severity(found: re.Match[str]) -> Severity:
    return SEVERITIES[(found.lastindex or 1) - 1]


def _marked(box: Severity, text: str) -> list[Mark] | None:
    stun, is_field = bool(_STUN.search(text)), ":" in text or "_" in text
    text = _STUN.sub("", text).strip(_FILLER).lower()
    counts = {"": int(stun or not is_field), "yes": 1, "true": 1, "false": 0, "a": 1}
    counts |= {"one": 1, "two": 2, "three": 3, "no": 0, "none": 0}
    if text in counts:
        return [Mark(box, stun)] * counts[text]
    if count := re.fullmatch(r"\(?[x×]? ?([0-9])(?: ?(?:/|of) ?[0-9]| ?[x×])?\)?", text):
        return [Mark(box, stun)] * int(count[1])
    if _SIGN.sub("", text).strip(_FILLER):
        return None
    signs = [sign.strip("[]() ") for sign in _SIGN.findall(text)]
    return [Mark(box, stun or sign == "s") for sign in signs if sign not in "☐□○◯o_"]

"""What a character's name looks like, alone on a line or at the head of one."""

import re
from functools import lru_cache
from typing import NamedTuple

from .labels import TRAIT_PARTS, is_one_of, is_usual_trait, key_of, label_of, part_of
from .ladder import Ladder
from .phrases import SENTENCE, Found, phrases_of, traits_in

_SHEET = (
    r"(?:my )?(?:basic )?(?:fudge )?(?:rpg )?(?:character sheets?|character record|characters?)"
)
_TITLE = re.compile(rf"{_SHEET}|.*, (?:episode|fight) [0-9].*", re.I)
_AROUND = re.compile(rf"^{_SHEET}(?: ?[:—–-] ?| for )|(?: ?[:—–(] ?| - |['’]s ){_SHEET}\)?$", re.I)
_FACT = (
    r"(?:n?pc|template|[0-9]{1,9} fudge points?|wound penalty -[0-9]+|helpless|dying|dead|retired)"
)
_FACTS = re.compile(rf" ?[(\[]({_FACT}(?:, {_FACT})*)[)\]]$|^(n?pc): ", re.I)
_ROLE = re.compile(r", (?![JS]r\b)| [-–—] |—| \((?=.*(?:[0-9]|\b[a-z]+ ))")
_DASHED = re.compile(r"([^:;\t]{1,80}?)( ?— ?| – | --? )(.+)")
_LEAD = re.compile(r"([^:;\t]{1,80}?)(: ?)(.+)")
_LOOSE_LEAD = re.compile(r"([^:;\t]{1,60}?)(\t| \((?=.*\)\.?$)|, )(.+)")


class Named(NamedTuple):
    """`Wilma Oakes, Surveyor (NPC)`: the name, the role and the facts."""

    name: str
    role: str
    facts: str


class Lead(NamedTuple):
    """`Recruit — Fair Strength`: what comes before the traits, the sign between, and the rest."""

    name: str
    sign: str
    rest: str
    found: Found


def is_title(text: str) -> bool:
    return is_one_of(text, "titles") or bool(_TITLE.fullmatch(key_of(text)))


@lru_cache(256)
def named(text: str, *, whole: bool = False) -> Named:
    """If `whole`, the sheet has said that all of this is the name."""
    text = re.sub(r"^[0-9]+\.[0-9.]+ ", "", " ".join(text[:400].split()))
    text = _AROUND.sub("", text.strip(" :—–-,;"))
    facts, text = _FACTS.search(text), _FACTS.sub("", text)
    cut = len(text) if whole or not (role := _ROLE.search(text)) else role.start()
    role_words = re.sub(r"^\(([^()]*)\)$", r"\1", text[cut:].lstrip(" ,-–—"))
    return Named(text[:cut], role_words, (facts[1] or facts[2]).lower() if facts else "")


def could_be_name(ladder: Ladder, text: str) -> bool:
    """Neither a sentence, nor a field, nor one of the words that sheets use for themselves."""
    name, role, _ = named(text)
    words = name.split()
    if len(name) > 60 or not any(map(str.isalpha, name)) or len(words) > 7:
        return False
    is_short = len(words) < 3 and name.istitle()  # Doctor Who and Austin Powers have names.
    is_about = SENTENCE.search(name) or part_of(words[-1]) in (*TRAIT_PARTS, "list", "points")
    tail = words[-1] if len(words) > 3 else " ".join(words[1:]) if len(words) == 3 else ""
    trails_off = tail.islower() and (len(words) > 3 or (name[0].isupper() and words[1] != "the"))
    is_gift = re.search(r" [-–—] [a-z]", text) and re.search(r"\b(?:him|her|them|you)\b", role)
    is_sentence = (is_about and not is_short) or trails_off or is_gift
    is_ours = is_one_of(name.rstrip(" 0123456789"), "attributes", "skills", "groups")
    has_signs = re.search(r"[:;=×!?]|[a-z]{3}\.$|[a-z]{5}\. |^\W{2}", name)
    return not (is_sentence or is_ours or has_signs or ladder.worded(name))


def lead_of(ladder: Ladder, text: str) -> Lead | None:
    """Of the ways to cut the line, a dash is tried first, as a name may have a comma in it."""
    for shape in (_DASHED, _LEAD, _LOOSE_LEAD):
        if not (cut := shape.fullmatch(text)):
            continue
        name, sign, rest = (part.strip() for part in cut.groups())
        rest = rest.rstrip(".").removesuffix(")") if sign == "(" else rest
        found = traits_in(ladder, rest)
        if not found.pairs or ladder.worded(phrases_of(rest)[0]) or is_usual_trait(name):
            continue
        is_list = "," in name + sign and traits_in(ladder, name).pairs
        is_run_on = sign == ":" and ":" in rest and ladder.word.match(rest)
        if not (is_list or is_run_on or ladder.worded(name) or label_of(name)):
            return Lead(name, sign, rest, found)
    return None

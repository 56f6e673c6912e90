"""Whether a line of a typed sheet begins another character."""

from itertools import takewhile

from ._labels import (
    is_usual_attribute,
    label_of,
    labelled,
)
from ._lines import Line
from ._names import Lead, could_be_name, name_in
from ._phrases import traits_in
from ._place import Place
from ._wounds import marks_in


def heads_character(place: Place, line: Line) -> bool:
    draft = place.draft
    if draft is None or not draft.name or line.depth <= place.depth:
        return True
    if name_in(line.text)[0].lower() == draft.name.lower():
        return True
    if not place.depth:
        return _starts_over(place) or (draft.guessed and not draft.traits)
    # Under a title, the next headings are names, unless sections are their equals.
    later = (place.lines[at] for at in range(place.at + 1, len(place.lines)))
    following = next((one for one in later if one.depth), None)
    among_sections = following and following.depth == line.depth and label_of(following.text)
    is_title_only = draft.guessed and not draft.traits and place.section is None
    return is_title_only and not among_sections


def _starts_over(place: Place) -> bool:
    """Whether what comes next is something that the present character already has."""
    for line in place.ahead:
        if pairs := traits_in(line.text).pairs:
            return bool(place.draft and place.draft.has(pairs[0].name))
        if field := labelled(line.text):
            return field[0] in place.seen and field[0].part != "name"
        if line.apart and could_be_name(line.text):
            break
    return False


def _is_back_to_attributes(place: Place, line: Line) -> bool:
    """Attributes come first, so a name between a skill and an attribute begins a sheet."""
    if not place.draft or not place.draft.traits or not place.ahead:
        return False
    pairs, last = traits_in(place.ahead[0].text).pairs, next(reversed(place.draft.traits))
    is_after_skills = line.apart or not is_usual_attribute(last)
    is_capitalised = line.text.split()[-1][0].isupper() and place.kind != "attributes"
    return bool(pairs and is_usual_attribute(pairs[0].name)) and is_after_skills and is_capitalised


def leads_character(place: Place, line: Line, lead: Lead) -> bool:
    draft, found = place.draft, traits_in(lead.rest)
    if not could_be_name(lead.name) or len(found.rest) > len(found.pairs):
        return False
    if draft is None or not draft.name:
        return place.section is None
    is_plain = lead.sign not in ":," or ":" not in lead.rest
    if lead.sign == place.lead_sign or (place.lead_sign and line.apart and is_plain):
        return is_plain or line.apart or len(found.pairs) > 1
    if place.section or place.field or not draft.guessed:
        return is_plain and line.apart and draft.has(found.pairs[0].name)
    if lead.sign == ",":
        return False
    return len(found.pairs) > 1 and (is_plain or (line.apart and not draft.traits))


def is_name(place: Place, line: Line) -> bool:
    draft, pairs = place.draft, traits_in(line.text).pairs
    below = place.ahead[0] if place.ahead else Line(0, "")
    if pairs and (len(pairs) > 1 or pairs[0].joined or line.bullet):
        return False
    if draft is None or not draft.name:
        return place.section is None and not (draft and draft.traits) and place.field is None
    if pairs:  # `Poor Tom` and `Thug 2` look like traits.
        is_odd = pairs[0].level_first or pairs[0].level.isdigit()
        return is_odd and line.apart and _starts_over(place)
    if marks_in(line.text) is not None or place.shared_level:
        return False
    is_first = place.at > 0 and place.lines[place.at - 1] is place.opened and place.section
    if is_first or (line.bullet and below.indent <= line.indent):
        return False
    in_words = (place.field or place.section) and place.kind == "traits"
    if (_starts_over(place) or _is_back_to_attributes(place, line)) and (
        line.apart or not in_words
    ):
        return True
    if not draft.guessed or not line.apart or (place.depth and draft.traits):
        return False
    if line.ruled:
        return True
    field = labelled(below.text)
    if field and field[0].part in ("attributes", "story") and not in_words:
        return not place.depth or not below.depth
    block = [below, *takewhile(lambda one: not one.apart, place.ahead[1:])]
    has_traits = any(traits_in(one.text).pairs for one in block)
    is_close = not below.apart or not place.depth
    return has_traits and is_close and place.section is None and not field

"""The lines of a typed sheet that take their meaning from the section they are in."""

from ._labels import (
    TRAIT_PARTS,
    Label,
    is_blank,
    is_group,
    is_usual_trait,
)
from ._lines import Line
from ._names import lead_of
from ._phrases import Found, traits_in
from ._place import Place
from ._wounds import marks_in, severity_of


def read_body(place: Place, line: Line) -> None:
    found = traits_in(line.text, place.shared_level)
    above = place.lines[place.at - 1]
    if place.field and place.field.part not in TRAIT_PARTS and not _wraps(place, line, found):
        place.field = None
    is_usual = not found.rest and any(is_usual_trait(pair.name) for pair in found.pairs)
    is_certain = found.is_certain or (is_usual and not line.text.endswith("."))
    if place.section and place.section.part not in TRAIT_PARTS and is_certain:
        steps_out = line.apart or line.indent < above.indent
        is_list = place.section.part in ("list", "note")
        if not is_list or (steps_out and not place.opened.depth and above is not place.opened):
            place.open(None, line)
    label = place.field or place.section
    marks = marks_in(line.text)
    if label and label.part == "story":
        joint = "\n\n" if line.apart else "\n" if line.bullet else " "
        place.owner().add_story(" ".join(line.text.split()), joint)
    elif severity_of(line.text) and _is_blank_track(place):
        place.owner().add_wounds([])
    elif marks is not None and not is_blank(line.text) and not line.text.isdigit():
        place.owner().add_wounds(marks)
    elif label and label.part in ("list", "note"):
        _note(place, line, above, label)
    elif label and label.part not in TRAIT_PARTS:
        place.owner().fill(line.number, label, line.text)
    elif found.pairs:
        _traits(place, line, found)
    elif not is_blank(line.text):
        place.cast.source.skip(line.number, line.text)


def _is_blank_track(place: Place) -> bool:
    """A form lists every severity, wounded or not."""
    near = place.lines[max(0, place.at - 4) : place.at + 5]
    return len({severity_of(line.text) for line in near} - {None}) > 3


def _wraps(place: Place, line: Line, found: Found) -> bool:
    """Whether the line carries on the field above it."""
    if place.field is None or place.field.part not in ("story", "list", "note"):
        return False
    above = place.lines[place.at - 1]
    is_inset = line.indent > above.indent
    if found.is_certain or (line.bullet and not is_inset):
        return False
    if found.pairs and not found.rest and not line.text.endswith("."):
        # `Great Dane breeder` is in the middle of a sentence, and `Great First Aid` is not.
        words = found.pairs[0].name.split()
        is_prose = found.pairs[0].level_first and len(words) > 1 and words[-1].islower()
        return is_inset or (
            is_prose and above.text[-1] != "." and not is_usual_trait(" ".join(words))
        )
    if is_inset or line.text[0].islower():
        return True
    is_full = place.field.part == "story" or len(above.text) > 40 or above.text[-1] in ",;"
    return is_full and ":" not in line.text[:30]


def _note(place: Place, line: Line, above: Line, label: Label) -> None:
    draft = place.owner()
    is_wrapped = place.field or line.indent > above.indent or line.text[0].islower()
    is_new = line.bullet or line.apart or above is place.opened or above.text.endswith(";")
    if is_wrapped and not is_new and draft.notes:
        first, _, rest = line.text.partition(";")
        draft.notes[-1] += " " + " ".join(first.split())
        draft.fill(line.number, label, rest)
    else:
        draft.fill(line.number, label, line.text)


def _traits(place: Place, line: Line, found: Found) -> None:
    lead = lead_of(line.text)
    if lead and is_group(lead.name) and (len(found.pairs) > 1 or ":" not in lead.rest):
        found = traits_in(lead.rest)
    place.owner().add_traits(line.number, place.kind, found)

"""Reading a typed sheet from top to bottom: its labels, headings, names and tables."""

from ._beginnings import heads_character, is_name, leads_character
from ._body import read_body
from ._cast import Cast
from ._labels import (
    TRAIT_PARTS,
    is_group,
    label_of,
    labelled,
    may_be_trait,
)
from ._levels import COST, worded
from ._lines import Line
from ._names import could_be_name, is_title, lead_of, name_and_traits
from ._phrases import traits_in
from ._place import Place
from ._tables import Row, fill, is_header, read_table
from ._wounds import severity_of

_CAPTIONS = ("field", "value", "key", "details", "boxes", "marks", "marked", "severity")


def read_lines(cast: Cast, lines: list[Line]) -> None:
    place = Place(cast, lines)
    while place.at < len(place.lines):
        line = place.lines[place.at]
        if line.apart or line.depth:
            place.field = None
        if line.apart and not worded(place.lines[place.at - 1].text):
            place.shared_level = None
        if line.cells is not None:
            _table(place)
        elif not (_label(place, line) or _heading(place, line) or _name(place, line)):
            read_body(place, line)
        place.at += 1


def _label(place: Place, line: Line) -> bool:
    if (field := labelled(line.text)) is None:
        return False
    label, text = field
    if may_be_trait(label) and text:
        found = traits_in(line.text)
        if found.pairs and found.pairs[0].name.lower() == label.title.lower():
            return False  # `History: Good` is a skill.
    if place.shared_level and may_be_trait(label) and line.bullet and not text:
        return False
    if label.part == "npc" and could_be_name(text) and len(text) > 5:
        return False
    if label.part == "name" and text:
        name, traits = name_and_traits(text)
        place.begin(line, name, guessed=False)
        place.owner().add_traits(line.number, "traits", traits)
    elif not text or (label.part in TRAIT_PARTS and _is_budget(text)):
        place.open(label, line)
    else:
        place.field, place.shared_level = label, None
        if label.part in TRAIT_PARTS and place.section and not place.opened.depth:
            place.section = None
        place.owner().fill(line.number, label, text)
    place.seen.add(label)
    return True


def _heading(place: Place, line: Line) -> bool:
    if (level := worded(line.text)) and (line.depth or place.kind != "traits" or ":" in line.text):
        if place.section and place.section.part not in TRAIT_PARTS and not line.depth:
            return False
        place.shared_level = level
        return True
    if is_title(line.text) or (is_group(line.text) and (line.depth or place.kind != "traits")):
        if line.depth and line.depth <= place.opened.depth:
            place.open(None, line)
        place.shared_level = None
        return True
    if not line.depth or (place.draft and traits_in(line.text).is_certain):
        return False
    if heads_character(place, line):
        place.begin(line, line.text, guessed=True)
    elif place.section and place.section.part in ("list", "note") and _is_within(place, line):
        place.owner().add_note(place.section.title, line.text)
    else:
        place.cast.source.skip(line.number, line.text)
        place.shared_level = None
        if not _is_within(place, line):
            place.open(None, line)
    return True


def _is_within(place: Place, line: Line) -> bool:
    return line.depth > place.opened.depth


def _name(place: Place, line: Line) -> bool:
    if place.section and place.section.part == "name":
        place.begin(line, line.text, guessed=False)
    elif (lead := lead_of(line.text)) and leads_character(place, line, lead):
        place.begin(line, lead.name, guessed=True)
        place.lead_sign = lead.sign
        place.owner().add_traits(line.number, "traits", traits_in(lead.rest))
    elif could_be_name(line.text) and is_name(place, line):
        place.begin(line, line.text, guessed=True)
    else:
        return False
    return True


def _table(place: Place) -> None:
    rows: list[Row] = []
    for at in range(place.at, len(place.lines)):
        line = place.lines[at]
        if line.cells is None or (rows and line.apart):
            break
        rows.append(Row(line.number, line.cells))
    is_list = place.section and place.section.part in ("list", "note")
    if place.section and is_list:
        for row in rows[1:] or rows:
            place.owner().add_note(place.section.title, ", ".join(row.filled))
    elif len(rows) == 1 and is_header(rows[0]) and len(rows[0].filled) > 2:
        place.cast.source.skip(rows[0].line, ", ".join(rows[0].filled))
    elif not read_table(place.cast, rows, place.kind, place.owner):
        for row in rows:
            _row(place, row, is_first=row is rows[0])
    place.at += len(rows) - 1


def _row(place: Place, row: Row, *, is_first: bool) -> None:
    """A row of a table with no heading that says how to read it."""
    first, *rest = row.filled or [""]
    line = Line(row.line, f"{first}: {', '.join(rest)}" if rest else first)
    is_caption = all(label_of(cell) or cell.lower() in _CAPTIONS for cell in row.filled)
    is_unmarked = severity_of(first) and not rest and len(row.cells) > 1
    if not first or is_unmarked or (is_first and rest and is_caption) or _label(place, line):
        return
    if len(rest) == 1 and not worded(first) and not traits_in(first).pairs:
        fill(place.owner(), row.line, place.kind, first, rest[0])
    else:
        line.text = line.text if worded(first) and len(rest) == 1 else "\t".join(row.filled)
        read_body(place, line)


def _is_budget(text: str) -> bool:
    """`Skills: 30 levels` heads a section."""
    return bool(COST.fullmatch(f"({text.replace('free ', '').strip('()')})")) or (
        text.startswith("(") and text.endswith(")") and not traits_in(text[1:-1]).pairs
    )

"""Tables of characters, from a spreadsheet or from Markdown, whichever way round they are."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from ._cast import Cast, Draft
from ._labels import (
    TRAIT_PARTS,
    Label,
    Part,
    is_blank,
    is_usual_trait,
    key_of,
    kind_and_name,
    label_of,
    may_be_trait,
    part_of,
)
from ._levels import level_in, worded
from ._names import could_be_name, is_title
from ._phrases import phrases_of, traits_in
from ._wounds import severity_of

_LEVEL_HEADINGS = ("level", "levels", "rank", "rating", "value", "lvl", "score", "trait level")
_KIND_HEADINGS = ("type", "kind", "category", "section", "trait type", "group")
_TRAIT_HEADINGS = ("trait name", "skill name", "attribute name", "field", "key", "property")
_SUMS = ("total", "totals", "sum", "average", "subtotal", "grand total")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def is_header(row: Row) -> bool:
    """Whether the row heads columns of names or of traits."""
    parts = {part_of(cell) for cell in row.cells}
    named = bool(parts & {"name", *TRAIT_PARTS}) or sum(map(is_usual_trait, row.cells)) > 1
    return named and len(row.filled) > 1 and not any(map(worded, row.cells))


def read_table(cast: Cast, rows: list[Row], part: Part, owner: Callable[[], Draft]) -> bool:
    """Read a table whose first row heads it; False if it has no such shape.

    `owner` gives the character of a table that names nobody.
    """
    header, *body = rows
    if not cast.drafts and all(map(_is_triple, rows)):
        header, body = Row(0, ["name", "trait", "level"]), rows
    if body and all(map(worded, header.cells[1:])) and _read_ladder(header, body, part, owner):
        return True
    if not body or any(map(level_in, header.cells)):
        return False
    if _read_long(cast, header, body, part, owner):
        return True
    corner, parts = part_of(header.cell(0)), [part_of(cell) for cell in header.cells]
    across = sum(map(_is_known, header.cells[1:]))
    down = sum(_is_known(row.cell(0)) for row in body)
    is_corner = corner in ("name", *TRAIT_PARTS) or not header.cell(0)
    # On someone's sheet, `Skill | Grade` is not about a character called Grade.
    is_corner = is_corner and (corner == "name" or len(header.cells) > 2 or not cast.drafts)
    if is_corner and _names_run_across(header, corner, across, down):
        _read_columns(cast, header, body, corner if corner in TRAIT_PARTS else part)
    elif "name" in parts:
        _read_rows(cast, header, body, parts.index("name"), part)
    elif len(rows) % 2 == 0 and all(map(_is_one_sheet, rows[::2], rows[1::2])):
        first = 0 if header.cell(0) and corner not in TRAIT_PARTS else 1
        part = corner if corner in ("attributes", "skills") else part
        for names, levels in zip(rows[::2], rows[1::2], strict=True):
            for heading, cell in list(zip_longest(names.cells, levels.cells, fillvalue=""))[first:]:
                fill(owner(), levels.line, part, heading, cell)
    elif across > down and corner is None and not any(level_in(row.cell(0)) for row in body):
        _read_rows(cast, header, body, 0, part)
    else:
        return False
    return True


def _read_ladder(header: Row, body: list[Row], part: Part, owner: Callable[[], Draft]) -> bool:
    """A level to a column, with the traits' names under it or a tick beside each."""
    if sum(bool(worded(cell)) for cell in header.cells) < 2:
        return False
    if any(level_in(cell) for row in body for cell in row.cells):
        return False
    has_ticks = not worded(header.cell(0))
    for row in body:
        for level, cell in list(zip(header.cells, row.cells, strict=False))[has_ticks:]:
            if not is_blank(cell) and cell not in ("[ ]", "☐", "○"):
                for name in [row.cell(0)] if has_ticks else phrases_of(cell):
                    fill(owner(), row.line, part, name, level)
    return True


def _is_triple(row: Row) -> bool:
    """A character, a trait and a level."""
    return [bool(worded(cell)) for cell in row.filled] == [False, False, True]


def _is_known(text: str) -> bool:
    return bool(label_of(text) or is_usual_trait(text) or kind_and_name(text)[0])


def _names_run_across(header: Row, corner: Part | None, across: int, down: int) -> bool:
    if not any(header.cells[1:]) or any(key_of(cell) in _LEVEL_HEADINGS for cell in header.cells):
        return False
    return not across if corner in TRAIT_PARTS else down > across


def _is_one_sheet(header: Row, row: Row) -> bool:
    """Whether this is a row of headings over the levels of one character."""
    if all(map(severity_of, header.filled)):
        return True
    is_caption = key_of(row.cell(0)) in ("", *_LEVEL_HEADINGS)
    is_field = part_of(header.cell(0)) not in (None, *TRAIT_PARTS)
    has_levels = any(map(level_in, row.cells)) and not any(map(level_in, header.cells))
    return has_levels and bool(is_caption or is_field or level_in(row.cell(0)))


def fill(draft: Draft, line: int, part: Part, heading: str, cell: str, text: bool = False) -> None:
    """Take one cell. `text` is for a heading under which nobody has a level."""
    label, level = label_of(heading), level_in(cell)
    if is_blank(cell):
        return
    if not heading:
        draft.source.skip(line, cell)
    elif severity_of(heading):
        draft.fill(line, Label("wounds", "Wounds"), f"{heading}: {cell}")
    elif label and not (may_be_trait(label) and worded(cell)):
        draft.fill(line, label, cell)
    elif text:
        draft.add_note(heading, cell)
    elif level:
        draft.add_trait(line, part, " ".join(heading.split()).rstrip(":"), level)
    elif (found := traits_in(f"{heading}: {cell}")).is_certain and len(found.pairs) == 1:
        draft.add_traits(line, part, found)
    else:
        draft.source.skip(line, f"{heading}: {cell}")


def _is_text(heading: str, cells: list[str]) -> bool:
    """Whether these are something like home towns or purses, which are kept as notes."""
    if is_usual_trait(heading) or kind_and_name(heading)[0]:
        return False
    if any(worded(cell.partition("(")[0]) for cell in cells):
        return False
    large = any(cell.isdigit() and not level_in(cell) for cell in cells)
    return large or not any(map(level_in, cells))


def _read_rows(cast: Cast, header: Row, body: list[Row], names: int, part: Part) -> None:
    """A character to a row."""
    columns = [
        (index, heading, _is_text(heading, [row.cell(index) for row in body]))
        for index, heading in enumerate(header.cells)
        if index != names
    ]
    for row in body:
        if any(row.cells[len(header.cells) :]):
            raise cast.source.refusal(
                row.line,
                "this row has more cells than the header.",
                "Put quotation marks round any cell that holds the separator.",
            )
        name = row.cell(names)
        # Alone in its row, a name may be a footer.
        is_named = could_be_name(name) and name.istitle() and not is_title(name)
        is_footer = len(row.filled) == 1 and not is_named
        if not name or key_of(name) in _SUMS or name.startswith("#") or is_footer:
            cast.source.skip(row.line, ", ".join(row.filled))
            continue
        draft = cast.called(name, row.line)
        for index, heading, text in columns:
            fill(draft, row.line, part, heading, row.cell(index), text)


def _read_columns(cast: Cast, header: Row, body: list[Row], part: Part) -> None:
    """A character to a column."""
    drafts = [cast.called(name, header.line) if name else None for name in header.cells[1:]]
    for row in body:
        heading, *cells = row.cells
        if not any(cells) and (section := part_of(heading)) in TRAIT_PARTS:
            part = section or part
            continue
        text = _is_text(heading, cells)
        for draft, cell in zip_longest(drafts, cells):
            if draft and cell:
                fill(draft, row.line, part, heading, cell, text and part == "traits")
            elif cell:
                cast.source.skip(row.line, f"{heading}: {cell}")


def _read_long(
    cast: Cast, header: Row, body: list[Row], part: Part, owner: Callable[[], Draft]
) -> bool:
    """A trait to a row, or several side by side, each under headings like `Skill, Level`."""
    keys = [key_of(cell).rstrip(" 0123456789") for cell in header.cells]
    parts = [part_of(key) for key in keys]
    levels = [index for index, key in enumerate(keys) if key in _LEVEL_HEADINGS]
    names = [index for index, one in enumerate(parts) if one == "name"]
    traits = [i for i, key in enumerate(keys) if parts[i] in TRAIT_PARTS or key in _TRAIT_HEADINGS]
    if not traits and (len(names) > 1 or (names and (part != "traits" or cast.drafts))):
        traits = [names.pop()]
    if len(traits) == 1:  # Of `Level` and `Value`, the one with the words.
        levels = sorted(levels, key=lambda i: not any(worded(row.cell(i)) for row in body))[:1]
    if not traits or len(traits) != len(levels):
        return False
    if not any(level_in(row.cell(index)) for row in body for index in levels):
        return False
    is_worded = any(worded(row.cell(index)) for row in body for index in levels)
    if not is_worded and all(traits_in(row.cell(traits[0])).pairs for row in body):
        return False  # A list of skills, beside the character's own level.
    kinds = next((index for index, key in enumerate(keys) if key in _KIND_HEADINGS), None)
    extras = [
        index
        for index, key in enumerate(keys)
        if index not in (*traits, *levels, *names[:1], kinds)
        and key not in (*_LEVEL_HEADINGS, "cost", "points", "modifier", "mod", "bonus", "#")
    ]
    draft = None
    for row in body:
        if names and row.cell(names[0]):
            draft = cast.called(row.cell(names[0]), row.line)
        elif part_of(row.cell(traits[0])) == "name":
            draft = cast.called(row.cell(levels[0]), row.line)
            continue
        draft = draft or owner()
        kind = label_of(row.cell(kinds))
        for trait, level in zip(traits, levels, strict=True):
            name, cell = row.cell(trait), row.cell(level)
            if kind and kind.part not in TRAIT_PARTS:
                draft.fill(row.line, kind, ": ".join(filter(None, (name, cell))))
            elif name and not cell and (section := part_of(name)) in TRAIT_PARTS:
                part = section or part
            elif name and not cell:
                cast.source.skip(row.line, name)
            else:
                said = kind.part if kind else part_of(keys[trait].removesuffix(" name"))
                is_kind = said in ("attributes", "skills")
                # With the level first, as in `Good | Climbing, Swimming`, a cell is a list.
                for one in phrases_of(name) or [""] if level < trait else [name]:
                    fill(draft, row.line, said if said and is_kind else part, one, cell)
        for index in (*extras, *range(len(keys), len(row.cells))):
            if parts[index : index + 1] in (["points"], ["npc"], ["list"]):
                fill(draft, row.line, part, header.cell(index), row.cell(index))
            else:
                draft.add_note(row.cell(traits[0]), row.cell(index))
    return True

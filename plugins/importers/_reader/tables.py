"""Tables of characters, from a spreadsheet or from Markdown, whichever way round they are."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, zip_longest
from typing import NamedTuple

from .cast import Cast, Draft, Peers
from .labels import (
    TRAIT_PARTS,
    Part,
    is_blank,
    is_usual_trait,
    key_of,
    kind_and_name,
    label_of,
    part_of,
)
from .ladder import Ladder
from .names import could_be_name, is_title
from .phrases import phrases_of, traits_in
from .wounds import severity_of

MOST_COLUMNS = 1_000

_LEVEL_HEADINGS = ("level", "levels", "rank", "rating", "value", "lvl", "score", "trait level")
_KIND_HEADINGS = ("type", "kind", "category", "section", "trait type", "group")
_TRAIT_HEADINGS = ("trait name", "skill name", "attribute name", "field", "key", "property")
_CAPTIONS = ("field", "value", "key", "details", "boxes", "marks", "marked", "severity")
_SUMS = ("total", "totals", "sum", "average", "subtotal", "grand total")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def is_header(ladder: Ladder, row: Row) -> bool:
    """Whether the row heads columns of names or of traits."""
    parts = {part_of(cell) for cell in row.cells}
    named = bool(parts & {"name", *TRAIT_PARTS}) or sum(map(is_usual_trait, row.cells)) > 1
    return named and len(row.filled) > 1 and not any(map(ladder.worded, row.cells))


def is_caption(row: Row) -> bool:
    """Whether the row only says what the columns are: `Field, Value`."""
    return len(row.filled) > 1 and all(
        label_of(one) or one.lower() in _CAPTIONS for one in row.filled
    )


def read_table(cast: Cast, rows: list[Row], part: Part, owner: Callable[[], Draft]) -> bool:
    """Read a table whose first row heads it; False if it has no such shape.

    `owner` gives the character of a table that names nobody.
    """
    ladder, (header, *body) = cast.source.ladder, rows
    cast.source.limit(header.line, max(len(row.cells) for row in rows), MOST_COLUMNS, "columns")
    body = [row for row in body if not all(map(is_blank, row.cells))]
    if not body and is_header(ladder, header) and len(header.filled) > 2:
        cast.source.skip(header.line, ", ".join(header.filled))
        return True
    # A character, a trait and a level.
    shapes = {tuple(bool(ladder.worded(cell)) for cell in row.filled) for row in rows}
    if not cast.drafts and shapes == {(False, False, True)}:
        header, body = Row(0, ["name", "trait", "level"]), rows
    if (
        body
        and all(map(ladder.worded, header.cells[1:]))
        and _read_ladder(ladder, header, body, part, owner)
    ):
        return True
    if not body or any(map(ladder.level_in, header.cells)):
        return False
    if _read_long(cast, header, body, part, owner):
        return True
    corner, parts = part_of(header.cell(0)), [part_of(cell) for cell in header.cells]
    across = sum(map(_is_known, header.cells[1:]))
    down = sum(_is_known(row.cell(0)) for row in body)
    is_corner = corner in ("name", *TRAIT_PARTS) or not header.cell(0)
    # On someone's sheet, `Skill | Grade` is not about a character called Grade.
    worded = {at for row in body for at, cell in enumerate(row.cells) if ladder.worded(cell)}
    is_wide = len(header.cells) > 2 and len(worded) != 1
    is_corner = is_corner and (corner == "name" or is_wide or not cast.drafts)
    if is_corner and _names_run_across(header, corner, across, down):
        _read_columns(cast, header, body, corner if corner in TRAIT_PARTS else part)
    elif "name" in parts:
        _read_rows(cast, header, body, parts.index("name"), part)
    elif len(rows) % 2 == 0 and all(map(partial(_is_one_sheet, ladder), rows[::2], rows[1::2])):
        first = 0 if header.cell(0) and corner not in TRAIT_PARTS else 1
        part = corner if corner in ("attributes", "skills") else part
        for names, levels in zip(rows[::2], rows[1::2], strict=True):
            for heading, cell in list(zip_longest(names.cells, levels.cells, fillvalue=""))[first:]:
                owner().add_cell(levels.line, part, heading, cell)
    elif corner is None and (across > down or (part == "traits" and worded >= {1, 2})):
        if any(ladder.level_in(row.cell(0)) for row in body):
            return False
        _read_rows(cast, header, body, 0, part)
    else:
        return False
    return True


def _read_ladder(
    ladder: Ladder, header: Row, body: list[Row], part: Part, owner: Callable[[], Draft]
) -> bool:
    """A level to a column, with the traits' names under it or a tick beside each."""
    if sum(bool(ladder.worded(cell)) for cell in header.cells) < 2:
        return False
    if any(ladder.level_in(cell) for row in body for cell in row.cells):
        return False
    has_ticks = not ladder.worded(header.cell(0))
    for row in body:
        for level, cell in list(zip(header.cells, row.cells, strict=False))[has_ticks:]:
            if not is_blank(cell) and cell not in ("[ ]", "☐", "○"):
                for name in [row.cell(0)] if has_ticks else phrases_of(cell):
                    owner().add_cell(row.line, part, name, level)
    return True


def _is_known(text: str) -> bool:
    return bool(label_of(text) or is_usual_trait(text) or kind_and_name(text)[0])


def _names_run_across(header: Row, corner: Part | None, across: int, down: int) -> bool:
    if not any(header.cells[1:]) or any(key_of(cell) in _LEVEL_HEADINGS for cell in header.cells):
        return False
    # Beside `Name`, a single heading like `Ann Rook` is the name.
    is_one_name = len(header.cells) == 2 and " " in header.cells[1] and header.cells[1].istitle()
    return not across if corner in TRAIT_PARTS or is_one_name else down > across


def _is_one_sheet(ladder: Ladder, header: Row, row: Row) -> bool:
    """Whether this is a row of headings over the levels of one character."""
    if all(map(severity_of, header.filled)):
        return True
    is_caption = key_of(row.cell(0)) in ("", *_LEVEL_HEADINGS)
    is_field = part_of(header.cell(0)) not in (None, *TRAIT_PARTS)
    has_levels = any(map(ladder.level_in, row.cells)) and not any(
        map(ladder.level_in, header.cells)
    )
    return has_levels and bool(is_caption or is_field or ladder.level_in(row.cell(0)))


def _peers(ladder: Ladder, heading: str, cells: list[str]) -> Peers:
    """Whether cells hold levels in words, or something like home towns or purses."""
    if any(ladder.worded(cell.partition("(")[0]) for cell in cells):
        return "words"
    if is_usual_trait(heading) or kind_and_name(heading)[0]:
        return None
    is_large = any(cell.isdigit() and not ladder.level_in(cell) for cell in cells)
    return "text" if ladder.in_words or is_large or not any(map(ladder.level_in, cells)) else None


def _read_rows(cast: Cast, header: Row, body: list[Row], names: int, part: Part) -> None:
    """A character to a row."""
    ladder = cast.source.ladder
    columns = [
        (index, heading, _peers(ladder, heading, [row.cell(index) for row in body]))
        for index, heading in enumerate(header.cells)
        if index != names
    ]
    for row, below in pairwise([*body, Row(0, [])]):
        if any(row.cells[len(header.cells) :]):
            raise cast.source.refusal(
                row.line,
                "this row has more cells than the header.",
                "Put quotation marks round any cell that holds the separator.",
            )
        name = row.cell(names)
        # A cell alone in its row divides the rows below it from those above, or is a footer.
        is_named = could_be_name(ladder, name) and name.istitle() and not is_title(name)
        is_divider = len(row.filled) == 1 and (not is_named or len(below.filled) > 1)
        if not name or key_of(name) in _SUMS or name.startswith("#") or is_divider:
            cast.source.skip(row.line, ", ".join(row.filled))
            continue
        draft = cast.called(name, row.line)
        for index, heading, peers in columns:
            draft.add_cell(row.line, part, heading, row.cell(index), peers)


def _read_columns(cast: Cast, header: Row, body: list[Row], part: Part) -> None:
    """A character to a column."""
    drafts = [cast.called(name, header.line) if name else None for name in header.cells[1:]]
    for row in body:
        heading, *cells = row.cells
        if not any(cells) and (section := part_of(heading)) in TRAIT_PARTS:
            part = section or part
            continue
        peers = _peers(cast.source.ladder, heading, cells)
        peers = None if peers == "text" and part != "traits" else peers
        for draft, cell in zip_longest(drafts, cells):
            if draft and cell:
                draft.add_cell(row.line, part, heading, cell, peers)
            elif cell:
                cast.source.skip(row.line, f"{heading}: {cell}")


def _read_long(
    cast: Cast, header: Row, body: list[Row], part: Part, owner: Callable[[], Draft]
) -> bool:
    """A trait to a row, or several side by side, each under headings like `Skill, Level`."""
    ladder = cast.source.ladder
    keys = [key_of(cell).rstrip(" 0123456789") for cell in header.cells]
    parts = [part_of(key) for key in keys]
    levels = [index for index, key in enumerate(keys) if key in _LEVEL_HEADINGS]
    names = [index for index, one in enumerate(parts) if one == "name"]
    traits = [i for i, key in enumerate(keys) if parts[i] in TRAIT_PARTS or key in _TRAIT_HEADINGS]
    if not traits and (len(names) > 1 or (names and (part != "traits" or cast.drafts))):
        traits = [names.pop()]
    if len(traits) == 1:  # Of `Level` and `Value`, the one with the words.
        levels = sorted(levels, key=lambda i: not any(ladder.worded(row.cell(i)) for row in body))[
            :1
        ]
    if not traits or len(traits) != len(levels):
        return False
    if not any(ladder.level_in(row.cell(index)) for row in body for index in levels):
        return False
    is_worded = any(ladder.worded(row.cell(index)) for row in body for index in levels)
    if not is_worded and all(traits_in(ladder, row.cell(traits[0])).pairs for row in body):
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
                    draft.add_cell(row.line, said if said and is_kind else part, one, cell)
        for index in (*extras, *range(len(keys), len(row.cells))):
            if parts[index : index + 1] in (["points"], ["npc"], ["list"]):
                draft.add_cell(row.line, part, header.cell(index), row.cell(index))
            else:
                draft.add_note(row.cell(traits[0]), row.cell(index))
    return True

"""Reading a typed sheet from top to bottom, minding whose it is and which section is open."""

from itertools import takewhile

from ._cast import Cast, Draft
from ._labels import (
    TRAIT_PARTS,
    Label,
    Part,
    is_blank,
    is_group,
    is_usual_attribute,
    is_usual_trait,
    label_of,
    labelled,
    may_be_trait,
)
from ._levels import COST, worded
from ._lines import Line
from ._names import Lead, could_be_name, is_title, lead_of, name_and_traits, name_in
from ._phrases import Found, traits_in
from ._tables import Row, fill, is_header, read_table
from ._wounds import marks_in, severity_of

_LOOK_AHEAD = 8
_CAPTIONS = ("field", "value", "key", "details", "boxes", "marks", "marked", "severity")


class TypedSheets:
    """A section lasts until the next one; a field (`Story: ...`) only until an empty line."""

    def __init__(self, cast: Cast, lines: list[Line]) -> None:
        self._cast, self._lines, self._at = cast, lines, 0
        self._draft: Draft | None = None
        self._depth = 0
        self._lead_sign: str | None = None
        self._seen: set[Label] = set()
        self._section: Label | None = None
        self._opened = Line(0, "")
        self._field: Label | None = None
        self._shared_level: str | None = None

    def read(self) -> None:
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if line.apart or line.depth:
                self._field = None
            if line.apart and not worded(self._lines[self._at - 1].text):
                self._shared_level = None
            if line.cells is not None:
                self._table()
            elif not (self._label(line) or self._heading(line) or self._name(line)):
                self._body(line)
            self._at += 1

    def _open(self, section: Label | None, line: Line) -> None:
        self._section, self._opened = section, line
        self._field = self._shared_level = None

    def _owner(self) -> Draft:
        self._draft = self._draft or self._cast.begin("", self._lines[self._at].number)
        return self._draft

    def _begin(self, line: Line, text: str, *, guessed: bool) -> None:
        name, npc = name_in(text)
        draft = self._draft
        # A heading and a `Name:` line may both name one character, and fields may come first.
        if draft and guessed and draft.name.lower() == name.lower():
            self._depth = line.depth
            return
        if draft and (not draft.name or (draft.guessed and not guessed and not draft.traits)):
            if draft.name and draft.name.lower() not in name.lower():
                self._cast.source.skip(draft.line, draft.name)
            draft.name, draft.guessed = name, guessed
        else:
            draft = self._draft = self._cast.begin(name, line.number, guessed=guessed)
            self._depth, self._seen = 0, set()
        draft.npc = draft.npc if npc is None else npc
        self._depth, self._lead_sign = line.depth or self._depth, None
        self._open(None, line)

    @property
    def _kind(self) -> Part:
        labels = (label for label in (self._field, self._section) if label)
        return next((label.part for label in labels if label.part in TRAIT_PARTS), "traits")

    @property
    def _ahead(self) -> list[Line]:
        return self._lines[self._at + 1 : self._at + 1 + _LOOK_AHEAD]

    def _label(self, line: Line) -> bool:
        if (field := labelled(line.text)) is None:
            return False
        label, text = field
        if may_be_trait(label) and text:
            found = traits_in(line.text)
            if found.pairs and found.pairs[0].name.lower() == label.title.lower():
                return False  # `History: Good` is a skill.
        if self._shared_level and may_be_trait(label) and line.bullet and not text:
            return False
        if label.part == "npc" and could_be_name(text) and len(text) > 5:
            return False
        if label.part == "name" and text:
            name, traits = name_and_traits(text)
            self._begin(line, name, guessed=False)
            self._owner().add_traits(line.number, "traits", traits)
        elif not text or (label.part in TRAIT_PARTS and _is_budget(text)):
            self._open(label, line)
        else:
            self._field, self._shared_level = label, None
            if label.part in TRAIT_PARTS and self._section and not self._opened.depth:
                self._section = None
            self._owner().fill(line.number, label, text)
        self._seen.add(label)
        return True

    def _heading(self, line: Line) -> bool:
        if (level := worded(line.text)) and (
            line.depth or self._kind != "traits" or ":" in line.text
        ):
            if self._section and self._section.part not in TRAIT_PARTS and not line.depth:
                return False
            self._shared_level = level
            return True
        if is_title(line.text) or (is_group(line.text) and (line.depth or self._kind != "traits")):
            if line.depth and line.depth <= self._opened.depth:
                self._open(None, line)
            self._shared_level = None
            return True
        if not line.depth or (self._draft and traits_in(line.text).is_certain):
            return False
        if self._heads_character(line):
            self._begin(line, line.text, guessed=True)
        elif self._section and self._section.part in ("list", "note") and self._is_within(line):
            self._owner().add_note(self._section.title, line.text)
        else:
            self._cast.source.skip(line.number, line.text)
            self._shared_level = None
            if not self._is_within(line):
                self._open(None, line)
        return True

    def _is_within(self, line: Line) -> bool:
        return line.depth > self._opened.depth

    def _heads_character(self, line: Line) -> bool:
        draft = self._draft
        if draft is None or not draft.name or line.depth <= self._depth:
            return True
        if name_in(line.text)[0].lower() == draft.name.lower():
            return True
        if not self._depth:
            return self._starts_over() or (draft.guessed and not draft.traits)
        # Under a title, the next headings are names, unless sections are their equals.
        later = (self._lines[at] for at in range(self._at + 1, len(self._lines)))
        following = next((one for one in later if one.depth), None)
        among_sections = following and following.depth == line.depth and label_of(following.text)
        is_title_only = draft.guessed and not draft.traits and self._section is None
        return is_title_only and not among_sections

    def _starts_over(self) -> bool:
        """Whether what comes next is something that the present character already has."""
        for line in self._ahead:
            if pairs := traits_in(line.text).pairs:
                return bool(self._draft and self._draft.has(pairs[0].name))
            if field := labelled(line.text):
                return field[0] in self._seen and field[0].part != "name"
            if line.apart and could_be_name(line.text):
                break
        return False

    def _is_back_to_attributes(self, line: Line) -> bool:
        """Attributes come first, so a name between a skill and an attribute begins a sheet."""
        if not self._draft or not self._draft.traits or not self._ahead:
            return False
        pairs, last = traits_in(self._ahead[0].text).pairs, next(reversed(self._draft.traits))
        is_after_skills = line.apart or not is_usual_attribute(last)
        is_capitalised = line.text.split()[-1][0].isupper() and self._kind != "attributes"
        return (
            bool(pairs and is_usual_attribute(pairs[0].name)) and is_after_skills and is_capitalised
        )

    def _name(self, line: Line) -> bool:
        if self._section and self._section.part == "name":
            self._begin(line, line.text, guessed=False)
        elif (lead := lead_of(line.text)) and self._leads_character(line, lead):
            self._begin(line, lead.name, guessed=True)
            self._lead_sign = lead.sign
            self._owner().add_traits(line.number, "traits", traits_in(lead.rest))
        elif could_be_name(line.text) and self._is_name(line):
            self._begin(line, line.text, guessed=True)
        else:
            return False
        return True

    def _leads_character(self, line: Line, lead: Lead) -> bool:
        draft, found = self._draft, traits_in(lead.rest)
        if not could_be_name(lead.name) or len(found.rest) > len(found.pairs):
            return False
        if draft is None or not draft.name:
            return self._section is None
        is_plain = lead.sign not in ":," or ":" not in lead.rest
        if lead.sign == self._lead_sign or (self._lead_sign and line.apart and is_plain):
            return is_plain or line.apart or len(found.pairs) > 1
        if self._section or self._field or not draft.guessed:
            return is_plain and line.apart and draft.has(found.pairs[0].name)
        if lead.sign == ",":
            return False
        return len(found.pairs) > 1 and (is_plain or (line.apart and not draft.traits))

    def _is_name(self, line: Line) -> bool:
        draft, pairs = self._draft, traits_in(line.text).pairs
        below = self._ahead[0] if self._ahead else Line(0, "")
        if pairs and (len(pairs) > 1 or pairs[0].joined or line.bullet):
            return False
        if draft is None or not draft.name:
            return self._section is None and not (draft and draft.traits) and self._field is None
        if pairs:  # `Poor Tom` and `Thug 2` look like traits.
            is_odd = pairs[0].level_first or pairs[0].level.isdigit()
            return is_odd and line.apart and self._starts_over()
        if marks_in(line.text) is not None or self._shared_level:
            return False
        is_first = self._at > 0 and self._lines[self._at - 1] is self._opened and self._section
        if is_first or (line.bullet and below.indent <= line.indent):
            return False
        in_words = (self._field or self._section) and self._kind == "traits"
        if (self._starts_over() or self._is_back_to_attributes(line)) and (
            line.apart or not in_words
        ):
            return True
        if not draft.guessed or not line.apart or (self._depth and draft.traits):
            return False
        if line.ruled:
            return True
        field = labelled(below.text)
        if field and field[0].part in ("attributes", "story") and not in_words:
            return not self._depth or not below.depth
        block = [below, *takewhile(lambda one: not one.apart, self._ahead[1:])]
        has_traits = any(traits_in(one.text).pairs for one in block)
        is_close = not below.apart or not self._depth
        return has_traits and is_close and self._section is None and not field

    def _body(self, line: Line) -> None:
        found = traits_in(line.text, self._shared_level)
        above = self._lines[self._at - 1]
        if self._field and self._field.part not in TRAIT_PARTS and not self._wraps(line, found):
            self._field = None
        is_usual = not found.rest and any(is_usual_trait(pair.name) for pair in found.pairs)
        is_certain = found.is_certain or (is_usual and not line.text.endswith("."))
        if self._section and self._section.part not in TRAIT_PARTS and is_certain:
            steps_out = line.apart or line.indent < above.indent
            is_list = self._section.part in ("list", "note")
            if not is_list or (steps_out and not self._opened.depth and above is not self._opened):
                self._open(None, line)
        label = self._field or self._section
        marks = marks_in(line.text)
        if label and label.part == "story":
            joint = "\n\n" if line.apart else "\n" if line.bullet else " "
            self._owner().add_story(" ".join(line.text.split()), joint)
        elif severity_of(line.text) and self._is_blank_track():
            self._owner().add_wounds([])
        elif marks is not None and not is_blank(line.text) and not line.text.isdigit():
            self._owner().add_wounds(marks)
        elif label and label.part in ("list", "note"):
            self._note(line, above, label)
        elif label and label.part not in TRAIT_PARTS:
            self._owner().fill(line.number, label, line.text)
        elif found.pairs:
            self._traits(line, found)
        elif not is_blank(line.text):
            self._cast.source.skip(line.number, line.text)

    def _is_blank_track(self) -> bool:
        """A form lists every severity, wounded or not."""
        near = self._lines[max(0, self._at - 4) : self._at + 5]
        return len({severity_of(line.text) for line in near} - {None}) > 3

    def _wraps(self, line: Line, found: Found) -> bool:
        """Whether the line carries on the field above it."""
        if self._field is None or self._field.part not in ("story", "list", "note"):
            return False
        above = self._lines[self._at - 1]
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
        is_full = self._field.part == "story" or len(above.text) > 40 or above.text[-1] in ",;"
        return is_full and ":" not in line.text[:30]

    def _note(self, line: Line, above: Line, label: Label) -> None:
        draft = self._owner()
        is_wrapped = self._field or line.indent > above.indent or line.text[0].islower()
        is_new = line.bullet or line.apart or above is self._opened or above.text.endswith(";")
        if is_wrapped and not is_new and draft.notes:
            first, _, rest = line.text.partition(";")
            draft.notes[-1] += " " + " ".join(first.split())
            draft.fill(line.number, label, rest)
        else:
            draft.fill(line.number, label, line.text)

    def _traits(self, line: Line, found: Found) -> None:
        lead = lead_of(line.text)
        if lead and is_group(lead.name) and (len(found.pairs) > 1 or ":" not in lead.rest):
            found = traits_in(lead.rest)
        self._owner().add_traits(line.number, self._kind, found)

    def _table(self) -> None:
        rows: list[Row] = []
        for at in range(self._at, len(self._lines)):
            line = self._lines[at]
            if line.cells is None or (rows and line.apart):
                break
            rows.append(Row(line.number, line.cells))
        is_list = self._section and self._section.part in ("list", "note")
        if self._section and is_list:
            for row in rows[1:] or rows:
                self._owner().add_note(self._section.title, ", ".join(row.filled))
        elif len(rows) == 1 and is_header(rows[0]) and len(rows[0].filled) > 2:
            self._cast.source.skip(rows[0].line, ", ".join(rows[0].filled))
        elif not read_table(self._cast, rows, self._kind, self._owner):
            for row in rows:
                self._row(row, is_first=row is rows[0])
        self._at += len(rows) - 1

    def _row(self, row: Row, *, is_first: bool) -> None:
        """A row of a table with no heading that says how to read it."""
        first, *rest = row.filled or [""]
        line = Line(row.line, f"{first}: {', '.join(rest)}" if rest else first)
        is_caption = all(label_of(cell) or cell.lower() in _CAPTIONS for cell in row.filled)
        is_unmarked = severity_of(first) and not rest and len(row.cells) > 1
        if not first or is_unmarked or (is_first and rest and is_caption) or self._label(line):
            return
        if len(rest) == 1 and not worded(first) and not traits_in(first).pairs:
            fill(self._owner(), row.line, self._kind, first, rest[0])
        else:
            line.text = line.text if worded(first) and len(rest) == 1 else "\t".join(row.filled)
            self._body(line)


def _is_budget(text: str) -> bool:
    """`Skills: 30 levels` heads a section."""
    return bool(COST.fullmatch(f"({text.replace('free ', '').strip('()')})")) or (
        text.startswith("(") and text.endswith(")") and not traits_in(text[1:-1]).pairs
    )

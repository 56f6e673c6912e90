"""How far a typed sheet has been read: whose it is, and which section is open."""

from ._cast import Cast, Draft
from ._labels import (
    TRAIT_PARTS,
    Label,
    Part,
)
from ._lines import Line
from ._names import name_in

_LOOK_AHEAD = 8


class Place:
    """A section lasts until the next one; a field (`Story: ...`) only until an empty line.

    `depth` is that of the character's heading, `lead_sign` what followed a name that led its
    line, `seen` the labels of this sheet, and `shared_level` that of a heading such as `Good:`.
    """

    def __init__(self, cast: Cast, lines: list[Line]) -> None:
        self.cast, self.lines, self.at = cast, lines, 0
        self.draft: Draft | None = None
        self.depth = 0
        self.lead_sign: str | None = None
        self.seen: set[Label] = set()
        self.section: Label | None = None
        self.opened = Line(0, "")
        self.field: Label | None = None
        self.shared_level: str | None = None

    def open(self, section: Label | None, line: Line) -> None:
        self.section, self.opened = section, line
        self.field = self.shared_level = None

    def owner(self) -> Draft:
        self.draft = self.draft or self.cast.begin("", self.lines[self.at].number)
        return self.draft

    def begin(self, line: Line, text: str, *, guessed: bool) -> None:
        name, npc = name_in(text)
        draft = self.draft
        # A heading and a `Name:` line may both name one character, and fields may come first.
        if draft and guessed and draft.name.lower() == name.lower():
            self.depth = line.depth
            return
        if draft and (not draft.name or (draft.guessed and not guessed and not draft.traits)):
            if draft.name and draft.name.lower() not in name.lower():
                self.cast.source.skip(draft.line, draft.name)
            draft.name, draft.guessed = name, guessed
        else:
            draft = self.draft = self.cast.begin(name, line.number, guessed=guessed)
            self.depth, self.seen = 0, set()
        draft.npc = draft.npc if npc is None else npc
        self.depth, self.lead_sign = line.depth or self.depth, None
        self.open(None, line)

    @property
    def kind(self) -> Part:
        labels = (label for label in (self.field, self.section) if label)
        return next((label.part for label in labels if label.part in TRAIT_PARTS), "traits")

    @property
    def ahead(self) -> list[Line]:
        return self.lines[self.at + 1 : self.at + 1 + _LOOK_AHEAD]

"""One line of the journal."""

from typing import Literal

from msgspec import Struct

Tone = Literal["plain", "heading", "roll", "harm", "good", "aside"]


class Line(Struct, frozen=True):
    """A line of plain text, and its tone for a display that can show one.

    A roll also has `cells` to set in columns: who, trait, dice, modifiers and performance.
    """

    text: str
    tone: Tone = "plain"
    cells: tuple[str, ...] = ()

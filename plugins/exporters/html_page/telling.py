"""An entry as the page tells it: the journal's lines, with each roll's dice kept as dice."""

from msgspec import Struct

from fudgelog.core import View
from fudgelog.events import Entry, Rolled
from fudgelog.projections import Line

_FUDGE_FACES = {1: ("plus", "+"), 0: ("blank", ""), -1: ("minus", "−")}


class Roll(Struct, frozen=True):
    """`faces` has each die's name and what is painted on it; none if only a total was typed."""

    name: str
    event: Rolled
    faces: tuple[tuple[str, str], ...]


class Told(Struct, frozen=True):
    """`number` is where the entry was first written, which is how notes refer to it."""

    number: int
    secret: bool
    lines: tuple[Line | Roll, ...]


def roll_of(view: View, event: Rolled) -> Roll:
    dice = event.dice
    # A plugin's dice may have pips, and then a 1 is not a plus.
    fudge = _FUDGE_FACES.keys() >= set(dice.faces) and sum(dice.faces) == dice.total
    faces = tuple(_FUDGE_FACES[face] if fudge else (str(face), str(face)) for face in dice.faces)
    return Roll(view.name(event.who) if event.who else "Dice", event, faces)


def tell(view: View, entry: Entry) -> Told:
    rolls = entry.of(Rolled)
    # The dice are shown with their detail, so the line that repeats it can go.
    details = {Line(roll.dice.detail, "aside") for roll in rolls}
    lines = (
        roll_of(view, rolls.pop(0)) if line.tone == "roll" else line
        for line in view.tell(entry)
        if line not in details
    )
    return Told(entry.origin, view.is_secret(entry), tuple(lines))

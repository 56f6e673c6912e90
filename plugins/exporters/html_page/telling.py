"""An entry as a page tells it: the journal's lines, with each roll's dice kept as dice."""

from msgspec import Struct

from fudgelog.core import View
from fudgelog.events import Dice, Entry, Rolled, level_word
from fudgelog.projections import Line

_FUDGE_FACES = {1: ("plus", "+"), 0: ("blank", ""), -1: ("minus", "−")}


class Roll(Struct, frozen=True):
    """A roll, with the words for its trait's level and for its performance."""

    name: str
    event: Rolled
    level: str
    result: str


class Said(Struct, frozen=True):
    """A line of the journal. `hidden` is set if players see the entry but not this line."""

    text: str
    tone: str
    roll: Roll | None = None
    hidden: bool = False


class Told(Struct, frozen=True):
    """`number` is where the entry was first written, which is how notes refer to it.

    `hidden` says why players see none of it, if that is so.
    """

    number: int
    lines: tuple[Said, ...]
    hidden: str = ""
    remarks: tuple[str, ...] = ()


def faces_of(dice: Dice) -> tuple[tuple[str, str], ...]:
    """Each die's name and what is painted on it; none if only a total was typed."""
    # A plugin's dice may have pips, and then a 1 is not a plus.
    fudge = _FUDGE_FACES.keys() >= set(dice.faces) and sum(dice.faces) == dice.total
    return tuple(_FUDGE_FACES[face] if fudge else (str(face), str(face)) for face in dice.faces)


def roll_of(view: View, event: Rolled) -> Roll:
    name = view.name(event.who) if event.who else "Dice"
    level = level_word(event.trait.level) if event.trait else ""
    return Roll(name, event, level, level_word(event.performance))


def tell(view: View, entry: Entry) -> Told:
    rolls = entry.of(Rolled)
    # The dice are shown with their detail, so the line that repeats it can go.
    details = {Line(roll.dice.detail, "aside") for roll in rolls}
    lines = tuple(
        Said(
            line.text,
            line.tone,
            roll_of(view, rolls.pop(0)) if line.tone == "roll" and rolls else None,
        )
        for line in view.tell(entry)
        if line not in details
    )
    return Told(entry.origin, lines, "secret" * view.is_secret(entry))

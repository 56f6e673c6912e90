"""Everyone's sheet as it stands, those who have left the story too."""

from msgspec import Struct

from fudgelog.core import Overview, Standing, View
from fudgelog.projections import Character, mark_words

from .tracks import Track, track


class Card(Struct, frozen=True):
    """`standing` is None for the retired, who have no next roll for anything to bear on."""

    character: Character
    standing: Standing | None
    track: Track
    marks: list[str]


def sheets(view: View, overview: Overview) -> dict[str, list[Card]]:
    """The cards under each heading that has any."""
    state, standings = view.state(), {one.id: one for one in overview.characters}
    others = "Met along the way" if view.players else "The Narrator's cast"
    groups: dict[str, list[Card]] = {"The party": [], others: [], "Gone from the story": []}
    for one in [*state.characters.values(), *state.retired()]:
        heading = "Gone from the story" if one.retired else others if one.npc else "The party"
        boxes = track((mark.box, mark.stun) for mark in one.marks)
        marks = [mark_words(mark) for mark in one.marks]
        groups[heading].append(Card(one, standings.get(one.id), boxes, marks))
    return {heading: cards for heading, cards in groups.items() if cards}

"""Gifts that change wounds. One is given with `edit NAME --gift "Pain Tolerance"`."""

from collections.abc import Iterator

from msgspec import Struct

from fudgelog.core import Projection, Table
from fudgelog.core.commands import Edit
from fudgelog.events import (
    CharacterAdded,
    CharacterCopied,
    CharacterEdited,
    Event,
    PluginEvent,
    RuleChanged,
    name_key,
)
from fudgelog.projections import Character, listed

from .switches import is_on

# What each does to the wound track when it is gained, and when it is lost.
TRACKS = {
    "Pain Tolerance": (
        {"penalties": {"hurt": 0, "very-hurt": -1}},
        {"penalties": {"hurt": -1, "very-hurt": -2}},
    ),
    "Sturdy": ({"boxes": {"hurt": 2}}, {"boxes": {"hurt": 1}}),
}


def has_gift(character: Character, gift: str, table: Table) -> bool:
    """A sheet may say more after its name: `Sturdy (a smith's build)`."""
    names = (name_key(line.partition("(")[0]) for line in character.gifts)
    return is_on(table, "wound-gifts") and name_key(gift) in names


def keep_tracks_in_step(event: Event, table: Table) -> Iterator[Event]:
    if isinstance(event, RuleChanged) and event.key == "wound-gifts":
        cast = list(table.state.characters)
    else:
        cast = [event.who] if isinstance(event, CharacterAdded | CharacterEdited) else []
    for character in table.characters(cast):
        had = table.projection(Applied).to.get(character.id, [])
        has = [gift for gift in TRACKS if has_gift(character, gift, table)]
        if has != had:
            yield GiftsApplied(character.id, has)
        for gift, (gained, lost) in TRACKS.items():
            if (gift in has) != (gift in had):
                yield from table.decide(Edit(character.id, **(gained if gift in has else lost)))


class GiftsApplied(PluginEvent, frozen=True):
    secrecy = "sheet"

    who: str
    gifts: list[str]

    def describe(self) -> str:
        return f"{self.who}'s wounds now go by {listed(self.gifts) or 'no gift'}"


class Applied(Struct):
    """So that only a gift gained or lost touches a track, which the Narrator may also have set."""

    to: dict[str, list[str]] = {}


APPLIED = Projection(
    Applied,
    {
        GiftsApplied: lambda applied, event: Applied(applied.to | {event.who: event.gifts}),
        CharacterCopied: lambda applied, event: Applied(
            applied.to | {event.who: applied.to.get(event.model, [])}
        ),
    },
    lambda applied, who: [],
)

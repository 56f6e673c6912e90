"""The character sheets at the end of the Markdown journal."""

from collections.abc import Iterator, Mapping

from fudgelog.core import Standing, View
from fudgelog.projections import (
    condition_words,
    item_words,
    severity_word,
    thing_words,
    track_words,
)

from ._markdown_text import block, inline


def sheets(view: View) -> Iterator[str]:
    overview = view.overview()
    gone = [character.id for character in view.state().retired()]
    groups = {
        "The party": [one for one in overview.characters if not one.npc],
        "Non-player characters": [one for one in overview.characters if one.npc],
        "Gone from the story": list(view.overview(gone).characters) if gone else [],
    }
    for title, group in groups.items():
        if group:
            yield f"## {title}"
        for one in group:
            yield f"### {inline(one.name)}"
            yield "\n".join(
                f"- **{label}:** {block(text, '  ')}"
                for label, text in _facts(view, one, overview.points_in_play)
                if text.strip()
            )
    for reason in overview.unavailable:
        yield f"Left off the sheets: {inline(reason)}"


def _facts(view: View, one: Standing, points_in_play: bool) -> Iterator[tuple[str, str]]:
    states = {
        "dead": one.dead,
        "retired": one.retired and not one.dead,
        "dying": one.dying and not one.dead,
        "helpless": one.helpless and not one.retired,
    }
    yield "Status", ", ".join(state for state, holds in states.items() if holds)
    yield "Attributes", _levels(view, one.attributes)
    yield "Skills", _levels(view, one.skills)
    yield "Gifts", "; ".join(one.gifts)
    yield "Faults", "; ".join(one.faults)
    yield "Side", "" if one.side in ("party", "foes") else one.side
    if points_in_play and (one.fudge_points or not one.npc):
        yield "Fudge Points", str(one.fudge_points)
    wounds = ", ".join(severity_word(box.level) + " stun" * box.stun for box in one.wounds)
    if wounds or not one.track.hidden:
        yield "Wounds", (wounds or "none") + (f" ({one.penalty} to rolls)" if one.penalty else "")
    yield "Wound track", "" if one.track.hidden else track_words(one.track)
    yield "Conditions", ", ".join(map(condition_words, one.conditions))
    yield "In hand", ", ".join(item_words(item) for item in one.items if item.name == one.weapon)
    yield "Gear", ", ".join(item_words(item) for item in one.items if item.name != one.weapon)
    yield "Carrying", "; ".join(map(thing_words, one.things))
    yield "Dropped", ", ".join(map(item_words, one.dropped))
    yield from (("Also", line) for line in one.extras)
    yield from (("Note", note) for note in one.notes)
    yield "Story", one.story
    yield "For the Narrator alone", one.narrator_note


def _levels(view: View, traits: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {view.level_word(level)}" for name, level in traits.items())

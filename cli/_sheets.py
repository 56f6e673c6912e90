"""Character sheets and wound tracks on the screen."""

from collections.abc import Iterable, Iterator, Mapping

from fudgelog.core import Overview, Standing
from fudgelog.events import SEVERITIES, Track, level_word
from fudgelog.projections import (
    call_words,
    condition_words,
    counted,
    item_words,
    listed,
    severity_word,
    thing_words,
    track_words,
)

from ._terminal import columns, paint, safe, screen_width, wrapped

_BOX_TITLES = ("Scratch", "Hurt", "V.Hurt", "Incap.", "N.Death")


def sheets_text(overview: Overview, *, named: bool) -> Iterator[str]:
    yield from () if named else heading_text(overview)
    for number, character in enumerate(overview.characters):
        yield from [""] if number or not named else []
        yield from _sheet_text(character, overview)
    yield from templates_text(overview)


def templates_text(overview: Overview) -> Iterator[str]:
    if templates := listed((one.name for one in overview.templates), most=12):
        yield from (
            paint(part, "aside") for part in wrapped(f"Templates: {templates}", screen_width())
        )


def heading_text(overview: Overview) -> Iterator[str]:
    parts = [overview.title]
    if overview.episode:
        parts.append(f"episode {overview.episode} {overview.episode_title}".strip())
    if fight := overview.fight:
        parts.append(f"fight {fight.number} {fight.moment}")
    return (paint(part, "heading") for part in wrapped(", ".join(parts), screen_width()))


def track_table(characters: Iterable[Standing], indent: str = "") -> Iterator[str]:
    rows = [(one.name, *boxes_of(one).values(), condition_of(one)) for one in characters]
    drawn = [any(row[at] for row in rows) for at in range(1, len(_BOX_TITLES) + 1)]
    heads = (title * shown for title, shown in zip(_BOX_TITLES, drawn, strict=True))
    titles, *tracks = columns([("", *heads, ""), *rows])
    yield from [indent + paint(titles, "aside")] if any(drawn) else []
    yield from (indent + track for track in tracks)


def condition_of(character: Standing) -> str:
    """The worst that can be said of them in a word."""
    if character.retired:
        return "dead" if character.dead else "retired"
    if character.helpless:
        return "dying" if character.dying else "helpless"
    return str(character.penalty or "")


def boxes_of(character: Standing) -> Mapping[str, str]:
    """The boxes of each severity, with X for a wound and S for a stun: `[X][S][ ]`."""
    signs = dict.fromkeys(SEVERITIES, "")
    for wound in character.wounds:
        signs[wound.level] += "S" if wound.stun else "X"
    track = character.track
    drawn = {box: "" if track.hidden else signs[box].ljust(track.room(box)) for box in signs}
    return {severity_word(box): "".join(f"[{sign}]" for sign in drawn[box]) for box in drawn}


def _sheet_text(character: Standing, overview: Overview) -> Iterator[str]:
    facts = ["template" if character.template else "NPC"] if character.npc else []
    if overview.points_in_play and (character.fudge_points or not character.npc):
        facts.append(counted(character.fudge_points, "Fudge Point"))
    if condition := condition_of(character):
        facts.append(condition if condition.isalpha() else f"wound penalty {condition}")
    yield paint(safe(character.name), "heading") + (f"  ({', '.join(facts)})" if facts else "")
    if boxes := [f"{box} {signs}" for box, signs in boxes_of(character).items() if signs]:
        yield "  " + "  ".join(boxes)
    for label, text in _sheet_rows(character, overview.ladder):
        if text:
            yield from wrapped(f"  {label:<11}{text}", screen_width(), 13)


def _sheet_rows(character: Standing, ladder: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    for label, levels in (("Attributes", character.attributes), ("Skills", character.skills)):
        yield (
            label,
            ", ".join(f"{name} {level_word(level, ladder)}" for name, level in levels.items()),
        )
    yield "Gifts", "; ".join(character.gifts)
    yield "Faults", "; ".join(character.faults)
    if character.side != ("foes" if character.npc else "party"):
        yield "Side", character.side
    for item in character.items:
        if item.name == character.weapon:
            skill = f", with {item.skill}" if item.skill not in ("", item.name) else ""
            yield "In hand", item_words(item) + skill
    yield "Gear", ", ".join(item_words(i) for i in character.items if i.name != character.weapon)
    yield "Things", "; ".join(map(thing_words, character.things))
    yield "Dropped", ", ".join(map(item_words, character.dropped))
    yield "Penalties", track_words(Track(penalties=character.track.penalties))
    yield "Modifiers", ", ".join(map(condition_words, character.conditions))
    for wound in character.wounds:
        box = severity_word(wound.level)
        if wound.rounds:
            yield "Stunned", f"{box}, for {counted(wound.rounds, 'more round')}"
        if wound.promise:
            yield "Treated", f"{box} heals {counted(wound.promise, 'level')} at the next rest"
    yield from (("To roll", call_words(call, ladder)) for call in character.calls)
    yield "Next round", character.next_round or ""
    yield from (("Also", line) for line in character.extras)
    yield "Story", character.story
    yield from (("Note", note) for note in character.notes)
    yield "Secret", character.narrator_note

"""How one state differs from another, in words."""

from collections.abc import Iterator, Mapping

from fudgelog.events import level_word
from fudgelog.events.internal import CORE_PREFIX

from .._sheet import Character
from .._state import State, retired_of
from .values import (
    Lexicon,
    call_words,
    condition_words,
    declaration_words,
    fight_moment,
    item_words,
    mark_words,
    thing_words,
    track_words,
)


def differences(before: State, after: State, name: Lexicon) -> list[str]:
    lines = list(_changed("", _story_facts(before, name), _story_facts(after, name)))
    earlier, later = _everyone(before, but_for=after), _everyone(after, but_for=before)
    for who in earlier | later:
        old, new = earlier.get(who), later.get(who)
        if old == new and old and old.retired:
            continue
        if old and new:
            lines += _changed(f"{new.name}, ", _facts(old, before, name), _facts(new, after, name))
        elif only := old or new:
            lines.append(
                f"{only.name}: {'in the cast → absent' if old else 'absent → in the cast'}"
            )
    return lines


def _everyone(state: State, but_for: State) -> dict[str, Character]:
    return state.characters | {one.id: one for one in retired_of(state).all(retired_of(but_for))}


def _changed(subject: str, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[str]:
    for fact in dict.fromkeys([*old, *new]):
        was, now = old.get(fact) or "none", new.get(fact) or "none"
        if was != now:
            yield f"{subject}{fact}: {was} → {now}"


def _story_facts(state: State, name: Lexicon) -> dict[str, str]:
    fight = state.fight
    return {
        "Episode": f"{state.episode} {state.episode_title}".strip(),
        "Fight": f"fight {fight.number} {fight_moment(fight.round)}" if fight else "",
        "Fighters": ", ".join(map(name, fight.fighters)) if fight else "",
        **{
            f"House rule {key.removeprefix(CORE_PREFIX)}": value
            for key, value in state.rules.items()
        },
    }


def _facts(character: Character, state: State, name: Lexicon) -> dict[str, str]:
    fight, who = state.fight, character.id
    declaration = fight.declarations.get(who) if fight else None
    return {
        "name": character.name,
        "played by": "the Narrator" if character.npc else "a player",
        "side": character.side,
        "template": "yes" if character.template else "",
        "fate": "dead" if character.dead else "retired" if character.retired else "in play",
        "wounds": ", ".join(map(mark_words, character.marks)),
        "wound track": track_words(character.track) or "as usual",
        "Fudge Points": str(character.points),
        "in hand": character.weapon.name if character.weapon else "",
        "gear": ", ".join(sorted(map(item_words, character.items + character.dropped))),
        "things": ", ".join(map(thing_words, character.things)),
        "called to roll": "; ".join(call_words(one, name.ladder) for one in character.calls),
        "modifiers": ", ".join(map(condition_words, character.conditions)),
        "declaration": declaration_words(declaration, name) if declaration else "",
        "next round": fight.unready.get(who, "") if fight else "",
        "aiming at": name(fight.aims[who]) if fight and who in fight.aims else "",
        "Story": character.story,
        "gifts": ", ".join(character.gifts),
        "faults": ", ".join(character.faults),
        "Narrator's note": character.narrator_note,
        "notes": "; ".join(character.notes),
        **{
            f"{trait.kind} {trait.name}": level_word(trait.level, name.ladder)
            for trait in character.traits
        },
    }

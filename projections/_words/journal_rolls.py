"""The journal's lines for rolls, and for the calls for them."""

from collections.abc import Iterator

from fudgelog import events as e
from fudgelog.events import Entry, level_word
from fudgelog.events.internal import degree_word

from .line import Line
from .values import (
    Lexicon,
    call_words,
    dice_words,
    listed,
    modifier_words,
    score_words,
    signed,
    trait_words,
)


def tell_roll(event: e.Event, entry: Entry, name: Lexicon, detail: bool) -> Iterator[Line]:
    match event:
        case e.Rolled():
            group = _group_check(entry) if event.purpose == "action" else []
            if group and event is group[0]:
                yield _group_heading(group, name)
            yield _roll_line(event, entry, name, with_verdict=bool(group))
            if event.dice.detail:
                yield Line(event.dice.detail, "aside")
            if detail:
                yield Line(_arithmetic(event, entry), "aside")
            if event.difficulty and event.purpose != "contest" and not group:
                verdict = "Success" if event.success else "Failure"
                words = f"{verdict} against {score_words(event.difficulty, name.ladder)}"
                yield Line(words, "good" if event.success else "harm")
        case e.RollCalled():
            alike = [one for one in entry.of(e.RollCalled) if one.call == event.call]
            if event is alike[0]:
                names = listed(name(one.who) for one in alike)
                yield Line(
                    f"The Narrator calls on {names} to roll {call_words(event.call, name.ladder)}"
                )
        case e.CallClosed(answered=False):
            yield Line(f"{name(event.who)} need no longer roll {event.trait}", "aside")
        case e.TraitLent():
            yield Line(f"{name(event.who)} acts with {name(event.lender)}'s {event.trait}", "aside")
        case e.ContestDecided(winner=str(winner)):
            yield Line(
                f"{name(winner)} wins by {event.degree} ({degree_word(event.degree, name.ladder)})"
            )
        case e.ContestDecided(standoff=True):
            yield Line("A standoff: nobody wins")
        case e.ContestDecided():
            needed = next(roll.difficulty for roll in entry.of(e.Rolled) if roll.difficulty)
            yield Line(f"Nobody wins: neither reaches {score_words(needed, name.ladder)}")


def _group_check(entry: Entry) -> list[e.Rolled]:
    """The entry's rolls, if there are several against one difficulty."""
    rolls = [roll for roll in entry.of(e.Rolled) if roll.purpose == "action"]
    alike = len(rolls) > 1 and all(roll.difficulty == rolls[0].difficulty for roll in rolls)
    return rolls if alike and rolls[0].difficulty else []


def _group_heading(rolls: list[e.Rolled], name: Lexicon) -> Line:
    against = (
        f" against {score_words(rolls[0].difficulty, name.ladder)}" if rolls[0].difficulty else ""
    )
    successes = sum(bool(roll.success) for roll in rolls)
    verb = "succeeds" if successes == 1 else "succeed"
    return Line(f"{successes} of {len(rolls)} {verb}{against}", "good" if successes else "harm")


def _roll_line(roll: e.Rolled, entry: Entry, name: Lexicon, *, with_verdict: bool) -> Line:
    who = name(roll.who) if roll.who else next((one.name for one in entry.of(e.WalkedOn)), "Dice")
    trait = trait_words(roll.trait, name.ladder) if roll.trait else f"{roll.dice.count}dF"
    dice = dice_words(roll.dice) + (" typed" if roll.dice.typed else "")
    result = level_word(roll.performance, name.ladder)
    if roll.trait is None and roll.purpose != "dice":
        trait, result = roll.purpose, signed(roll.performance)
    elif roll.trait is None:
        result = f"{signed(roll.performance)} ({result})"
    elif roll.purpose == "initiative":
        trait = f"initiative on {trait}"
    if with_verdict:
        result += ", success" if roll.success else ", failure"
    modifiers = modifier_words(roll.modifiers)
    text = f"{who}: {trait} {dice}{', ' if modifiers else ''}{modifiers} = {result}"
    return Line(text, "roll", (who, trait, dice, modifiers, result))


def _arithmetic(roll: e.Rolled, entry: Entry) -> str:
    parts = [f"{roll.trait.name} {signed(roll.trait.level)}"] if roll.trait else []
    parts.append(f"dice {signed(roll.dice.total)}")
    parts += (modifier_words([modifier]) for modifier in roll.modifiers)
    how = "typed in" if roll.dice.typed else "rolled by the engine"
    when = "" if roll.dice.entry == entry.seq else f" at #{roll.dice.entry}"
    return f"{', '.join(parts)} = {signed(roll.performance)}; {roll.dice.source} {how}{when}"

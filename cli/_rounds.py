"""A round that is too tall for the screen, told in a row for each fighter."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from fudgelog.core import Outcome, View
from fudgelog.events import AttackResolved, Entry, Rolled, level_word
from fudgelog.projections import Line, listed, signed

from ._terminal import columns, paint, screen_width, table, wrapped

_PLURALS = {"has": "have", "is": "are", "attacks": "attack", "dodges": "dodge"}
_SHIFTS = re.compile(r"(?<=\d) \([^()]*\)(?=: )")
_DISPENSABLE = re.compile("^Against |^From now on | has nothing declared: ")
_FACES = {1: "+", 0: "0", -1: "-"}


def short_round(outcome: Outcome, view: View, *, terse: bool) -> Iterator[str]:
    """Each roll has what came of it beside it. The rest is gathered into paragraphs."""
    heading, *lines = outcome.lines
    if terse:
        heading, lines = _tersely(heading, lines, outcome.entry)
    rolls = outcome.entry.of(Rolled)
    names = [view.name(roll.who) if roll.who else "" for roll in rolls]
    everyone = sorted(view.choices("name"), key=len, reverse=True)
    deeds: dict[str, list[Line]] = {name: [] for name in names}
    remarks = []
    for line in (line for line in lines if not line.cells):
        who = next((name for name in everyone if line.text.startswith(f"{name} ")), "")
        said = line.text.removeprefix(f"{who} ") if who else line.text
        if who in deeds and line.tone != "aside":
            deeds[who].append(Line(said, line.tone))
        else:
            remarks.append((who, said))
    rows, tones = [], []
    for name, roll in zip(names, rolls, strict=True):
        done = deeds.pop(name, [])
        rows.append((f"  {name}", *_sum(roll, view), "; ".join(line.text for line in done)))
        tones.append("harm" if any(line.tone == "harm" for line in done) else "plain")
    more = paint(f"  (`log {outcome.seq}` has it in full)", "aside")
    yield paint(columns([[heading.text]])[0], "heading") + more
    for parts in table(rows, tones):
        yield from parts
    for paragraph in (_gathered(_reasons(names, rolls)), _gathered(remarks)):
        if paragraph:
            yield from (paint(one, "aside") for one in wrapped(f"  {paragraph}", screen_width(), 4))


def _tersely(heading: Line, lines: list[Line], entry: Entry) -> tuple[Line, list[Line]]:
    """The commonest range is named once, and neither shifts nor what `show` has are told."""
    ranges = Counter(attack.range for attack in entry.of(AttackResolved) if attack.shot)
    usual = f", at {ranges.most_common(1)[0][0]} range" if ranges else ""
    kept = [
        Line(_SHIFTS.sub("", line.text).removesuffix(usual), line.tone, line.cells)
        for line in lines
        if line.tone != "aside" or not _DISPENSABLE.search(line.text)
    ]
    return Line(heading.text + (usual and f", shots{usual[1:]} unless named")), kept


def _sum(roll: Rolled, view: View) -> tuple[str, str, str, str]:
    faces = "".join(_FACES.get(face, "?") for face in roll.dice.faces or ())
    modifier = sum(one.amount for one in roll.modifiers)
    return (
        level_word(roll.trait.level, view.ladder) if roll.trait else roll.purpose,
        faces or signed(roll.dice.total),
        signed(modifier) if modifier else "",
        level_word(roll.performance, view.ladder) if roll.trait else signed(roll.performance),
    )


def _reasons(names: Sequence[str], rolls: Sequence[Rolled]) -> Iterator[tuple[str, str]]:
    for name, roll in zip(names, rolls, strict=True):
        reasons = [f"{one.reason} {signed(one.amount)}" for one in roll.modifiers]
        reasons += [f"{roll.trait.name} unlisted"] if roll.trait and roll.trait.unlisted else []
        if reasons:
            yield name, f"({', '.join(reasons)})"


def _gathered(remarks: Iterable[tuple[str, str]]) -> str:
    """What is said of several is said once."""
    subjects: dict[str, list[str]] = {}
    for who, said in remarks:
        subjects.setdefault(said, []).append(who)
    sentences = []
    for said, names in subjects.items():
        who = listed(dict.fromkeys(filter(None, names)))
        if len(set(names)) > 1 and who:
            verb, space, rest = said.partition(" ")
            said = _PLURALS.get(verb, verb) + space + rest
        sentences.append(f"{who} {said}".strip())
    return "; ".join(sentences)

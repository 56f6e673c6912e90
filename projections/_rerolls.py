"""Rolls that were undone and then rolled again, or amended."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from msgspec import Struct

from fudgelog import events as e
from fudgelog.events import Entry, Rolled

REACH = 200
"""A roll made more than so many entries after an undo is no longer taken for a second try."""


class Reroll(Struct, frozen=True):
    """`first` was made in the entry `undone`, and `second` in the entry `again`."""

    undone: int
    first: Rolled
    again: int
    second: Rolled


def find_rerolls(entries: Iterable[Entry], look_up: Callable[[int], Entry]) -> Iterator[Reroll]:
    """Fold entries in the order of their writing."""
    waiting: list[tuple[int, Entry, Rolled]] = []
    for entry in entries:
        for event in entry.events:
            match event:
                case e.Undone():
                    for undone in (look_up(seq) for step in event.steps for seq in step):
                        waiting += ((entry.seq, undone, roll) for roll in undone.of(Rolled))
                    waiting.sort(key=lambda item: item[1].seq)
                case e.Redone():
                    back = {seq for step in event.steps for seq in step}
                    waiting = [item for item in waiting if item[1].seq not in back]
                case e.Switched():
                    waiting = []
                case Rolled() if waiting and not entry.is_copy:
                    waiting = [item for item in waiting if entry.seq - item[0] <= REACH]
                    if match := next((item for item in waiting if _alike(item[2], event)), None):
                        waiting.remove(match)
                        yield Reroll(match[1].origin, match[2], entry.seq, event)


def amended_rolls(entry: Entry, look_up: Callable[[int], Entry]) -> Iterator[Reroll]:
    """The rolls whose dice or modifiers an amendment changed."""
    for revised in entry.of(e.Revised):
        struck = revised.replaced[0] in revised.dropped
        if revised.how == "amend" and not (entry.is_copy or struck):
            before, after = look_up(revised.replaced[0]), look_up(revised.copies[0])
            for first, second in product(before.of(Rolled), after.of(Rolled)):
                if _alike(first, second) and first != second:
                    yield Reroll(before.seq, first, after.seq, second)


def _alike(first: Rolled, second: Rolled) -> bool:
    """In a round the trait may differ, since a fighter can declare anew before it is rerolled."""
    traits = {roll.trait.name if roll.trait else None for roll in (first, second)}
    same_task = len(traits) == 1 or first.purpose == "combat"
    return (first.who, first.purpose) == (second.who, second.purpose) and same_task

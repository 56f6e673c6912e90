"""The dice that count when an entry is decided again."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from fudgelog.events import Dice, Entry

from .._store.log import Log
from .._table.dice import ThrowKey, throws_in

Queues = Mapping[str, Iterable[str]]
"""Typed dice, by the id of whoever they are for."""


def thrown_for(log: Log, entry: Entry, last: int, spare: Queues) -> Mapping[ThrowKey, Dice]:
    """The entry's own dice, and then those of its other versions up to the entry `last`."""
    return ChainMap(throws_in(entry.events), _OtherThrows(log, entry, last, spare))  # type: ignore[arg-type]


class _OtherThrows(Mapping[ThrowKey, Dice]):
    """Dice thrown for any other version of an entry count, so undoing a boost is no reroll.

    They are read only once a throw is missed, since each boost of a roll adds a version.
    """

    def __init__(self, log: Log, entry: Entry, last: int, spare: Queues) -> None:
        self._log, self._origin, self._last, self._spare = log, entry.origin, last, spare

    @cached_property
    def _throws(self) -> dict[ThrowKey, Dice]:
        throws: dict[ThrowKey, Dice] = {}
        for seq in self._log.versions(self._origin, self._last):
            throws |= throws_in(self._log.entry(seq).events)
        return {key: dice for key, dice in throws.items() if key[0] not in self._spare}

    def __getitem__(self, key: ThrowKey) -> Dice:
        return self._throws[key]

    def __iter__(self) -> Iterator[ThrowKey]:
        return iter(self._throws)

    def __len__(self) -> int:
        return len(self._throws)

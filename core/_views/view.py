"""A campaign at one moment of its log, for reading."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import msgspec

from fudgelog.events import Entry, to_json
from fudgelog.projections import Character, Line, State
from fudgelog.projections._summary import summarize

from .._errors import Conflict
from .._history.ledger import find_branch, heads
from .._log.chain import receipt_for
from .._log.log import PAGE, Log, require_seq
from .._log.snapshots import CORE, Snapshots
from .._rules.house_rules import HouseRule
from .names import Names
from .overview import Overview, overview_of
from .players import Players
from .telling import tell

if TYPE_CHECKING:
    from .._engine import Engine
    from .._log.audit import Progress
    from .fights import FightRecord
    from .search import Explanation
    from .statistics import Statistics


class View:
    """What `Campaign.view` returns. It does not change when more is written, and holds no lock."""

    def __init__(self, engine: "Engine", players: bool, progress: "Progress | None") -> None:
        self._engine, self._rollbacks = engine, engine.rollbacks
        self._tip, self._ledger = engine.tip, engine.ledger
        self._rulebook, self._state = engine.rulebook(), engine.state().copy()
        self._progress = progress
        self._names = Names(engine.log, self._state)
        self._players = (
            Players(engine.log, engine.snapshots, self._names, self._ledger.revealed)
            if players
            else None
        )

    @property
    def seq(self) -> int:
        return self._tip.seq

    @property
    def title(self) -> str:
        return self._ledger.title

    @property
    def branch(self) -> str:
        return self._tip.branch

    @property
    def players(self) -> bool:
        return self._players is not None

    @property
    def receipt(self) -> str:
        return receipt_for(self._tip.seq, self._tip.hash)

    def branches(self) -> dict[str, int]:
        """Each branch, and the latest entry of its story."""
        return heads(self._ledger, self._tip)

    def house_rules(self) -> list[tuple[HouseRule, str]]:
        """Each house rule in play, with its value."""
        rules = self._rulebook.house_rules.values()
        return [(rule, self._state.rules.get(rule.key, rule.default)) for rule in rules]

    def item_kinds(self) -> list[str]:
        """What `equip --kind` can be."""
        return list(self._rulebook.item_kinds)

    def name(self, who: str) -> str:
        """The name that the character with this id has now."""
        return self._names(who) if self._players is None or self._players.knows(who) else "someone"

    def state(self, at: int | None = None) -> State:
        """The state now, or as it was just after the entry `at` was written."""
        return self._state_at(self._head_at(at))

    def overview(self, names: Iterable[str] = (), *, at: int | None = None) -> Overview:
        """What `fudge show` shows: the fight, and everyone's sheet or just those named."""
        return overview_of(self, tuple(names), at)

    def entry(self, seq: int) -> Entry:
        return self._seen(self._log.entry(require_seq(seq, self._tip)))

    def entries(self, since: int = 0) -> Iterator[Entry]:
        """Every entry after `since` in the order of writing, undone and withheld ones too."""
        return map(self._seen, self._tracked(self._log.entries(max(since, 0) + 1, self.seq)))

    def story(self) -> Iterator[Entry]:
        """The entries of the story as it stands, less those of which nothing may be seen."""
        return self._public(self._tracked(self._log.story(self._tip.head)))

    def in_story(self, seq: int) -> bool:
        at = bisect_right(self._runs, seq, key=lambda run: run[0]) - 1
        return at >= 0 and seq <= self._runs[at][1]

    def is_secret(self, entry: Entry) -> bool:
        """Whether it was made in secret and has not been revealed."""
        return entry.secret and entry.origin not in self._ledger.revealed

    def tell(self, entry: Entry, *, detail: bool = False) -> list[Line]:
        """An entry as lines of story. With `detail`, with all its arithmetic."""
        return tell(entry, self.name, self.entry, detail=detail)

    def as_json(self, entry: Entry) -> dict[str, Any]:
        """An entry as `fudge log --json` gives it."""
        fields: dict[str, Any] = msgspec.to_builtins(entry)
        text = [line.text for line in self.tell(entry)]
        return (
            fields | summarize(entry, self.name) | {"secret": self.is_secret(entry), "text": text}
        )

    def search(
        self,
        *,
        character: str | None = None,
        type: str | None = None,
        episode: int | None = None,
        grep: str | None = None,
        since: int = 0,
        all: bool = False,
        last: int | None = None,
    ) -> Iterator[Entry]:
        """The story's entries that match every filter given, or only the `last` so many.

        `type` is a command's or an event's. With `all`, the whole log is searched.
        """
        from .search import search

        return search(self, character, type, episode, grep, since, all, last)

    def explain(self, seq: int) -> "Explanation":
        """An entry with its other versions, its undone attempts and the notes about it."""
        from .search import explain

        return explain(self, seq)

    def fights(self, number: int | None = None) -> "Iterator[FightRecord]":
        """Each fight of the story round by round, or just the one with this number."""
        from .fights import fights

        return fights(self, number)

    def statistics(self) -> "Statistics":
        from .statistics import statistics

        return statistics(self)

    def diff(self, first: str | int, second: str | int) -> list[str]:
        """How the state differs between two branches, or two entries."""
        from fudgelog.projections._differences import differences

        before, after = (self._state_at(self._head_of(point)) for point in (first, second))

        def name(who: str) -> str:
            character = after.character(who) or before.character(who)
            return character.name if character else self.name(who)

        return differences(before, after, name)

    def export_lines(self) -> Iterator[str]:
        """The lines of a JSONL export. Whatever is withheld still verifies, by its digest."""
        from .._log import archive, schema

        state = self.state()
        cast = {one.id: one.name for one in [*state.characters.values(), *state.retired()]}
        yield to_json(
            archive.HeaderRecord(schema.FORMAT, self.players, self.seq, self.receipt, cast)
        )
        for row in self._log.rows(1, self.seq):
            withheld = self.players and self._seen(self._log.decode(row)).withheld
            yield archive.entry_line(row, withheld=withheld)
            self._report(row.seq)

    def _require_not_rolled_back(self) -> None:
        """A view made inside a transaction must not read what took its entries' place."""
        if self._rollbacks != self._engine.rollbacks:
            if self._engine.log.hash_of(self._tip.seq) != self._tip.hash:
                raise Conflict(
                    "This view is of a transaction that was rolled back.", "Make another."
                )
            self._rollbacks = self._engine.rollbacks

    @property
    def _log(self) -> Log:
        self._require_not_rolled_back()
        return self._engine.log

    @property
    def _snapshots(self) -> Snapshots:
        self._require_not_rolled_back()
        return self._engine.snapshots

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        return list(self._log.runs_back(self._tip.head))[::-1]

    def _head_at(self, at: int | None) -> int:
        return self._tip.head if at is None else self._log.entry(require_seq(at, self._tip)).head

    def _head_of(self, point: str | int) -> int:
        branches = self.branches()
        if isinstance(point, str) and (point in branches or not point.lstrip("#").isdecimal()):
            return branches[find_branch(branches, point)]
        return self._head_at(int(str(point).lstrip("#")[:30]))

    def _state_at(self, head: int) -> State:
        current = head == self._tip.head
        state = self._state.copy() if current else self._snapshots.replay(CORE, head)[0]
        return self._players.state(state) if self._players else state

    def _seen(self, entry: Entry) -> Entry:
        return self._players.entry(entry) if self._players else entry

    def _seen_character(self, character: Character) -> Character:
        return self._players.character(character) if self._players else character

    def _public(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return (entry for entry in map(self._seen, entries) if entry.events or not entry.withheld)

    def _tracked(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            yield entry
            self._report(entry.seq)

    def _report(self, seq: int) -> None:
        if self._progress and seq % PAGE == 0:
            self._progress(seq, self.seq)

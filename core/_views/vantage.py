"""A campaign at one moment of its log, as one audience may see it. All reading starts here."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property

from fudgelog.events import Entry
from fudgelog.events.internal import Ladder
from fudgelog.projections import Character, Line, State
from fudgelog.projections.internal import Lexicon, ladder_of, tell

from .._base.errors import Conflict
from .._base.progress import Progress
from .._engine.campaign_entries import find_branch, heads
from .._engine.engine import Engine
from .._engine.game import Game
from .._engine.names import Names
from .._store.log import PAGE, Log, require_seq
from .._store.snapshots import CORE, Snapshots
from .extent import Extent
from .players import Players


class Vantage:
    """What stands behind a `View`. `log`, `snapshots` and `true_state` have passed no filter."""

    def __init__(self, engine: Engine, players: bool, progress: Progress | None) -> None:
        self.tip, self.facts, self.installed = engine.tip, engine.facts, engine.installed
        self.rulebook, self.true_state = engine.rulebook(), engine.state().copy()
        self.players = players
        self.extent: Extent | None = None
        self._engine, self._rollbacks, self._progress = engine, engine.rollbacks, progress
        self._names = Names(engine.log, self.true_state)
        self._filter = self._players_filter() if players else None

    def _players_filter(self) -> Players:
        return Players(self.log, self.snapshots, self._names, self.facts.revealed)

    def as_players(self) -> "Vantage":
        other = copy(self)
        other.players, other._filter = True, self._filter or self._players_filter()
        return other

    def limited_to(self, extent: Extent) -> "Vantage":
        other = copy(self)
        other.extent = extent
        return other

    @property
    def ladder(self) -> Ladder:
        return ladder_of(self.true_state)

    def name(self, who: str) -> str:
        return self._names(who) if self._filter is None or self._filter.knows(who) else "someone"

    def state(self, at: int | None = None) -> State:
        return self.state_at(self.head_at(at))

    def game(self) -> Game:
        """One to try commands on, which knows no more than this audience does."""
        real = Game.at(self.tip.head, self.snapshots, self.rulebook)
        return Game(self.rulebook, self.state(), real.plugin_states)

    def entry(self, seq: int) -> Entry:
        return self.seen(self.log.entry(require_seq(seq, self.tip)))

    def entries(self, since: int = 0) -> Iterator[Entry]:
        entries = self.tracked(self.log.entries(max(since, 0) + 1, self.tip.seq))
        return self._within(map(self.seen, entries))

    def story(self) -> Iterator[Entry]:
        return self.public(self.tracked(self.log.story(self.tip.head)))

    def in_story(self, seq: int) -> bool:
        at = bisect_right(self._runs, seq, key=lambda run: run[0]) - 1
        return at >= 0 and seq <= self._runs[at][1]

    def is_secret(self, entry: Entry) -> bool:
        return entry.secret and entry.origin not in self.facts.revealed

    def tell(self, entry: Entry, *, detail: bool = False) -> list[Line]:
        return tell(entry, Lexicon(self.name, self.ladder), self.entry, detail=detail)

    def _require_not_rolled_back(self) -> None:
        """A view made inside a transaction must not read what took its entries' place."""
        if self._rollbacks != self._engine.rollbacks:
            if self._engine.log.hash_of(self.tip.seq) != self.tip.hash:
                raise Conflict(
                    "This view is of a transaction that was rolled back.", "Make another."
                )
            self._rollbacks = self._engine.rollbacks

    @property
    def log(self) -> Log:
        self._require_not_rolled_back()
        return self._engine.log

    @property
    def snapshots(self) -> Snapshots:
        self._require_not_rolled_back()
        return self._engine.snapshots

    @cached_property
    def _runs(self) -> list[tuple[int, int]]:
        return list(self.log.runs_back(self.tip.head))[::-1]

    def head_at(self, at: int | None) -> int:
        if at is None:
            return self.extent.head if self.extent else self.tip.head
        return self.log.entry(require_seq(at, self.tip)).head

    def head_of(self, point: str | int) -> int:
        branches = heads(self.facts, self.tip)
        if isinstance(point, str) and (point in branches or not point.lstrip("#").isdecimal()):
            return branches[find_branch(branches, point)]
        return self.head_at(int(str(point).lstrip("#")[:30]))

    def state_at(self, head: int) -> State:
        current = head == self.tip.head
        state = self.true_state.copy() if current else self.snapshots.replay(CORE, head)[0]
        return self._filter.state(state) if self._filter else state

    def seen(self, entry: Entry) -> Entry:
        return self._filter.entry(entry) if self._filter else entry

    def seen_character(self, character: Character) -> Character:
        return self._filter.character(character) if self._filter else character

    def public(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        seen = self._within(map(self.seen, entries))
        return (entry for entry in seen if entry.events or not entry.withheld)

    def _within(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        return filter(self.extent.holds, entries) if self.extent else entries

    def tracked(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        for entry in entries:
            yield entry
            self.report(entry.seq)

    def report(self, seq: int) -> None:
        if self._progress and seq % PAGE == 0:
            self._progress(seq, self.tip.seq)

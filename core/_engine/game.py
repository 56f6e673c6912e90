"""A game in play: the rulebook, core's state and the state of each plugin."""

import copy
from random import Random
from typing import Any

from msgspec import Struct

from fudgelog.events import Event
from fudgelog.projections import State, apply_events

from .._plugins.rulebook import Rulebook
from .._store.snapshots import CORE, Snapshots, snapshot_interval
from .._table.clerk import Clerk
from .._table.dice import Cup
from .._table.table import Table


class Game(Struct):
    """`lag` is how many entries have been folded since a snapshot."""

    rulebook: Rulebook
    state: State
    plugin_states: dict[str, Any]
    lag: int = 0

    @classmethod
    def at(cls, head: int, snapshots: Snapshots, rulebook: Rulebook) -> "Game":
        state, lag = snapshots.replay(CORE, head)
        plugin_states = {}
        for name, projector in rulebook.projectors.items():
            plugin_states[name], behind = snapshots.replay(projector, head)
            lag = max(lag, behind)
        return cls(rulebook, state, plugin_states, lag)

    def apply(self, event: Event) -> None:
        apply_events(self.state, (event,))
        for name, projector in self.rulebook.projectors.items():
            self.plugin_states[name] = projector.fold(self.plugin_states[name], [event])

    def copy(self) -> "Game":
        plugin_states = copy.deepcopy(self.plugin_states) if self.plugin_states else {}
        return Game(self.rulebook, self.state.copy(), plugin_states, self.lag)

    def table(self) -> Table:
        """A table at which to read what the rules would do. Whatever happens at it is lost."""
        return Table(Clerk(self.copy(), Cup(0, Random(0)), 0))

    def save_if_due(self, head: int, snapshots: Snapshots) -> None:
        if self.lag >= snapshot_interval(self.state):
            snapshots.save(CORE, head, self.state)
            for name, projector in self.rulebook.projectors.items():
                snapshots.save(projector, head, self.plugin_states[name])
            self.lag = 0

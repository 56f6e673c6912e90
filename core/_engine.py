"""The engine behind a `Campaign`: what it holds in memory, and planning and writing with it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from fudgelog.events import CampaignCreated, Entry, Revised
from fudgelog.projections import State
from fudgelog.projections._differences import differences
from fudgelog.projections._ledger import MAIN, Ledger, fold_ledger

from . import commands as c
from ._command import Command
from ._dice import Ask
from ._errors import Conflict, Refusal
from ._fields import command_json
from ._history import ledger as campaign_plans
from ._history import moves
from ._history.draft import Draft
from ._history.play import as_stored, plan_play
from ._log.connection import Connection
from ._log.log import Log, Tip
from ._log.rows import GENESIS
from ._log.snapshots import CORE, Snapshots
from ._plugins.installed import ENGINE_VERSION, installed_plugins
from ._plugins.rulebook import Rulebook
from ._resolve import resolved
from ._views.names import Names
from ._world import World
from .commands._history import New

_NOWHERE = Tip(0, GENESIS, 0, MAIN)


class Engine:
    """Everything in memory here is a cache of the log at `tip`, and `forget` drops it."""

    def __init__(self, connection: Connection, plugins: Mapping[str, object], seed: int | None):
        self.log = Log(connection)
        self.snapshots = Snapshots(self.log)
        self.installed = installed_plugins(plugins)
        self.rollbacks = 0
        self._seed = seed
        self._rulebook: tuple[dict[str, bool], Rulebook] | None = None
        self.forget()

    def forget(self) -> None:
        self.tip, self.ledger = _NOWHERE, Ledger()
        self._state: State | None = None
        self._world: World | None = None

    def catch_up(self) -> Tip:
        """Take in whatever other processes have written."""
        if (tip := self.log.tip()) != self.tip:
            self.forget()
            self.ledger = fold_ledger(Ledger(), self.log.ledger_events(tip.seq))
            self.tip = tip
        return tip

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with self.log.connection.transaction():
                yield
        except BaseException:
            self.forget()
            self.rollbacks += 1
            raise

    def rulebook(self) -> Rulebook:
        if self._rulebook is None or self._rulebook[0] != self.ledger.plugins:
            self._rulebook = (self.ledger.plugins, Rulebook(self.installed, self.ledger.plugins))
        return self._rulebook[1]

    def state(self) -> State:
        """Core's state at the head, which needs no plugin."""
        if self._world:
            return self._world.state
        self._state = self._state or self.snapshots.replay(CORE, self.tip.head)[0]
        return self._state

    def world(self) -> World:
        """The world to play in, which needs every enabled plugin."""
        if self._world is None:
            self._world = World.at(self.tip.head, self.snapshots, self.rulebook().require_sound())
        return self._world

    def begin(self, command: New) -> None:
        """Write the first entry, which undo can't take back."""
        bundled = tuple(name for name, one in self.installed.items() if one.role == "rules")
        rulebook = Rulebook(self.installed, dict.fromkeys(bundled, True)).require_sound()
        events = [rulebook.change_rule(key, value) for key, value in command.rules.items()]
        draft = Draft(_NOWHERE, 0, MAIN, self._seed)
        draft.add(
            "start", command_json(command), [CampaignCreated(command.title, bundled), *events]
        )
        self.write(draft, None)

    def plan(self, command: Command, ask: Ask | None, *, in_place: bool) -> Draft:
        """Decide a checked command. `in_place` spends the cached world, so a write must follow."""
        if command._adjustments:
            raise Refusal("Only a boost or an amendment can adjust a roll.", "Use `mod`.")
        draft = Draft(self.tip, self.tip.head, self.tip.branch, self._seed)
        match command:
            case c.Undo():
                moves.plan_undo(draft, self.log, command)
            case c.Redo():
                moves.plan_redo(draft, self.log, command)
            case c.Branch():
                campaign_plans.plan_branch(draft, self.log, self.ledger, command)
            case c.Switch():
                campaign_plans.plan_switch(draft, self.ledger, command)
            case c.Reveal():
                campaign_plans.plan_reveal(draft, self.log, self.ledger, command)
            case c.EnablePlugin() | c.DisablePlugin():
                campaign_plans.plan_plugin(draft, self.ledger, self.installed, command)
            case c.Boost() | c.Amend():
                self._plan_revision(draft, command)
            case _:
                world = self.world() if in_place else self.world().copy()
                plan_play(draft, world, as_stored(command, world.state, self.log), ask)
        return draft

    def _plan_revision(self, draft: Draft, command: c.Boost | c.Amend) -> None:
        from ._history import corrections

        world = self.world()
        context = (draft, self.log, world.rulebook, Names(self.log, world.state))
        if isinstance(command, c.Boost):
            corrections.plan_boost(*context, resolved(command, world.state))
            return
        amend = corrections.amendment_as_stored(command, world.state, self.log)
        if amend.branch is not None:
            campaign_plans.plan_branch(draft, self.log, self.ledger, c.Branch(amend.branch))
        corrections.plan_amend(*context, amend)

    def write(self, draft: Draft, key: str | None) -> None:
        """Call this inside a transaction."""
        meta: dict[str, Any] = {"engine": ENGINE_VERSION}
        if draft.world and draft.world.rulebook.versions:
            meta["plugins"] = draft.world.rulebook.versions
        rows = draft.rows(meta, key)
        for row in rows:
            self.log.append(row)
        if draft.world:
            draft.world.save_if_due(draft.head, self.snapshots)
        for entry in draft.entries:
            if entry.kind in ("start", "campaign"):
                self.ledger = fold_ledger(self.ledger, entry.events)
        self.tip = Tip(rows[-1].seq, rows[-1].hash, draft.head, draft.branch)
        self._state, self._world = None, draft.world

    def already_written(self, command: Command, key: str) -> Entry | None:
        """The entry that holds this idempotency key, provided that it is for this command."""
        if (seq := self.log.seq_of_key(key)) is None:
            return None
        entry = self.log.entry(seq)
        try:
            same = command_json(self._as_stored_at(command, entry.prior or 0)) == entry.command
        except Refusal:
            same = False
        if not same:
            raise Conflict(
                f"The key '{key}' was used for another command, #{seq}.", "Use a new one."
            )
        return entry

    def as_written(self, entry: Entry) -> Draft:
        """The draft of the command that ended with this entry, for telling it again."""
        draft = Draft(self.tip, entry.head, entry.branch, None, [entry])
        for revised in entry.of(Revised):
            from ._history.revision import retelling

            before, after = (
                self.snapshots.replay(CORE, at or 0)[0] for at in (entry.prior, entry.seq)
            )
            name = Names(self.log, after)
            draft.entries[:0] = [changed := self.log.entry(revised.copies[0])]
            draft.retold = retelling(self.log.entry(revised.replaced[0]), changed, name)
            draft.changes = differences(before, after, name)
        return draft

    def _as_stored_at(self, command: Command, head: int) -> Command:
        from ._history.corrections import amendment_as_stored

        state = self.snapshots.replay(CORE, head)[0]
        if isinstance(command, c.Amend):
            return amendment_as_stored(command, state, self.log)
        return as_stored(command, state, self.log)

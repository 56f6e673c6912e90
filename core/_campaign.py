"""A campaign: the way in for programs and for the command line alike."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec.structs import replace

from fudgelog.events import Action
from fudgelog.events._codec import tag_of

from . import _limits
from ._command import Command
from ._dice import Ask, Cup
from ._engine import Engine
from ._errors import Conflict, Refusal
from ._files import application_id, new_file
from ._history.draft import Draft
from ._history.ledger import heads
from ._log import audit, schema
from ._log.audit import Progress
from ._log.chain import Verified, receipt_for
from ._log.connection import Connection
from ._log.snapshots import CORE
from ._outcome import Outcome, Preview, outcome_of
from ._plugins import exchange, listing
from ._plugins.listing import PluginInfo
from ._plugins.offers import Exporter, Reading
from ._resolve import checked
from ._rules.cast import clean_name
from ._rules.declarations import line_up
from ._table import Table
from ._views.names import Names
from ._views.view import View
from .commands._history import New

if TYPE_CHECKING:
    from ._odds.odds import Odds

PathArgument = str | PathLike[str]


class Campaign:
    """One campaign file. Use an instance from one thread; any number may share the file.

    `seed` makes the dice repeatable. `plugins` are plugin objects, by name, that count as
    installed. `logger` is a structlog logger for diagnostics.
    """

    def __init__(
        self,
        path: PathArgument,
        *,
        seed: int | None = None,
        plugins: Mapping[str, object] | None = None,
        logger: Any = None,
    ) -> None:
        """Open a campaign that exists."""
        self._attach(Connection.open(Path(path)), seed, plugins, logger)

    def _attach(
        self,
        connection: Connection,
        seed: int | None,
        plugins: Mapping[str, object] | None,
        logger: Any,
    ) -> None:
        self._connection = connection
        self._engine = Engine(connection, plugins or {}, seed)
        self._logger = logger and logger.bind(campaign=str(connection.path))

    @classmethod
    def create(
        cls,
        path: PathArgument | None,
        *,
        title: str | None = None,
        rules: Mapping[str, str] | None = None,
        why: str = "",
        seed: int | None = None,
        plugins: Mapping[str, object] | None = None,
        logger: Any = None,
    ) -> Self:
        """Make a new campaign, never over a file that exists. With no path it lives in memory."""
        stem = Path(path or "campaign").stem.encode(errors="replace").decode()
        title = stem[: _limits.NAME] if title is None else clean_name(title, "title")
        beginning = checked(New(title, dict(rules or {}), why=why))

        def begin(connection: Connection) -> Connection:
            with connection.transaction():
                schema.create(connection.db)
                Engine(connection, {}, seed).begin(beginning)
            return connection

        campaign = cls.__new__(cls)
        if path is None:
            campaign._attach(begin(Connection(None)), seed, plugins, logger)
        else:
            with new_file(Path(path)) as draft, closing(Connection(draft)) as connection:
                begin(connection)
            campaign._attach(Connection.open(Path(path)), seed, plugins, logger)
        return campaign

    @classmethod
    def restore(
        cls, export: PathArgument, path: PathArgument, *, progress: Progress | None = None
    ) -> Self:
        """Make a new campaign from a JSONL export. It has the same receipt as the original."""
        from ._log.archive import restore_export

        restore_export(Path(export), Path(path), progress)
        return cls(path)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path | None:
        return self._connection.path

    @property
    def seq(self) -> int:
        """The number of the log's last entry, whoever wrote it."""
        return self._engine.log.tip().seq

    def execute(
        self, command: Command, *, expect_seq: int | None = None, key: str | None = None
    ) -> Outcome:
        """Decide a command and write it, whole or not at all.

        With `expect_seq`, raise `Conflict` unless that is still the last entry. A command that
        is sent again with the same `key` is not repeated, and gives its first outcome.
        """
        command, engine = checked(command), self._engine
        with engine.transaction():
            tip = engine.catch_up()
            if key is not None and (entry := engine.already_written(command, _checked_key(key))):
                return replace(self._outcome(engine.as_written(entry)), repeated=True)
            if expect_seq is not None and expect_seq != tip.seq:
                raise _moved_on(expect_seq, tip.seq)
            draft = engine.plan(command, None, in_place=True)
            outcome = self._outcome(draft)
            engine.write(draft, key)
        return self._logged(outcome)

    def preview(self, command: Command, *, ask: Ask | None = None) -> Preview:
        """Decide a command without writing it or holding a lock.

        `ask` is called for each throw that was not typed, as it is needed.
        """
        self._engine.catch_up()
        draft = self._engine.plan(checked(command), ask, in_place=False)
        return Preview(self._outcome(draft), draft)

    def commit(self, preview: Preview, *, key: str | None = None) -> Outcome:
        """Write a preview, or raise `Conflict` if anything has been written since it was made."""
        engine, draft = self._engine, preview._draft
        with engine.transaction():
            if key is not None and (seq := engine.log.seq_of_key(_checked_key(key))):
                if engine.log.entry(seq) == preview.outcome.entry:
                    return replace(preview.outcome, repeated=True)
                raise Conflict(f"The key '{key}' was used for #{seq}.", "Use a new one.")
            if (tip := engine.catch_up()) != draft.base:
                raise _moved_on(draft.base.seq, tip.seq)
            engine.write(replace(draft, world=draft.world and draft.world.copy()), key)
        return self._logged(preview.outcome)

    @contextmanager
    def transaction(self) -> Iterator[Self]:
        """Write all the commands executed inside, or none. Other writers wait meanwhile."""
        with self._engine.transaction():
            yield self

    def _outcome(self, draft: Draft) -> Outcome:
        log = self._engine.log
        state = draft.world.state if draft.world else self._engine.state()
        return outcome_of(draft, Names(log, state), log.entry)

    def _logged(self, outcome: Outcome) -> Outcome:
        if self._logger:
            bound = self._logger.bind(command=outcome.entry.command["type"], seq=outcome.seq)
            bound.info("entry written", branch=outcome.entry.branch, events=len(outcome.events))
            for event in outcome.events:
                bound.debug("event", type=tag_of(type(event)))
        return outcome

    def commands(self) -> dict[str, type[Command]]:
        """The commands in play, by the `type` that they have in JSON."""
        self._engine.catch_up()
        return dict(self._engine.rulebook().commands)

    def read_command(self, data: str | bytes | Mapping[str, Any]) -> Command:
        """The command in a JSON object such as `{"type": "roll", "who": "Zoë", ...}`."""
        try:
            fields = data if isinstance(data, Mapping) else msgspec.json.decode(data, type=dict)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refusal(f"That is not a JSON object: {error}.") from error
        self._engine.catch_up()
        rulebook = self._engine.rulebook()
        if not isinstance(name := fields.get("type"), str) or name not in rulebook.commands:
            rulebook.require_sound()
        return rulebook.read_command(fields)

    def view(self, *, players: bool = False, progress: Progress | None = None) -> View:
        """The campaign as it is now, for reading. With `players`, only what they may see."""
        self._engine.catch_up()
        return View(self._engine, players, progress)

    def next_round(self) -> tuple[Action, ...]:
        """What each fighter would do if the round were rolled now, assumed actions included."""
        self._engine.catch_up()
        table = Table(self._engine.world().copy(), Cup(0, Random(0)), 0)
        return tuple(fighter.as_action() for fighter in line_up(table).fighters.values())

    def odds(self, *, seed: int | None = None, progress: Progress | None = None) -> "Odds":
        """Chances as things stand. Working them out writes nothing."""
        from ._odds.odds import Odds

        tip = self._engine.catch_up()
        return Odds(self._engine.world().copy(), tip.seq + 1, seed, progress)

    def plugins(self) -> list[PluginInfo]:
        """Each plugin that is installed, or that the campaign plays with."""
        self._engine.catch_up()
        return listing.list_plugins(self._engine.installed, self._engine.ledger.plugins)

    def check_plugins(self) -> None:
        """Raise `PluginFault` if one that the campaign plays with is missing or won't load."""
        self._engine.catch_up()
        self._engine.rulebook().require_sound()

    def read_sheets(self, path: PathArgument) -> Reading:
        """Read a file of character sheets, for the `Import` command."""
        self._engine.catch_up()
        return exchange.read_sheets(self._engine.installed, self._engine.ledger.plugins, Path(path))

    def exporters(self) -> list[Exporter]:
        """The formats that `export` can write."""
        self._engine.catch_up()
        return exchange.all_exporters(self._engine.installed, self._engine.ledger.plugins)

    def exporter(self, name: str) -> Exporter:
        """The format of this name, or a refusal that lists those there are."""
        self._engine.catch_up()
        return exchange.find_exporter(self._engine.installed, self._engine.ledger.plugins, name)

    def export(
        self,
        format: str,
        path: PathArgument,
        *,
        players: bool = False,
        progress: Progress | None = None,
    ) -> None:
        """Write an export. It replaces an earlier one whole, and never a campaign."""
        view = self.view(players=players, progress=progress)
        exchange.write_export(self.exporter(format), view, Path(path))

    def receipt(self) -> str:
        """A short token with which `verify` can later prove that this past is still there."""
        tip = self._engine.log.tip()
        return receipt_for(tip.seq, tip.hash)

    def verify(self, receipt: str | None = None, *, progress: Progress | None = None) -> Verified:
        """Check the chain, the events and the caches. Raises `DamagedLog` at the first fault."""
        engine = self._engine
        chain = audit.verify_chain(engine.log, receipt, progress)
        engine.catch_up()
        return audit.verify_caches(
            engine.log, [CORE, *engine.rulebook().projectors.values()], chain
        )

    def rebuild(self, *, progress: Progress | None = None) -> Verified:
        """Make every cache anew from the log, which must itself be sound."""
        engine = self._engine
        verified = audit.verify_chain(engine.log, None, progress)
        with engine.transaction():
            schema.reset_caches(self._connection.db)
            engine.forget()
            tip = engine.catch_up()
            for head in heads(engine.ledger, tip).values():
                engine.snapshots.refill([CORE, *engine.rulebook().projectors.values()], head)
        return verified

    def backup(
        self, path: PathArgument, *, last_good: bool = False, progress: Progress | None = None
    ) -> int:
        """Copy the campaign to a new file, and return the `seq` of the copy's last entry.

        A damaged log raises `DamagedLog`, unless `last_good` asks for what comes before the damage.
        """
        if last_good:
            return audit.salvage(self._engine.log, Path(path), progress)
        audit.verify_chain(self._engine.log, None, progress)
        self._connection.copy_to(Path(path))
        with type(self)(path) as copy:
            return copy.seq


def verify_file(
    path: PathArgument, receipt: str | None = None, *, progress: Progress | None = None
) -> Verified:
    """Verify a campaign or a JSONL export, whichever the file is."""
    from ._log.archive import verify_export

    if application_id(Path(path)) is None:
        return verify_export(Path(path), receipt, progress)
    with Campaign(path) as campaign:
        return campaign.verify(receipt, progress=progress)


def _checked_key(key: str) -> str:
    if not (isinstance(key, str) and 0 < len(key) <= 2 * _limits.NAME and key.isprintable()):
        raise Refusal(f"An idempotency key is 1 to {2 * _limits.NAME} printable characters.")
    return key


def _moved_on(expected: int, found: int) -> Conflict:
    return Conflict(
        f"The log was expected to end at #{expected}, but it ends at #{found}.",
        "Nothing was written. Look at what has happened, and try again.",
    )

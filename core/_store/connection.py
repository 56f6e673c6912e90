"""The connection to a campaign file. This is the one place that owns transactions."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from .._base.errors import DamagedLog, FudgeError, Refusal
from .._base.files import file_errors, is_campaign, new_file
from . import schema

WAIT_SECONDS = 30
# SQLite waits for a lock in steps this long, and between them Ctrl-C gets through.
_STEP_SECONDS = 0.25


class Connection:
    """An SQLite database whose errors are ours, and whose writers queue up."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._depth = 0
        target = f"{path.resolve().as_uri()}?mode=rw" if path else ":memory:"
        with self.errors():
            raw = sqlite3.connect(target, timeout=_STEP_SECONDS, uri=True)
        # Someone's broken sqlite-utils plugin must not keep a campaign shut.
        self.db = Database(raw, execute_plugins=False, recursive_triggers=False)
        # The journal stays a rollback journal: a copy of an open WAL file silently lacks rows.
        self._unwritable: FudgeError | None = None
        try:
            self.query("PRAGMA synchronous = FULL")
        except DamagedLog as damage:
            # SQLite reads what is left of a file that was cut short only in this mode.
            self._unwritable = damage
            self.query("PRAGMA writable_schema = ON")

    @classmethod
    def open(cls, path: Path) -> "Connection":
        """Open an existing campaign, bringing an older format up to date."""
        with file_errors("open", path):
            if not path.exists():
                raise Refusal(
                    f"There is no campaign file {path}.", "Make a new one.", code="no-campaign"
                )
        if not is_campaign(path):
            raise Refusal(f"{path} is not a fudgelog campaign.", code="not-a-campaign")
        connection = cls(path)
        try:
            connection._bring_up_to_date(path)
        except BaseException:
            connection.close()
            raise
        return connection

    def _bring_up_to_date(self, path: Path) -> None:
        found = self._format()
        if found > schema.FORMAT:
            raise Refusal(
                f"{path} has format {found}, and this fudgelog reads up to {schema.FORMAT}.",
                "Upgrade fudgelog. The file has not been touched.",
                code="newer-format",
            )
        if found == schema.FORMAT:
            return
        if found not in schema.MIGRATIONS:
            raise DamagedLog(f"{path} claims format {found}, which never existed.")
        self.copy_to(path.with_name(f"{path.name}.format-{found}-{time.time_ns()}.bak"))
        with self.transaction():
            schema.migrate(self.db, self._format())

    def _format(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def close(self) -> None:
        self.db.close()
        self._unwritable = Refusal("The campaign has been closed.", code="file-error")

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run one statement to its end, so that no lock outlives the call."""
        deadline = None
        while True:
            try:
                return self.db.execute(sql, parameters).fetchall()
            except UnicodeError as error:
                raise damaged(f"{self.path} is damaged: its schema is not text.") from error
            except sqlite3.Error as error:
                deadline = deadline or time.monotonic() + WAIT_SECONDS
                if _code(error) != "BUSY" or time.monotonic() > deadline:
                    raise self._explain(error) from error

    @property
    def in_transaction(self) -> bool:
        return self._depth > 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Write all or nothing. An inner transaction can fail and leave the outer one whole."""
        if self._unwritable:
            raise self._unwritable
        raw, nested = self.db.conn, self.in_transaction
        if nested and not raw.in_transaction:
            raise Refusal(
                "An earlier error rolled this transaction back.",
                "Start it again.",
                code="file-error",
            )
        self._depth += 1
        try:
            # A deferred BEGIN would let two writers read the same head.
            self.query("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
            yield
            self.query("RELEASE inner" if nested else "COMMIT")
        except BaseException as error:
            if raw.in_transaction and nested:
                raw.execute("ROLLBACK TO inner")
                raw.execute("RELEASE inner")
            elif raw.in_transaction:
                raw.rollback()
            if isinstance(error, sqlite3.Error):
                raise self._explain(error) from error
            raise
        finally:
            self._depth -= 1

    def copy_to(self, path: Path) -> None:
        """Make a consistent copy, whatever other processes are writing."""
        if self.in_transaction:
            raise Refusal(
                "A campaign can't be copied in the middle of a transaction.", code="file-error"
            )
        deadline = time.monotonic() + WAIT_SECONDS

        def watch(status: int, remaining: int, total: int) -> None:
            if status == sqlite3.SQLITE_BUSY and time.monotonic() > deadline:
                raise _locked(self.path)

        with new_file(path) as draft, self.errors(path), closing(sqlite3.connect(draft)) as copy:
            self.db.conn.backup(copy, progress=watch)

    @contextmanager
    def errors(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._explain(error, path) from error

    def _explain(self, error: sqlite3.Error, path: Path | None = None) -> FudgeError:
        name = path or self.path
        match _code(error):
            case "BUSY" | "LOCKED":
                return _locked(name)
            case "READONLY" | "CANTOPEN" | "PERM":
                return Refusal(
                    f"Can't write to {name}: it or its folder is read-only, or it has moved.",
                    "Nothing was written. Make both writable, or play on a copy.",
                    code="read-only",
                )
            case "FULL" | "IOERR":
                return Refusal(
                    f"Can't use {name}: the disk is full or failing ({error}).",
                    "Nothing was written. Free some space and try again.",
                    code="disk-full",
                )
        if isinstance(error, sqlite3.ProgrammingError):
            return Refusal(f"Can't use {name}: {error}", code="file-error")
        return damaged(f"{name} is damaged: {error}.")


def _locked(path: Path | None) -> Refusal:
    return Refusal(
        f"Another program has kept {path} locked for {WAIT_SECONDS} seconds.",
        "Let it finish and try again.",
        code="locked",
    )


def damaged(message: str) -> DamagedLog:
    return DamagedLog(
        message, "Verifying it names the last good entry and how to save it.", code="unreadable"
    )


def _code(error: sqlite3.Error) -> str:
    """`BUSY` for `SQLITE_BUSY_RECOVERY`."""
    return str(getattr(error, "sqlite_errorname", "_")).split("_")[1]

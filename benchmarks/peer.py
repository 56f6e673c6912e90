"""The same events in the `eventsourcing` package, on SQLite, with a fold that only counts."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

_EXTRA = 3


class Story(Aggregate):
    def __init__(self) -> None:
        self.events = 0

    @event("Happened")
    def record(self, data: dict[str, Any]) -> None:
        self.events += 1


class Peer:
    def __init__(self, path: Path, *, wal: bool = True, cached: bool = False) -> None:
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        settings["AGGREGATE_CACHE_MAXSIZE"] = "1" if cached else ""
        self._application: Any = Application(env=settings)
        with self._application.factory.datastore.get_connection(commit=False) as connection:
            raw = connection._sqlite_conn
            wanted = "wal" if wal else "delete"
            assert raw.execute(f"PRAGMA journal_mode = {wanted}").fetchone()[0] == wanted
            raw.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        self._story = Story()
        self._application.save(self._story)

    def is_durable(self) -> bool:
        """Whether its pool still hands out the connection that was given our setting."""
        with self._application.factory.datastore.get_connection(commit=False) as connection:
            return connection._sqlite_conn.execute("PRAGMA synchronous").fetchone()[0] == _EXTRA

    def save(self, events: Iterable[dict[str, Any]]) -> None:
        """One transaction on the aggregate in hand, with no look at the database first."""
        for data in events:
            self._story.record(data)
        self._application.save(self._story)

    def command(self, events: Iterable[dict[str, Any]]) -> None:
        """Get the aggregate from the cache, catching up with other writers as we do; then save."""
        self._story = self._application.repository.get(self._story.id)
        self.save(events)

    def replay(self) -> int:
        return int(self._application.repository.get(self._story.id).events)

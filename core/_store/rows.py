"""The permanent rows, exactly as stored, and the hash chain over them."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from msgspec import Struct, convert
from msgspec.json import decode
from msgspec.structs import astuple, fields

from fudgelog.events import Entry
from fudgelog.events.internal import EntryKind, decode_events, upcast

GENESIS = "0" * 64
"""What stands for the previous hash of the first entry."""


class EventRow(Struct, gc=False):
    seq: int
    position: int
    type: str
    version: int
    data: str


class Header(Struct, gc=False):
    """The columns of an entry that give nothing away."""

    seq: int
    kind: EntryKind
    parent: int | None
    prior: int | None
    head: int
    origin: int | None
    branch: str
    time: str
    key: str | None
    meta: str


class Stamp(Struct, frozen=True, omit_defaults=True):
    """An entry's `meta`: what wrote it, and by which rules. The log format's page has each key."""

    engine: str = ""
    edition: int = 1
    as_of: int | None = None
    plugins: dict[str, str] = {}
    seeded: bool = False
    seat: str | None = None
    sheets: bool = False


class Row(Header):
    """An entry's columns in table order, and then its events."""

    salt: str
    command: str
    hash: str
    events: list[EventRow] = []

    def body_digest(self) -> str:
        body: list[str | int] = [self.salt, self.command]
        for event in self.events:
            body += (event.seq, event.position, event.type, event.version, event.data)
        return _digest(body)

    def decode(self) -> Entry:
        """SQLite lets any column hold any type, so this checks them."""
        convert(astuple(self)[:-1], _COLUMN_TYPES)
        events = decode_events(upcast(row.type, row.version, row.data) for row in self.events)
        return Entry(
            self.seq,
            self.kind,
            self.parent,
            self.prior,
            self.head,
            self.origin or self.seq,
            self.branch,
            self.time,
            decode(self.command, type=dict),
            tuple(events),
            seat=decode(self.meta, type=Stamp).seat if '"seat"' in self.meta else None,
        )


_COLUMN_TYPES: Any = tuple[*(field.type for field in fields(Row)[:-1])]  # type: ignore[misc]
HEADER_COLUMNS = Header.__struct_fields__
ENTRY_COLUMNS = Row.__struct_fields__[:-1]
EVENT_COLUMNS = EventRow.__struct_fields__


def entry_hash(previous_hash: str, header: Header, body_digest: str) -> str:
    """The body enters by its digest, so a players' export can withhold it and still verify."""
    return _digest(
        [previous_hash, *(getattr(header, name) for name in HEADER_COLUMNS), body_digest]
    )


def _digest(values: Iterable[str | int | None]) -> str:
    """SHA-256 of the fields, each as `length:bytes`, or `-` for null."""
    parts = []
    for field in values:
        if field is None:
            parts.append(b"-")
        else:
            data = str(field).encode()
            parts.append(b"%d:%b" % (len(data), data))
    return sha256(b"".join(parts)).hexdigest()

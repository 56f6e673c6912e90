"""The log as JSON Lines: a header, and then one record for each entry."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from fudgelog.events import to_json
from fudgelog.events._codec import any_event
from fudgelog.events._entry import EntryKind

from .._errors import DamagedLog, Refusal
from . import schema
from .audit import Progress, new_log
from .chain import Chain, Verified
from .files import file_errors
from .rows import HEADER_COLUMNS, EventRow, Header, Row


class Record(Struct, tag_field="record", forbid_unknown_fields=True):
    pass


class HeaderRecord(Record, tag="header"):
    """The first line. `cast` gives names for ids; the hash chain does not cover it."""

    format: int
    players: bool
    entries: int
    receipt: str
    cast: dict[str, str]


class EventRecord(Struct, forbid_unknown_fields=True):
    """One event of an entry."""

    type: str
    version: int
    data: Raw


class Body(Struct, forbid_unknown_fields=True):
    """The part of an entry that may be secret."""

    salt: str
    command: Raw
    events: list[EventRecord]


class EntryRecord(Record, tag="entry"):
    """One entry. A body withheld from players is null, and `digest` stands in for it."""

    seq: int
    kind: EntryKind
    parent: int | None
    prior: int | None
    head: int
    origin: int | None
    branch: str
    time: str
    key: str | None
    meta: Raw
    digest: str
    hash: str
    body: Body | None


def entry_line(row: Row, *, withheld: bool) -> str:
    """Stored JSON goes out byte for byte, because the hashes are of those bytes."""
    header = {name: getattr(row, name) for name in HEADER_COLUMNS}
    header["meta"] = Raw(row.meta)
    events = [EventRecord(event.type, event.version, Raw(event.data)) for event in row.events]
    body = None if withheld else Body(row.salt, Raw(row.command), events)
    return to_json(EntryRecord(**header, digest=row.body_digest(), hash=row.hash, body=body))


def export_schema() -> dict[str, Any]:
    """The JSON Schema of one line of a JSONL export."""
    (line, event), definitions = msgspec.json.schema_components(
        [HeaderRecord | EntryRecord, any_event()]
    )
    definitions["EventRecord"]["properties"]["data"] = event
    definitions["EntryRecord"]["properties"]["meta"] = {"type": "object"}
    definitions["Body"]["properties"]["command"] = {"type": "object", "required": ["type"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of a fudgelog export, format {schema.FORMAT}",
        **line,
        "$defs": definitions,
    }


def verify_export(path: Path, receipt: str | None, progress: Progress | None) -> Verified:
    chain = Chain(receipt)
    withheld = sum(row is None for row in _read(path, chain, progress, whole=False))
    return replace(chain.finish(), withheld=withheld)


def restore_export(export: Path, path: Path, progress: Progress | None) -> None:
    chain = Chain()
    with new_log(path) as log:
        for row in _read(export, chain, progress, whole=True):
            if row is None:
                raise chain.broken("the entry before it has no body")
            log.append(row)
        chain.finish()


def _read(
    path: Path, chain: Chain, progress: Progress | None, *, whole: bool
) -> Iterator[Row | None]:
    """Each entry once it has been checked, or None for one that is withheld."""
    lines = _lines(path)
    header = _header(path, lines)
    if whole and header.players:
        raise Refusal(
            f"{path} is the players' export, which leaves out what is secret.",
            "Restore from one made without --players.",
        )
    decode = msgspec.json.Decoder(EntryRecord).decode
    while True:
        try:
            if (line := next(lines, None)) is None:
                break
            record = decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise chain.broken(f"its line can't be read ({error})") from error
        if record.body is None and not header.players:
            raise chain.broken("its body is missing")
        yield _checked(record, chain)
        if progress and chain.seq % 500 == 0:
            progress(chain.seq, header.entries)
    if chain.seq < header.entries:
        raise chain.broken("the file is cut short")
    if (chain.seq, chain.finish().receipt) != (header.entries, header.receipt):
        raise DamagedLog(f"The header of {path} does not match its entries.")


def _checked(record: EntryRecord, chain: Chain) -> Row | None:
    fields = {name: getattr(record, name) for name in HEADER_COLUMNS}
    fields["meta"] = _respaced(record.meta)
    if record.body is None:
        chain.add(Header(**fields), record.digest, record.hash)
        return None
    for text_of in (_verbatim, _respaced):
        events = [
            EventRow(record.seq, position, event.type, event.version, text_of(event.data))
            for position, event in enumerate(record.body.events)
        ]
        command = text_of(record.body.command)
        row = Row(**fields, salt=record.body.salt, command=command, hash=record.hash, events=events)
        if row.body_digest() == record.digest:
            chain.add_row(row)
            return row
    raise chain.broken("its digest does not match its contents")


def _verbatim(raw: Raw) -> str:
    return bytes(raw).decode()


def _respaced(raw: Raw) -> str:
    """Our own spacing and escapes again, for a file that went through another JSON tool."""
    return to_json(msgspec.json.decode(raw))


def _lines(path: Path) -> Iterator[str]:
    with file_errors("read", path):
        with path.open("rb") as file:
            # A Windows shell redirects output as UTF-16.
            encoding = "utf-16" if file.read(2) in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        with path.open(encoding=encoding, errors="replace") as text:
            yield from (line for line in text if not line.isspace())


def _header(path: Path, lines: Iterator[str]) -> HeaderRecord:
    try:
        fields = msgspec.json.decode(next(lines, ""), type=dict)
        if fields["record"] == "header" and fields["format"] > schema.FORMAT:
            raise Refusal(
                f"{path} has format {fields['format']}, and this fudgelog reads up to "
                f"{schema.FORMAT}.",
                "Upgrade fudgelog.",
            )
        return msgspec.convert(fields, HeaderRecord)
    except (msgspec.DecodeError, KeyError, TypeError, RecursionError) as error:
        raise Refusal(
            f"{path} is not a fudgelog export: its first line is no header.",
            "Make one with `fudge export jsonl`.",
        ) from error

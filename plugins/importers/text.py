"""Sheets as people type them: in plain text, Markdown or HTML."""

from collections.abc import Mapping

from fudgelog.core import Importer, Reading, hookimpl

from ._reader.cast import Cast
from ._reader.html import rows_and_secrets
from ._reader.ladder import STANDARD
from ._reader.layout import straightened
from ._reader.lines import lines_of
from ._reader.source import Source, without_strays
from ._reader.typed import read_lines

_MOST_LINES = 50_000


@hookimpl
def importers() -> list[Importer]:
    return [Importer("text", lambda name, text: True, read, fallback=True)]


def read(name: str, text: str, ladder: Mapping[str, int] = STANDARD) -> Reading:
    source = Source(name, without_strays(text), ladder)
    rows, secrets = rows_and_secrets(source.text)
    source.limit(0, len(rows), _MOST_LINES, "lines")
    source.skip(0, "what is marked as secret was left out" if secrets else "")
    cast = Cast(source)
    read_lines(cast, straightened(source.ladder, lines_of(rows)))
    return cast.reading('Begin with a line like "Name: Zoë", and give traits like "Sword: Great".')

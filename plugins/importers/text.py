"""Sheets as people type them, in plain text or Markdown."""

from fudgelog.core import Importer, Reading, hookimpl

from ._cast import Cast
from ._layout import straightened
from ._lines import lines_of
from ._source import Source, without_strays
from ._typed import read_lines


@hookimpl
def importers() -> list[Importer]:
    return [Importer("text", lambda name, text: True, read, fallback=True)]


def read(name: str, text: str) -> Reading:
    cast = Cast(Source(name, without_strays(text)))
    read_lines(cast, straightened(lines_of(cast.source.text)))
    return cast.reading("Begin with a line like `Name: Zoë`, and give traits like `Sword: Great`.")

"""The lines of a large text file, in whichever encoding an editor or a shell left it."""

import io
import json
from collections.abc import Generator
from pathlib import Path

from .files import file_errors


def numbered_lines(path: Path) -> Generator[tuple[int, str], None, None]:
    """Each line that is not blank. The file is opened only once, so it may be a pipe."""
    with file_errors("read", path), path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        with io.TextIOWrapper(file, encoding, errors) as text:
            for number, line in enumerate(text, 1):
                if not line.isspace():
                    yield number, _or_windows_1252(line)


def _or_windows_1252(line: str) -> str:
    """A guess is safe here: a wrong one fails the entry's hash."""
    try:
        line.encode()
    except UnicodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line

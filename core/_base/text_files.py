"""Reading text files, in whichever encoding an editor or a shell left them."""

import codecs
import io
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from . import limits
from .errors import Refusal
from .files import application_id, file_errors


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    if application_id(path) is not None:
        raise Refusal(
            f"{path} is a database, not a text file.",
            "Check which file you meant.",
            code="file-error",
        )
    with file_errors("read", path), path.open("rb") as file:
        yield file


def read_text(source: Path | BinaryIO, limit: int) -> str:
    """The text of a file or a stream of at most `limit` bytes, however an editor encoded it."""
    name = str(source) if isinstance(source, Path) else "The input"
    return decoded(read_bytes(source, name, limit), name)[0]


def read_bytes(source: Path | BinaryIO | bytes, name: str, limit: int) -> bytes:
    if isinstance(source, Path):
        with _opened(source) as file:
            return read_bytes(file, name, limit)
    data = source if isinstance(source, bytes) else source.read(limit + 1)
    if len(data) > limit:
        raise Refusal(f"{name} is too large; the limit is {limit // 1_000_000} MB.", code="limit")
    return data


def decoded(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, with any line ending, and its encoding: by default Unicode or else Windows-1252."""
    for tried in [encoding] if encoding else _likely_encodings(data):
        try:
            text = data.decode(tried)
            text.encode()  # Some codecs can spell half a letter.
        except UnicodeError:
            continue
        except (LookupError, ValueError):
            hint = "Some are utf-8, windows-1250, windows-1251, mac-roman and shift-jis."
            raise Refusal(f"There is no encoding '{tried[:80]}'.", hint, code="invalid") from None
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), tried
    what = f"text in {encoding}" if encoding else "a text file, or is in an unusual encoding"
    hint = "Save it as plain text, in UTF-8 if you can."
    raise Refusal(f"{name} is not {what}.", hint, code="not-text")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    # Without a byte order mark, UTF-16 shows by the zero half of each Latin letter.
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) > len(data[:400]) // 4 > 4 * min(even, odd):
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8-sig"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]


def numbered_lines(path: Path) -> Generator[tuple[int, str], None, None]:
    """Each line that is not blank. The file is opened only once, so it may be a pipe."""
    with _opened(path) as file:
        encoding = _likely_encodings(file.peek(400)[:400])[0]
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        with io.TextIOWrapper(file, encoding, errors) as text:
            for number, line in enumerate(iter(lambda: text.readline(limits.LINE + 1), ""), 1):
                if len(line) > limits.LINE:
                    raise Refusal(
                        f"Line {number} of {path} is too long; the limit is {limits.LINE:,}.",
                        code="limit",
                    )
                if not line.isspace():
                    yield number, _or_windows_1252(line)


def _or_windows_1252(line: str) -> str:
    """A guess is safe here: a wrong one fails the entry's hash."""
    try:
        line.encode()
    except UnicodeError:
        return line.encode(errors="surrogateescape").decode("cp1252", "replace")
    return line

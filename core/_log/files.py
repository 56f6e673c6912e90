"""Making files so that none is ever left half written."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .._errors import Refusal
from .schema import APPLICATION_ID


@contextmanager
def file_errors(doing: str, path: Path) -> Iterator[None]:
    """Turn the operating system's errors into a refusal that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        hint = "Free some space and try again." if error.errno == errno.ENOSPC else ""
        raise Refusal(f"Can't {doing} {path}: {error.strerror or error}.", hint) from error


def draft_beside(path: Path) -> Path:
    """An unused name in the same folder, from which a rename is atomic."""
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.", "Create it first.")
    return path.with_name(f".fudge-{os.urandom(6).hex()}.part")


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft to write, and give it the name `path` if all goes well and that is free."""
    taken = Refusal(f"{path} already exists.", "Choose another name; it is never overwritten.")
    with file_errors("create", path):
        if os.path.lexists(path):
            raise taken
        draft = draft_beside(path)
        try:
            draft.touch(exist_ok=False)
            yield draft
            try:
                # Unlike a rename, a link fails if someone took the name meanwhile.
                os.link(draft, path)
            except OSError:
                if os.path.lexists(path):
                    raise taken from None
                draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)


def is_database(path: Path) -> bool:
    return _first_bytes(path).startswith(b"SQLite format 3\0")


def is_campaign(path: Path) -> bool:
    return is_database(path) and _first_bytes(path)[68:72] == APPLICATION_ID.to_bytes(4)


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with file_errors("read", path), path.open("rb") as file:
        return file.read(100)

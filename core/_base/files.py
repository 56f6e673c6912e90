"""Telling a campaign from other files, and making files so that none is left half written."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .errors import Refusal

APPLICATION_ID = int.from_bytes(b"FUDG")


@contextmanager
def file_errors(doing: str, path: Path) -> Iterator[None]:
    """Turn the operating system's errors into a refusal that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        words = f"Can't {doing} {path}: {error.strerror or error}."
        if error.errno == errno.ENOSPC:
            raise Refusal(words, "Free some space and try again.", code="disk-full") from error
        raise Refusal(words, code="file-error") from error


def draft_beside(path: Path) -> Path:
    """An unused name in the same folder, from which a rename is atomic."""
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}.", "Create it first.", code="not-found")
    return path.with_name(f".fudge-{os.urandom(6).hex()}.part")


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yield a draft to write, and give it the name `path` if all goes well and that is free."""
    taken = Refusal(
        f"{path} already exists.",
        "Choose another name; it is never overwritten.",
        code="file-exists",
    )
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


def application_id(path: Path) -> int | None:
    """What kind of SQLite database a file is, or None if it is none.

    SQLite itself must do the reading: closing any other handle on a database would drop the
    locks that this process holds on it.
    """
    with file_errors("read", path):
        if not path.is_file() or not path.stat().st_size:
            return None
        if not os.access(path, os.R_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    try:
        with closing(
            sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True)
        ) as db:
            # Only in this mode will SQLite read a file that was cut short.
            db.execute("PRAGMA writable_schema = ON")
            return int(db.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.Error:
        return None


def is_campaign(path: Path) -> bool:
    return application_id(path) == APPLICATION_ID

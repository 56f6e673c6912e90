"""What the measures work on: campaigns that are played once and kept, and the first release."""

import shutil
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing
from itertools import count
from pathlib import Path

import campaigns

from fudgelog.core import Campaign
from fudgelog.projections.internal import STATE_VERSION

SMALL, MEDIUM, LARGE = 10_000, 100_000, 1_000_000
FIRST_RELEASE = "54c48568252b8d7fd6bd99d6b1a016ae8a53ac9f"
_CLONE = Path(__file__).resolve().parents[1]


class Unavailable(Exception):
    """Why a measure can't be taken here."""


class Files:
    def __init__(self, scratch: Path, kept: Path) -> None:
        self._scratch, self._kept, self._numbers = scratch, kept.resolve(), count()

    def new(self) -> Path:
        return self._scratch / f"{next(self._numbers)}.db"

    def campaign(self, events: int) -> Path:
        """A copy of its own for each measure."""
        if not (original := self._kept / f"{events}.fudge").exists():
            print(f"playing {events:,} events, to keep in {self._kept}", file=sys.stderr)
            campaigns.play(draft := self.new(), events)
            shutil.move(draft, original)
        elif _snapshot_versions(original) != [(STATE_VERSION,)]:
            with Campaign(original) as campaign:
                campaign.rebuild()
        return Path(shutil.copy(original, self.new()))

    def tidy(self) -> None:
        for path in self._scratch.glob("*.db"):
            path.unlink()

    def first_release(self) -> Path:
        """Its `fudge` program, installed from this clone into an environment of its own."""
        home = self._kept / "first-release"
        if not (fudge := home / "bin" / "fudge").exists():
            look = ["git", "-C", _CLONE, "cat-file", "-e", FIRST_RELEASE]
            if not shutil.which("git") or subprocess.run(look, capture_output=True).returncode:
                raise Unavailable(
                    f"the first release, commit {FIRST_RELEASE[:7]}, is not in this copy. "
                    "It takes git and a full clone: `git fetch --unshallow`"
                )
            print("installing the first release", file=sys.stderr)
            venv.create(home, clear=True, with_pip=True)
            source = f"git+{_CLONE.as_uri()}@{FIRST_RELEASE}"
            subprocess.run([home / "bin" / "pip", "install", "--quiet", source], check=True)
        return fudge


def _snapshot_versions(path: Path) -> list[tuple[str]]:
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT DISTINCT version FROM snapshots").fetchall()

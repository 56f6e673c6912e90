"""Measure fudgelog against its targets, and print a Markdown table. `make bench` runs this."""

import argparse
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from importlib.metadata import version
from itertools import count
from pathlib import Path

import campaigns
import msgspec
from peer import Peer
from timing import machine, peak_megabytes, program, race, run

from fudgelog.core import Campaign
from fudgelog.core.commands import Roll, Undo

Row = tuple[str, str, str, str, str]
SMALL, MEDIUM, LARGE = 10_000, 100_000, 1_000_000


class Files:
    """Each campaign is played once, and each measure gets a copy of its own."""

    def __init__(self, scratch: Path, kept: Path) -> None:
        self._scratch, self._kept, self._numbers = scratch, kept, count()

    def new(self) -> Path:
        return self._scratch / f"{next(self._numbers)}.db"

    def campaign(self, events: int) -> Path:
        if not (original := self._kept / f"{events}.fudge").exists():
            print(f"playing {events:,} events", file=sys.stderr)
            campaigns.play(draft := self.new(), events)
            shutil.move(draft, original)
        return Path(shutil.copy(original, self.new()))


def at_most(measure: str, ours: float, other: float, limit: float | None) -> Row:
    ratio = ours / other
    verdict = "" if limit is None else f"at most {limit}: {'met' if ratio <= limit else 'MISSED'}"
    return measure, _time(ours), _time(other), f"{ratio:.2f}", verdict


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def replay(files: Files) -> Iterator[Row]:
    path, peer = files.campaign(MEDIUM), Peer(files.new())
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("DELETE FROM snapshots")
        with Campaign(path) as campaign:
            story = [event for entry in campaign.view().story() for event in entry.events]
        peer.save(msgspec.json.decode(msgspec.json.encode(story)))
        assert peer.replay() == len(story)

        def ours() -> None:
            with Campaign(path) as campaign:
                campaign.view()

        def raw() -> None:
            db.execute("SELECT * FROM events").fetchall()

        times = race({"ours": ours, "peer": peer.replay, "raw": raw}, 7)
    speedup = times["peer"] / times["ours"]
    verdict = f"at least 15: {'met' if speedup >= 15 else 'MISSED'}"
    measure = f"Full replay of {len(story):,} events, against the peer"
    yield measure, _time(times["ours"]), _time(times["peer"]), f"{speedup:.1f} faster", verdict
    yield at_most("Full replay, against a raw SELECT", times["ours"], times["raw"], None)


def durable_command(files: Files) -> Iterator[Row]:
    roll = Roll("Zoë", "Climbing")
    with Campaign(files.campaign(MEDIUM)) as campaign:
        events = msgspec.json.decode(msgspec.json.encode(campaign.execute(roll).events))
        story = msgspec.to_builtins([e for entry in campaign.view().story() for e in entry.events])
        journal, wal = (Peer(files.new(), wal=mode, cached=True) for mode in (False, True))
        in_hand = Peer(files.new(), wal=False)
        for peer in (journal, wal, in_hand):
            peer.save(story)
        runners: dict[str, Callable[[], object]] = {
            "ours": partial(campaign.execute, roll),
            "raw": _raw_inserter(files, campaign),
            "journal": partial(journal.command, events),
            "wal": partial(wal.command, events),
            "in hand": partial(in_hand.save, events),
        }
        times = race(runners, 1000)
    label = "One durable roll, against"
    yield at_most(f"{label} the peer with a rollback journal", times["ours"], times["journal"], 1)
    yield at_most(f"{label} the same peer's save alone", times["ours"], times["in hand"], None)
    yield at_most(f"{label} the peer in its own mode, WAL", times["ours"], times["wal"], None)
    yield at_most(f"{label} raw inserts of its rows", times["ours"], times["raw"], None)


def _raw_inserter(files: Files, campaign: Campaign) -> Callable[[], None]:
    seqs = count(campaign.backup(path := files.new()) + 1)
    db = sqlite3.connect(path, isolation_level=None)
    entry = db.execute("SELECT * FROM entries ORDER BY seq DESC LIMIT 1").fetchone()
    events = db.execute("SELECT * FROM events WHERE seq = ?", entry[:1]).fetchall()

    def insert() -> None:
        seq = next(seqs)
        db.execute("BEGIN IMMEDIATE")
        row = (seq, entry[1], seq - 1, *entry[3:])
        db.execute(f"INSERT INTO entries VALUES ({', '.join('?' * len(row))})", row)
        db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", [(seq, *e[1:]) for e in events])
        db.execute("COMMIT")

    return insert


def _fudge(path: Path, *words: object) -> Callable[[], None]:
    return partial(run, program("fudge", "-c", path, *words))


def startup(files: Files) -> Iterator[Row]:
    campaigns.start(empty := files.new()).close()
    runners = {
        "full": _fudge(files.campaign(MEDIUM), "roll", "Zoë", "Climbing"),
        "empty": _fudge(empty, "roll", "Zoë", "Climbing"),
        "help": partial(run, program("sqlite-utils", "--help")),
    }
    times, label = race(runners, 51), f"`fudge roll` on {MEDIUM:,} events, against"
    yield at_most(f"{label} `sqlite-utils --help`", times["full"], times["help"], 1.4)
    yield at_most(f"{label} an empty campaign", times["full"], times["empty"], 1.15)


def long_campaign(files: Files) -> Iterator[Row]:
    paths = {size: files.campaign(size) for size in (SMALL, LARGE)}

    def in_process(path: Path, action: Callable[[Campaign], object]) -> None:
        with Campaign(path) as campaign:
            action(campaign)

    @cache
    def earlier(path: Path) -> int:
        with Campaign(path) as campaign:
            return campaign.seq * 9 // 10

    measures: dict[str, tuple[Callable[[Path], list[object]], Callable[[Campaign], object]]] = {
        "Open and `show`": (lambda _: ["show"], lambda one: one.view().overview()),
        "`show --at`": (
            lambda path: ["show", "--at", earlier(path)],
            lambda one: one.view().overview(at=one.seq * 9 // 10),
        ),
        "The last page of `log`": (lambda _: ["log"], lambda one: [*one.view().search(last=50)]),
        "`undo`": (lambda _: ["undo"], lambda one: one.execute(Undo())),
    }
    for label, (words, action) in measures.items():
        label += f" at {LARGE:,} events, against {SMALL:,}"
        times = race({size: _fudge(path, *words(path)) for size, path in paths.items()}, 21)
        yield at_most(f"{label}, as a process", times[LARGE], times[SMALL], 1.5)
        times = race({size: partial(in_process, path, action) for size, path in paths.items()}, 41)
        yield at_most(f"{label}, through the API", times[LARGE], times[SMALL], 1.5)


def whole_log(files: Files) -> Iterator[Row]:
    paths = {size: files.campaign(size) for size in (MEDIUM, LARGE)}
    for words in (["verify"], ["audit"], ["rebuild"], ["export", "jsonl", "-o", str(files.new())]):
        label = f"`{' '.join(words[:2])}` of {LARGE:,} events"
        times = race({size: _fudge(path, *words) for size, path in paths.items()}, 3)
        yield at_most(f"{label}, against {MEDIUM:,}", times[LARGE], times[MEDIUM], 12)
        peak = peak_megabytes(program("fudge", "-c", paths[LARGE], *words))
        verdict = f"under 200 MB: {'met' if peak < 200 else 'MISSED'}"
        yield f"{label}, peak memory", f"{peak:.0f} MB", "", "", verdict


def audit(files: Files) -> Iterator[Row]:
    path = files.campaign(MEDIUM)
    times = race({word: _fudge(path, word) for word in ("audit", "verify")}, 3)
    label = f"`audit` of {MEDIUM:,} events, against `verify`"
    yield at_most(label, times["audit"], times["verify"], 5)


def scripts(files: Files) -> Iterator[Row]:
    def run_script(lines: int) -> None:
        campaigns.start(path := files.new()).close()
        (script := files.new()).write_text(campaigns.script(lines), "utf-8")
        _fudge(path, "run", script)()

    times = race({lines: partial(run_script, lines) for lines in (10_000, 100_000)}, 1)
    yield at_most("`run` of 100,000 lines, against 10,000", times[100_000], times[10_000], 12)


def mooks(files: Files) -> Iterator[Row]:
    paths = {number: files.new() for number in (10, 2000)}
    for number, path in paths.items():
        campaigns.with_mooks(path, number)
    label = "A roll with 2,000 past mooks, against 10"
    times = race({n: _fudge(path, "roll", "Zoë", "Climbing") for n, path in paths.items()}, 21)
    yield at_most(f"{label}, as a process", times[2000], times[10], 1.5)
    with Campaign(paths[10]) as few, Campaign(paths[2000]) as many:
        roll = Roll("Zoë", "Climbing")
        times = race({10: partial(few.execute, roll), 2000: partial(many.execute, roll)}, 500)
    yield at_most(f"{label}, through the API", times[2000], times[10], 1.5)


MEASURES = (replay, durable_command, startup, long_campaign, whole_log, audit, scripts, mooks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help=", ".join(one.__name__ for one in MEASURES))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the played campaigns")
    options = parser.parse_args()
    if unknown := set(options.only) - {one.__name__ for one in MEASURES}:
        parser.error(f"no such measure: {', '.join(unknown)}")
    print(f"{machine()}, eventsourcing {version('eventsourcing')}\n")
    print("| Measure | fudgelog | Compared with | Ratio | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        files = Files(Path(scratch), options.keep or Path(scratch))
        for measure in MEASURES:
            if measure.__name__ in options.only or not options.only:
                for row in measure(files):
                    print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

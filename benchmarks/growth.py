"""What a command costs, and how that grows with the campaign."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import campaigns
from files import LARGE, MEDIUM, SMALL, Files
from report import Row, at_most, under
from timing import program, race, run, watched

from fudgelog.core import Campaign
from fudgelog.core.commands import Roll, Undo


def _fudge(path: Path, *words: object) -> Callable[[], None]:
    return partial(run, program("fudge", "-c", path, *words))


def startup(files: Files) -> Iterator[Row]:
    campaigns.start(empty := files.new()).close()
    runners = {
        "full": _fudge(files.campaign(MEDIUM), "roll", "Zoë", "Climbing"),
        "empty": _fudge(empty, "roll", "Zoë", "Climbing"),
        "help": partial(run, program("sqlite-utils", "--help")),
    }
    times, label = race(runners, 41), f"`fudge roll` on {MEDIUM:,} events, against"
    yield at_most(f"{label} `sqlite-utils --help`", times["full"], times["help"], 0.75)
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
        times = race({size: _fudge(path, *words(path)) for size, path in paths.items()}, 15)
        yield at_most(f"{label}, as a process", times[LARGE], times[SMALL], 1.5)
        times = race({size: partial(in_process, path, action) for size, path in paths.items()}, 41)
        yield at_most(f"{label}, through the API", times[LARGE], times[SMALL], 1.5)


def audit(files: Files) -> Iterator[Row]:
    path = files.campaign(MEDIUM)
    times = race({word: _fudge(path, word) for word in ("audit", "verify")}, 3)
    label = f"`audit` of {MEDIUM:,} events, against `verify`"
    yield at_most(label, times["audit"], times["verify"], 5)
    yield from _linear(files, ["audit"], times["audit"])


def whole_log(files: Files) -> Iterator[Row]:
    for words in (["verify"], ["rebuild"], ["export", "jsonl", "-o", str(files.new())]):
        times = race({MEDIUM: _fudge(files.campaign(MEDIUM), *words)}, 3)
        yield from _linear(files, words, times[MEDIUM])


def _linear(files: Files, words: list[str], at_medium: float) -> Iterator[Row]:
    seconds, megabytes = watched(program("fudge", "-c", files.campaign(LARGE), *words))
    label = f"`{' '.join(words[:2])}` of {LARGE:,} events"
    yield at_most(f"{label}, against {MEDIUM:,}", seconds, at_medium, 12)
    yield under(f"{label}, peak memory", megabytes, 200)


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

"""How long `fudge odds` takes."""

import json
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from files import Files
from report import Row, at_most, faster
from timing import program, race

_TRIALS = 1000


def _fight(files: Files, fudge: Path | str, heroes: int, thugs: int) -> Path:
    """Swords against clubs, with everyone's first attack declared."""
    path, script = files.new(), files.new()
    lines = [
        f"add Hero --count {heroes} --skill Sword=Great --weapon Sword",
        f"add Thug --count {thugs} --skill Club=Fair --weapon Club",
        "fight start Hero* Thug*",
        *(f'attack "Hero {n + 1}" "Thug {n + 1}"' for n in range(heroes)),
        *(f'attack "Thug {n + 1}" "Hero {n % heroes + 1}"' for n in range(thugs)),
    ]
    script.write_text("\n".join(lines), "utf-8")
    for words in (["new", path], ["-c", path, "run", script]):
        subprocess.run([fudge, *words], check=True, capture_output=True)
    return path


def _odds(fudge: Path | str, path: Path, *words: str, found: dict | None = None) -> None:
    sides = ["--side", "Hero*"] if words[0] == "fight" else []
    command = [fudge, "-c", path, "odds", *words, *sides, "--seed", "1", "--json"]
    printed = subprocess.run(command, check=True, capture_output=True).stdout
    if found is not None:
        found.update(json.loads(printed))


def against_first_release(files: Files) -> Iterator[Row]:
    programs = {"ours": program("fudge")[0], "first": files.first_release()}
    # The first release makes the file, so that both can read it.
    path, words = _fight(files, programs["first"], 4, 8), ("fight", "--trials", str(_TRIALS))
    times = race({who: partial(_odds, one, path, *words) for who, one in programs.items()}, 3)
    label = f"`odds fight`, 4 against 8, {_TRIALS:,} trials, against the first release"
    yield faster(label, times["ours"], times["first"], 3)


def large_fights(files: Files) -> Iterator[Row]:
    [fudge] = program("fudge")
    small, large = _fight(files, fudge, 4, 8), _fight(files, fudge, 50, 50)
    for word in ("fight", "round"):
        runners = {small: partial(_odds, fudge, small, word)}
        runners[large] = partial(_odds, fudge, large, word, found=(found := {}))
        times = race(runners, 1)
        label = f"`odds {word}`, 50 against 50 ({found['trials']:,} trials by default)"
        yield at_most(f"{label}, against 4 against 8", times[large], times[small])

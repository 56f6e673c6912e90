"""Timing things side by side."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import TypeVar

_K = TypeVar("_K")


def race(runners: Mapping[_K, Callable[[], object]], times: int) -> dict[_K, float]:
    """Median seconds of each. They take turns, so that a busy moment slows them all alike."""
    samples: dict[_K, list[float]] = {name: [] for name in runners}
    for _ in range(times):
        for name, runner in runners.items():
            start = time.perf_counter()
            runner()
            samples[name].append(time.perf_counter() - start)
    return {name: median(seconds) for name, seconds in samples.items()}


def program(name: str, *arguments: object) -> list[str]:
    return [str(Path(sys.executable).with_name(name)), *map(str, arguments)]


def run(command: list[str]) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 0, f"{command} failed: {done.stderr}"


def watched(command: list[str]) -> tuple[float, float]:
    """The seconds and peak megabytes of one run.

    Measured from a small parent: a child's peak starts at the size of the process it left.
    """
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    printed = subprocess.check_output([sys.executable, "-c", watcher, *command])
    seconds, peak = map(float, printed.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def machine() -> str:
    import platform
    import sqlite3

    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )

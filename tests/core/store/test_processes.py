"""Real processes that write at once, or die while they write."""

import subprocess
import sys
import time
from random import Random

import pytest

from fudgelog.core import Campaign, Refusal, verify_file
from fudgelog.core import commands as c
from fudgelog.events import Noted

PRELUDE = """
import sys
from fudgelog.core import Campaign, Refusal
from fudgelog.core.commands import *
campaign = Campaign("test.fudge")
campaign.view()
print("ready", flush=True)
"""

ENDLESS_WRITER = """
for _ in range(5000):
    for command in (Award("Zoë"), Roll("Zoë", "Luck"), Boost("Zoë"), Add("Thug", count=5)):
        print(campaign.execute(command).seq, flush=True)
"""

RACER = """
sys.stdin.readline()
try:
    campaign.execute(SpendOnStory("Zoë", sys.argv[1]))
    print("won")
except Refusal as refusal:
    print(refusal.message)
for number in range(10):
    campaign.execute(Note(f"{sys.argv[1]} {number}"))
"""


def start(code, *arguments):
    command = [sys.executable, "-X", "utf8", "-c", PRELUDE + code, *arguments]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )


def test_a_killed_writer_loses_no_acknowledged_command_and_leaves_no_half(campaign):
    campaign.execute(c.Add("Zoë"))
    rng = Random(4)
    for _ in range(12):
        with start(ENDLESS_WRITER) as writer:
            lines = [writer.stdout.readline() for _ in range(rng.randint(2, 8))]
            time.sleep(rng.uniform(0, 0.01))
            writer.kill()
            acknowledged = int([*lines, *writer.stdout][-1])
        with Campaign(campaign.path) as survivor:
            # A boost is two entries, and verify refuses a log that ends between them.
            assert acknowledged <= survivor.verify().entries <= acknowledged + 2
            assert len(survivor.view().state().characters) % 5 == 1


def test_eight_writers_all_succeed_and_one_gets_the_last_fudge_point(campaign):
    campaign.execute(c.Add("Zoë"))
    racers = [start(RACER, f"racer-{number}") for number in range(8)]
    assert [racer.stdout.readline() for racer in racers] == ["ready\n"] * 8
    for racer in racers:
        racer.stdin.write("go\n")
        racer.stdin.flush()
    said = sorted(racer.communicate()[0].strip() for racer in racers)
    assert [racer.returncode for racer in racers] == [0] * 8
    assert said == ["Zoë has no Fudge Points."] * 7 + ["won"]
    notes = {note.text for entry in campaign.view().story() for note in entry.of(Noted)}
    assert len(notes) == 80
    assert campaign.verify().entries == 2 + 1 + 80


def test_opening_the_file_again_does_not_drop_this_processs_lock(campaign):
    rival = "import sqlite3; sqlite3.connect('test.fudge', timeout=0).execute('BEGIN IMMEDIATE')"
    with campaign.transaction():
        campaign.execute(c.Note("mine"))
        verify_file(campaign.path)
        for misuse in (campaign.read_sheets, lambda path: campaign.export("jsonl", path)):
            with pytest.raises(Refusal):
                misuse(campaign.path)
        done = subprocess.run([sys.executable, "-c", rival], capture_output=True, text=True)
    assert "database is locked" in done.stderr

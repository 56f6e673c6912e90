"""The tutorial's transcript is played, and must come out as it is printed."""

import re
import shlex

from support.pages import read, require_current

PAGE = "docs/tutorial.md"
ANSWER = re.compile(r"^(?:\w[^:\n]*, \w+ \w+:|Write it\? \[y/N\]) ?(.*)$", re.MULTILINE)
CHANCE_PARTS = re.compile(r"\b[0-9a-f]{32}\b|\b\d{4}-\d\d-\d\d( [\d:]+ \S+)?")


def replayed(program, block):
    """`$` lines are typed in a shell and `>` lines at the prompt, each with its answers."""
    transcript = ""
    for typed, shown in re.findall(r"^([$>] .*)\n((?:(?![$>] ).*\n)*)", block, re.MULTILINE):
        answers = "".join(f"{answer}\n" for answer in ANSWER.findall(shown))
        if typed.startswith(">"):
            result = program("play", stdin=f"{typed[2:]}\n{answers}")
        else:
            result = program(shlex.split(typed)[2:], stdin=answers)
        transcript += "".join(f"{line.rstrip()}\n" for line in [typed, *result.screen.splitlines()])
    return transcript


def test_the_evening_plays_as_printed(program, folder):
    text = re.sub(
        r"(?<=^```console\n).*?(?=^```$)",
        lambda block: replayed(program, block[0]),
        read(PAGE),
        flags=re.DOTALL | re.MULTILINE,
    )
    require_current(PAGE, text, masked=lambda page: CHANCE_PARTS.sub("?", page))
    assert "Error" not in text
    assert "Zoë" in (folder / "recap.html").read_text("utf-8")

import json

import pytest

from fudgelog.cli._commands import run


def test_a_script_is_all_or_nothing_and_prints_nothing_before_its_commit(fudge):
    script = "add Zoë\nshow\n\n# a comment\nroll Bo Luck\n"
    fudge.refused("run -", "line 5", "Nobody is called 'Bo'", "None of the script", stdin=script)
    fudge.refused("run -", "line 2", "O'Neil", status=2, stdin="add Zoë\nadd O'Neil")


def test_each_line_is_an_entry_a_json_line_and_an_undo_step(fudge):
    out = fudge("run - --json --why prep", stdin="add Zoë\nfudge award Zoë\nlog\nshow").out
    assert [json.loads(line)["seq"] for line in out.splitlines()] == [2, 3, 3, 3]
    assert fudge("log").out.count("Why: prep") == 2
    assert fudge.json("undo")["undone"] == [3]


@pytest.mark.parametrize(
    "line",
    [
        "play",
        "run x",
        "new x.db",
        "demo",
        "backup x.db",
        "export jsonl",
        "log --follow",
        "replay --step",
        "roll 4dF --ask",
        "amend 2 --dice 0",
        "plugins new x",
    ],
)
def test_what_prompts_follows_or_writes_files_is_refused(fudge, folder, line):
    fudge.refused("run -", "line 2", "can't be part of a script", stdin=f"roll 4dF\n{line}")
    assert [path.name for path in folder.iterdir()] == ["test.fudge"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("note 'a # b' # c", ["note", "a # b"]),
        ("note no#1", ["note", "no#1"]),
        ("add \"O'Neil\" # it's him", ["add", "O'Neil"]),
        (r"note \#1", ["note", "#1"]),
        ("  # nothing", []),
    ],
)
def test_lines_are_quoted_as_in_a_shell(line, words):
    assert run.split_line(line) == words


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_saved_on_windows_runs(fudge, folder, encoding):
    (folder / "script.txt").write_bytes("add Zoë\r\nroll Zoë Luck\r\n".encode(encoding))
    fudge("run script.txt")
    assert fudge.json("show")["characters"][0]["name"] == "Zoë"


def test_a_script_past_the_limits_is_refused(fudge):
    fudge.refused("run -", "the limit is 1,000,000", stdin="\n" * 1_000_001)
    fudge.refused("run -", "the limit is 100,000", stdin="note " + "x" * 100_000)

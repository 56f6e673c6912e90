"""What differs on Windows and macOS, as far as any system can check it."""

import errno
import json
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fudgelog.cli import _console, _session
from fudgelog.cli._commands.run import split_line
from fudgelog.core import state_folder


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(_console, "WINDOWS", True)


def through_powershell(text):
    """What its `>` writes: our bytes, read in the console's code page, as UTF-16."""
    return text.encode().decode("cp437").replace("\r", "").replace("\n", "\r\n").encode("utf-16")


def test_an_export_through_powershell_verifies_and_restores(fudge, folder, windows):
    fudge(["add", "Zoë 🎲 \\ë"])
    (folder / "log.jsonl").write_bytes(through_powershell(fudge("export jsonl").out))
    fudge("verify log.jsonl")
    assert fudge("receipt").out.strip() in fudge("restore log.jsonl copy.bak").out


def test_json_through_powershell_keeps_its_letters(fudge, windows):
    fudge("add Zoë")
    assert (
        json.loads(through_powershell(fudge("show --json").out))["characters"][0]["name"] == "Zoë"
    )


def test_an_export_that_has_no_escapes_advises_a_file(fudge, folder, windows):
    fudge("add Zoë")
    assert "-o FILE" in fudge("export markdown").err
    assert "-o FILE" not in fudge("export jsonl -o log.jsonl").err
    assert "Zoë" in (folder / "log.jsonl").read_text("utf-8")


@given(st.text())
def test_escaped_json_means_the_same(text):
    escaped = _console.ascii_json(json.dumps(text, ensure_ascii=False))
    assert escaped.isascii() and json.loads(escaped) == text


def test_a_closed_pipe_is_no_error(windows):
    assert _console.reader_left(OSError(errno.EINVAL, "Invalid argument"))
    assert not _console.reader_left(OSError(errno.ENOSPC, "No space left"))


@pytest.mark.parametrize(("obeys", "shown"), [(True, "\x1b[31mHurt\n"), (False, "Hurt\n")])
def test_a_console_that_would_print_escape_codes_gets_none(monkeypatch, capsys, obeys, shown):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(_session, "obeys_escape_codes", lambda _: obeys)
    _session.Session().say("\x1b[31mHurt")
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize(
    "path",
    [
        r"C:\Users\Zoë\new\tom.txt",
        r"sheets\*.txt",
        r"..\..\_old\1.md",
        r"\\nas\games\#2\a.txt",
        r"C:\Jo's sheets\Al's.txt",
        r"\\nas\my games\a.txt",
    ],
)
def test_a_script_keeps_the_backslashes_of_a_path(path):
    forms = [f'"{path}"'] + [f"'{path}'"] * ("'" not in path) + [path] * (" " not in path)
    for typed in forms:
        assert split_line(f"import {typed} --npc # all") == ["import", path, "--npc"]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (r"Cave\ Troll", "Cave Troll"),
        (r"O\'Neil", "O'Neil"),
        (r"Thug\*", "Thug*"),
        (r"C:\\sheets\\a.txt", r"C:\sheets\a.txt"),
        (r'"a \"b\" c\d"', r'a "b" c\d'),
    ],
)
def test_a_backslash_still_escapes_what_needs_it(typed, word):
    assert split_line(f"note {typed}") == ["note", word]


def write_sheets(folder, *names):
    folder.mkdir(exist_ok=True)
    for name in names:
        (folder / f"{name}.txt").write_text(f"Name: {name}\nSword: Good\n", "utf-8")


def test_import_fills_in_wildcards_and_the_home_folder(fudge, folder, monkeypatch):
    write_sheets(folder / "cast [new]", "Bo", "Ada", "._Ada", "~$Bo")
    (folder / "cast [new]/folder.txt").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    sheets = fudge.json('import "~/cast [new]/*.txt"')["sheets"]
    assert [sheet["name"] for sheet in sheets] == ["Ada", "Bo"]
    fudge.refused("import *.md", "No file matches *.md")


@pytest.mark.parametrize(
    ("system", "place"),
    [("linux", ".local/state"), ("darwin", "Library/Application Support"), ("win32", "Local")],
)
def test_the_state_folder_is_the_systems_own(folder, monkeypatch, system, place):
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setenv("LOCALAPPDATA", str(folder / "Local"))
    monkeypatch.setattr(sys, "platform", system)
    assert state_folder() == folder / ".state/fudgelog"
    monkeypatch.delenv("XDG_STATE_HOME")
    assert state_folder() == folder / place / "fudgelog"
    (of_the_first_release := folder / ".local/state/fudgelog").mkdir(parents=True)
    assert state_folder() == of_the_first_release
    (folder / place / "fudgelog").mkdir(parents=True, exist_ok=True)
    assert state_folder() == folder / place / "fudgelog"


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows minds.")
def test_an_export_that_is_open_elsewhere_is_kept_and_the_cause_named(fudge, folder):
    (folder / "recap.html").write_text("old")
    with (folder / "recap.html").open() as held:
        fudge.refused("export html -o recap.html", "close it")
        assert held.read() == "old"

"""The house rule `ladder`, in typing, output, import and every export."""

from pathlib import Path

import pytest

from fudgelog.core import parse_level
from fudgelog.events import level_word

GERMAN = "Übel:-3,Schwach:-2,Mäßig:-1,Normal:0,Gut:1,Sehr gut:2,Meisterhaft:3,Legendär:5"
ENGLISH = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")


@pytest.fixture
def german(fudge):
    fudge(["rule", f"ladder={GERMAN}"])
    fudge.script(
        """
        add Ada --skill "Schwert=sehr gut" --attr Mut=legendar --weapon Schwert
        add Bo --skill Keule=Good --weapon Keule
        roll Ada Mut --vs Meisterhaft+1 --dice +1
        contest Ada Mut Bo Keule --dice Ada=0 --dice Bo=0
        fight start party
        attack Ada Bo
        round --dice Ada=-4 --dice Bo=-4
        edit Ada --skill Schwert=Meisterhaft
        """
    )
    return fudge


def test_its_words_are_typed_and_so_are_the_games_own(german):
    ada, bo = german.json("show")["characters"]
    assert (ada["attributes"], ada["skills"], bo["skills"]) == (
        {"Mut": 5},
        {"Schwert": 3},
        {"Keule": 1},
    )
    german.refused("roll Ada Mut --vs Gutt", "Did you mean Gut")


def test_a_level_between_or_beyond_its_words_counts_from_the_one_below(german):
    assert "typed  Legendär+1\n" in german("log 5").out
    assert "Success against Meisterhaft+1" in german("log 5").out


@pytest.mark.parametrize(
    "line",
    [
        "show Ada",
        "log",
        "log 9",
        "replay",
        "diff 4 main",
        "odds roll Ada Mut",
        "roll Ada Schwert --dice 0",
        "amend 5 --mod 1 --dry-run",
        "export markdown",
        "export html",
    ],
)
def test_nothing_is_told_in_the_games_words(german, line):
    out = german(line).out.replace(GERMAN, "")
    assert "Meisterhaft" in out or "Legendär" in out or "Sehr gut" in out
    assert [word for word in ENGLISH if f" {word}" in out or f">{word}" in out] == []


@pytest.mark.parametrize("format_", ["csv", "sqlite"])
def test_the_tables_of_an_export_use_it(german, format_):
    german(f"export {format_} -o out")
    data = Path("out/rolls.csv" if format_ == "csv" else "out").read_bytes()
    assert "Legendär+1".encode() in data and b"Superb" not in data


def test_sheets_are_read_with_it(german):
    Path("cy.txt").write_text("Name: Cy\nReiten: Sehr gut\nSingen: Legendär\n", "utf-8")
    german("import cy.txt")
    assert german.json("show Cy")["characters"][0]["skills"] == {"Reiten": 2, "Singen": 5}


def test_undo_takes_it_back(fudge):
    fudge("rule ladder=Abysmal:-4,Fair:0,Legendary:4")
    assert "Abysmal" in fudge("roll 4dF --dice ----").out
    fudge("undo 2")
    assert "Terrible-1" in fudge("roll 4dF --dice ----").out


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("Legendary:4", "Give all of it"),
        ("Bad,Fair,Good", "not a word with its level"),
        ("Bad:-1,Fair:0,Good:0", "taken"),
        ("Bad:-1,bad:0,Good:1", "taken"),
        ("Bad:-1,Fair:0,Major:1", "taken"),
        ("Bad:-1,Fair:0,Good+1:1", "not a word"),
        ("Bad:-1,Fair:0,Good:999", "limit"),
    ],
)
def test_a_ladder_that_would_be_misread_is_refused(fudge, value, words):
    fudge.refused(f"rule ladder={value}", words)


@pytest.mark.parametrize("level", range(-9, 10))
def test_each_level_is_read_back_from_its_word(level):
    ladder = {"Sehr übel": -4, "So-so": 0, "Gut": 1, "Legendär": 5}
    assert parse_level(level_word(level, ladder), ladder) == level

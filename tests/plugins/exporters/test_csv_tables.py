import csv
from collections import Counter
from pathlib import Path

import pytest

from fudgelog.core import Sheet
from fudgelog.core.commands import Import

SCENARIOS = sorted(Path(__file__).parents[2].glob("scenarios/*.txt"))


def table(fudge, name, *columns):
    fudge("export csv -o out")
    with Path("out", f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, strict=True))
    return [tuple(row[column] for column in columns) for row in rows] if columns else rows


def test_the_files_are_as_excel_wants_them(program):
    program("demo test.fudge")
    program("export csv")
    files = {file.name: file.read_bytes() for file in Path("test-csv").iterdir()}
    assert files.pop("plugin_events.csv").endswith(b"plugin,event,description,data\r\n")
    assert set(files) == {"rolls.csv", "wounds.csv", "points.csv"}
    for data in files.values():
        assert data.startswith(b"\xef\xbb\xbfseq,time,") and "Zoë".encode() in data
        assert data.count(b"\n") == data.count(b"\r\n") > 1


def test_a_roll_keeps_its_whole_arithmetic(fudge):
    fudge.script("add Zoë --skill Sword=Mediocre\nepisode\nwound Zoë hurt")
    entry = fudge.json("roll Zoë Sword --vs Poor --dice=--0+ --why 'a rope, \"frayed\"'")
    time = fudge.json(f"log {entry['seq']}")["time"]
    assert table(fudge, "rolls") == [
        {"seq": "5", "time": f"{time[:10]} {time[11:19]}", "episode": "1", "fight": "", "round": ""}
        | {"who": "Zoë", "who_id": "c2.1", "trait": "Sword", "level": "-1", "purpose": "action"}
        | {"faces": "[-][-][ ][+]", "dice": "-1", "typed": "TRUE", "dice_count": "4"}
        | {"dice_source": "4dF", "modifiers": "Hurt -1", "modifier": "-1", "performance": "-3"}
        | {"result": "Terrible", "difficulty": "-2", "difficulty_modifiers": ""}
        | {"success": "FALSE", "secret": "FALSE", "why": 'a rope, "frayed"'}
    ]


def test_bare_dice_and_typed_totals_leave_cells_empty(fudge):
    fudge.script("add Zoë\nroll 4dF --dice ++++\nroll Zoë Luck --dice=-2")
    assert table(fudge, "rolls", "who", "trait", "faces", "dice") == [
        ("", "", "[+][+][+][+]", "4"),
        ("Zoë", "Luck", "", "-2"),
    ]


def test_the_rows_are_the_story_as_it_stands(program):
    program("demo test.fudge")
    program.script("roll Zoë Luck\nundo\nedit Zoë --name Zed")
    rolls = table(program, "rolls", "who", "seq", "fight", "round", "modifiers")
    assert [roll[1:] for roll in rolls if roll[0] == "Zed"] == [
        ("7", "", "", ""),
        ("13", "1", "1", "outnumbered -1"),
        ("15", "1", "2", "outnumbered -1, Fudge Point +1"),
        ("18", "1", "3", ""),
        ("21", "1", "4", ""),
    ]
    assert rolls[-1] == ("Odo", "23", "", "", "Hurt -1")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *[(text, f"'{text}") for text in ["=1+1", "+1", "-1", "@SUM(A1)", "  =A1", "\xa0=A1"]],
        ("＝A1", "'＝A1"),
        ("\tx", "'\tx"),
        ("\rx", "'\nx"),
        ("a;=A1", "a;'=A1"),
        ("a\n=A1", "a\n'=A1"),
        ("a\0b\x1b[2J", "a\\x00b\\x1b[2J"),
        ("2 - 1 = 1; -1 at night", "2 - 1 = 1; -1 at night"),
    ],
)
def test_text_never_becomes_a_formula(fudge, text, cell):
    fudge(["roll", "4dF", f"--why={text}"])
    assert table(fudge, "rolls", "why") == [(cell,)]


def test_names_never_become_formulas(fudge):
    fudge.script("add =Zoë\nmod =Zoë 1 --why +dark\nroll =Zoë @Luck\nwound =Zoë hurt")
    assert table(fudge, "rolls", "who", "trait", "modifiers") == [("'=Zoë", "'@Luck", "'+dark +1")]
    assert table(fudge, "wounds", "who") == table(fudge, "points", "who") == [("'=Zoë",)]


def test_changes_of_points_add_up_to_the_balance(campaign, program):
    program.script("add Zoë\nepisode --award 2\nspend Zoë story 'a ferry'\naward Zoë --points=-1")
    campaign.execute(Import((Sheet("Zoë", points=5),), update=True))
    program.script("wound Zoë hurt\nspend Zoë shrug")
    assert table(program, "points", "cause", "change", "balance", "why") == [
        ("start", "1", "1", ""),
        ("award", "2", "3", ""),
        ("story", "-1", "2", "a ferry"),
        ("award", "-1", "1", ""),
        ("import", "4", "5", ""),
        ("shrug", "-1", "4", ""),
    ]


def test_a_wound_names_its_attacker_and_weapon(program):
    program("demo test.fudge")
    first, *_ = table(program, "wounds", "round", "who", "marked", "attacker", "weapon")
    assert first == ("1", "Thug 1", "hurt", "Zoë", "Sword")


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda path: path.stem)
def test_boxes_marked_less_boxes_erased_are_the_tracks(fudge, scenario):
    fudge(["run", scenario])
    boxes = Counter()
    for who, marked, erased in table(fudge, "wounds", "who", "marked", "erased"):
        boxes.update([(who, marked)] if marked else [])
        boxes.subtract([(who, erased)] if erased else [])
    cast = fudge.json("show")["characters"]
    assert boxes == Counter((one["name"], box["level"]) for one in cast for box in one["wounds"])

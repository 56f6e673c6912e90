import codecs
import shutil
from pathlib import Path

import pytest

SHEETS = Path(__file__).parent / "sheets"
ANSWERS = {
    "marta.md": {
        "Marta Kovač": ({"Strength": -1, "Agility": 2, "Luck": 1}, {"Stealth": 2, "First Aid": 0})
    },
    "brother-odo.txt": {
        "Brother Odo": (
            {"Health": 1, "Willpower": 3},
            {"Quarterstaff": 2, "Lore: Herbs": 1, "Singing": -3},
        )
    },
    "patrol.txt": {
        "Sergeant Vey": ({"Strength": 1}, {"Spear": 2, "Shouting": 4}),
        "Recruit": ({"Strength": 0}, {"Spear": -1}),
    },
    "roster.csv": {
        "Agnès": ({"Luck": 2, "Coordination": 0}, {"Pistol": 1}),
        "Boris": ({"Luck": -2, "Coordination": 1}, {"Piloting": -1}),
        "Chen": ({"Luck": 0, "Coordination": 0}, {"Pistol": -1, "Piloting": 3}),
    },
    "ship.toml": {"Wayfarer": ({"Hull": 2, "Luck": -1}, {"Gunnery": 1})},
}


@pytest.fixture(autouse=True)
def _sheets(folder):
    shutil.copytree(SHEETS, folder, dirs_exist_ok=True)


def cast(fudge):
    characters = fudge.json("show")["characters"]
    return {one["name"]: (one["attributes"], one["skills"]) for one in characters}


@pytest.mark.parametrize("file", ANSWERS)
def test_each_sample_gives_its_answer(fudge, file):
    assert fudge.json(f"import {file}")["unread"] == []
    assert cast(fudge) == ANSWERS[file]


def test_the_rest_of_a_sheet(fudge):
    fudge("import marta.md")
    [marta] = fudge.json("show")["characters"]
    assert (marta["fudge_points"], [one["level"] for one in marta["wounds"]]) == (2, ["scratch"])
    assert marta["story"] == "A locksmith's daughter who owes the wrong people."
    assert marta["notes"] == ["Gift: Never forgets a face"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize(("file", "ending"), [("roster.csv", "\r\n"), ("patrol.txt", "\r")])
def test_encodings(fudge, file, ending, encoding):
    text = Path(file).read_text("utf-8").replace("\n", ending)
    Path(file).write_bytes(codecs.encode(text, encoding))
    fudge(f"import {file}")
    assert cast(fudge) == ANSWERS[file]


def test_one_unclear_file_stops_them_all(fudge):
    fudge.refused("import marta.md unclear.txt", "unclear.txt, line 3", "Legendary")


def test_one_undo_removes_an_import(fudge):
    fudge("import " + " ".join(ANSWERS))
    assert len(cast(fudge)) == 8
    fudge("undo")
    assert cast(fudge) == {}


def test_a_dry_run_shows_what_it_read_and_writes_nothing(fudge):
    Path("ann.txt").write_text("Name: Ann\nBow: Good\nLikes cats")
    before = fudge("receipt").out
    shown = fudge("import ann.txt --dry-run").out
    assert all(words in shown for words in ("Bow Good", "ann.txt, line 3: Likes cats"))
    assert fudge("receipt").out == before


def test_update_merges_and_repeats_nothing(fudge):
    fudge("add 'marta kovac' --skill Stealth=Poor --skill Bow=Good")
    fudge.refused("import marta.md", "already", "--update")
    fudge("import marta.md --update")
    fudge("import marta.md --update")
    [marta] = fudge.json("show")["characters"]
    assert marta["skills"] == {"Stealth": 2, "Bow": 1, "First Aid": 0}
    assert (len(marta["notes"]), len(marta["wounds"])) == (1, 1)


def test_files_that_are_no_sheet(fudge):
    Path("empty.txt").touch()
    fudge.refused("import empty.txt", "No character was found in empty.txt")
    fudge.refused("import test.fudge", "not a text file")
    fudge.refused("import missing.txt", "missing.txt")

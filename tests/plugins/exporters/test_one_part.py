"""An export of one episode or one fight."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest

from fudgelog.core import Campaign

STORY = """
add Ada --skill Sword=Good --skill Baking=Fair --skill Sailing=Fair
add Bo --npc
episode Dawn
roll Ada Baking
fight start Ada Bo
attack Ada Bo
round --dice Ada=+1 --dice Bo=0
fight end
episode Noon
roll Ada Sailing --dice 0000
note "a hidden reef" --secret
fight start Ada Bo
attack Bo Ada
round --dice Ada=-2 --dice Bo=+4
fight end
episode Dusk
heal Ada --levels 5
add Latecomer
note "the tide helped" --about 11
"""


@pytest.fixture(autouse=True)
def story(fudge):
    fudge.script(STORY)


def rolls(folder):
    with (folder / "rolls.csv").open(encoding="utf-8-sig") as file:
        return [(row["episode"], row["fight"], row["trait"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_an_episode_has_its_story_its_rulings_and_the_sheets_as_it_left_them(fudge, format):
    fudge("amend 11 --dice ++++ --yes --why misread")
    page = fudge(f"export {format} --episode 2 --players").out
    wanted = ["Episode 2: Noon", "Fight 2", "the tide helped", "misread", "Superb+1", "helpless"]
    assert [words for words in wanted if words not in page] == []
    assert [one for one in ("Dawn", "Dusk", "Fight 1", "Latecomer", "reef") if one in page] == []


def test_a_fight_keeps_its_place_in_the_story(fudge, folder):
    fudge("export csv --fight 2")
    assert rolls(folder / "test-fight-2-csv") == [("2", "2", "Brawling")] * 2
    page = fudge("export html --fight 2").out
    assert "Episode 2: Noon" in page and "Fight 2 only" in page and "reef" not in page


@pytest.mark.parametrize("part", ["--episode 0", "--episode 2", "--fight 1"])
def test_a_database_of_one_part_has_every_row_that_it_refers_to(fudge, part):
    fudge(f"export sqlite {part} -o part.sqlite")
    with closing(sqlite3.connect("part.sqlite")) as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        assert len(db.execute("SELECT DISTINCT episode FROM entries").fetchall()) == 1


def test_actors_are_as_the_part_left_them(fudge, folder):
    fudge("export foundry --episode 1 -o actors")
    names = {json.loads(one.read_text("utf-8"))["name"] for one in (folder / "actors").iterdir()}
    assert names == {"Ada", "Bo"}


def test_whatever_a_plugin_reads_is_limited(folder):
    with Campaign(folder / "test.fudge") as campaign:
        view = campaign.view().only(episode=2)
        for entries in (view.story(), view.entries(), view.search(), view.as_players().entries()):
            assert [entry.seq for entry in entries] == [*range(10, 17), 20]
        assert [fight.number for fight in view.fights()] == [2]
        assert (view.state().episode, view.overview().episode) == (2, 2)
        assert view.statistics().characters[0].typed.rolls == 2


def test_a_fight_that_runs_into_the_next_episode_is_cut_there(fudge):
    fudge.script("fight start Ada Bo\nattack Ada Bo\nround\nepisode Night\nround\nfight end")
    dusk, night = (fudge(f"export html --episode {number}").out for number in (3, 4))
    assert '"fight-3-round-1"' in dusk and "fight-3-round-2" not in dusk
    assert '"fight-3-round-2"' in night and "fight-3-round-1" not in night


def test_what_cannot_be_limited_says_so(fudge, folder):
    fudge.refused("export jsonl --episode 1 -o log.jsonl", "whole log")
    fudge.refused("export html --episode 4", "no episode 4", "0 to 3")
    fudge.refused("export html --fight 3", "no fight 3")
    fudge.refused("export html --fight 1 --episode 1", "an episode or a fight")
    assert not (folder / "log.jsonl").exists()

import pytest

from fudgelog.core._fight import combat
from fudgelog.events import Modifier

FIGHT = """
add Ann --skill Sword=Good --weapon Sword
add Bo --skill Sword=Good --weapon Sword
fight start party
attack Ann Bo
round --dice Ann=+1 --dice Bo=0
"""
ROUND = 6


@pytest.fixture
def fight(fudge):
    fudge.script(FIGHT)
    return fudge


def wounds(fudge, name):
    return [wound["level"] for wound in fudge.json(f"show {name}")["characters"][0]["wounds"]]


def dice_in_story(fudge):
    events = (event for entry in fudge.json("log -n 0")["entries"] for event in entry["events"])
    return [event["dice"] for event in events if event["type"] == "rolled"]


def test_amend_decides_later_rounds_again_with_their_own_dice(fight):
    fight.script("round --dice Ann=0 --dice Bo=0\nadd Cy\nround --dice Ann=0 --dice Bo=+1")
    before, dice = fight.json("show")["characters"], dice_in_story(fight)
    amended = fight.json(f"amend {ROUND} --dice Ann=+3 --yes")
    # Bo is now Hurt from round 1, so he loses round 2 and only ties round 3.
    assert (wounds(fight, "Ann"), wounds(fight, "Bo")) == ([], ["scratch", "hurt"])
    assert "Bo, wounds: Scratch → Scratch, Hurt (-1)" in amended["changes"]
    assert dice_in_story(fight)[1:] == dice[1:]
    assert [one["id"] for one in fight.json("show")["characters"]] == [one["id"] for one in before]
    assert "[+1] typed" in fight(f"log {ROUND}").out
    fight("undo")
    assert fight.json("show")["characters"] == before


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_amend_shows_the_change_first_and_writes_only_on_yes(fight, answer):
    receipt = fight("receipt").out
    declined = fight(f"amend {ROUND} --mod Ann=2", stdin=answer, status=1)
    assert "Bo, wounds: Scratch → Hurt (-1)" in declined.out
    assert "Hurt" in fight(f"amend {ROUND} --mod Ann=2 --dry-run").out
    assert fight("receipt").out == receipt
    assert fight.json(f"amend {ROUND} --mod Ann=2", stdin="y\n")["seq"] == 8
    assert wounds(fight, "Bo") == ["hurt"]


def test_a_later_command_that_no_longer_holds_is_named(fight):
    fight.script("defend Bo\nnote kept")
    line = f"amend {ROUND} --dice Ann=+4 --dice Bo=-1 --yes"
    fight.refused(line, "#7 (Bo defends)", "Bo is helpless", "--drop-invalid")
    assert "Left out: #7" in fight(f"{line} --drop-invalid").out
    story = fight("log").out
    assert "kept" in story and "Bo defends" not in story


def test_dice_that_nobody_rolled_are_never_invented_silently(fudge):
    fudge.script(
        FIGHT.replace("attack Ann Bo", "surprise Ann Bo --dice Ann=+1 --dice Bo=0\nattack Ann Bo")
    )
    line = "amend 5 --dice Bo=+4 --yes"
    fudge.refused(line, "#7 now needs a combat roll for Bo", '--later-dice "7:Bo=DICE"')
    assert "so it is rolled now" in fudge(f"{line} --roll-missing").out
    fudge("undo")
    fudge(f"{line} --later-dice 7:Bo=+4")
    assert wounds(fudge, "Ann") == ["hurt"]


def test_amend_keeps_boosts_and_can_be_amended_by_either_number(fight):
    fight.script("spend Ann boost\nroll Bo Luck")
    assert fight.json(f"amend {ROUND} --dice Ann=+2 --yes")["performances"]["Ann"] == 4
    assert fight.json("amend 7 --mod Ann=1 --yes")["performances"]["Ann"] == 5
    assert fight.json("show Ann")["characters"][0]["fudge_points"] == 0


def test_amend_on_a_branch_leaves_the_story_alone(fight):
    fight(f"amend {ROUND} --mod Ann=2 --branch fixed --yes")
    assert wounds(fight, "Bo") == ["hurt"]
    fight("switch main")
    assert wounds(fight, "Bo") == ["scratch"]


def test_a_lone_roll_is_amended_without_a_name_and_by_todays_name(fudge):
    fudge.script("add Ann\nroll Ann Luck --dice 0\nroll 4dF+1 --dice 0\nedit Ann --name Cy")
    assert fudge.json("amend 3 --dice ++00 --yes")["performance"] == 2
    assert fudge.json("amend 3 --mod Cy=1 --yes")["performance"] == 3
    assert fudge.json("amend 4 --dice -2 --mod 1 --yes")["performance"] == 0


def test_an_entry_is_decided_by_the_plugins_of_its_time(fudge):
    fudge.script(FIGHT.replace("attack", "equip Bo Mail --kind armor\nattack"))
    fudge.script("plugins disable armor\nround --dice Ann=+1 --dice Bo=0")
    assert wounds(fudge, "Bo") == ["scratch"]
    # Armor still stops the first round's blow, and still does not stop the second's.
    for _ in range(2):
        fudge("amend 7 --dice Ann=+2 --yes")
        assert wounds(fudge, "Bo") == ["scratch"]
    fudge.script("plugins enable armor\nspend Ann boost")
    assert wounds(fudge, "Bo") == ["scratch"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend 5 --mod Ann=1", "rolled no dice"),
        ("amend 6", "No correction"),
        ("amend 6 --dice +1", "Several characters rolled"),
        ("amend 6 --dice Cy=+1", "Cy did not roll"),
        ("amend 6 --dice Ann=+9", "can't total"),
        ("amend 8 --dice +1", "not part of the story"),
        ("amend 99 --dice +1", "no entry #99"),
        ("amend 6 --mod Ann=1 --later-dice Bo=0", "SEQ:NAME=DICE"),
    ],
)
def test_an_amendment_that_makes_no_sense_is_refused(fight, line, cause):
    fight.script("add Cy\nroll Cy Luck\nundo")
    fight.refused(f"{line} --yes", cause)


def test_undoing_a_boost_is_no_way_to_reroll_a_second_test(fight):
    fight.script("attack Ann Bo --critical eye\nround --dice Ann=0 --dice Bo=0\nspend Ann boost")
    second_test = dice_in_story(fight)[-1]
    assert (second_test["typed"], second_test["entry"]) == (False, 9)
    fight.script("undo\nspend Ann boost")
    assert dice_in_story(fight)[-1] == second_test


def test_after_undoing_a_round_each_undo_still_takes_back_one_command(fight):
    fight.script(
        f"spend Ann boost\nround\namend {ROUND} --mod Ann=1 --yes --drop-invalid\nundo --round"
    )
    assert fight.json("show")["fight"]["round"] == 1
    fight("undo")
    assert fight.json("show")["fight"]["round"] == 0


def test_a_boost_lapses_with_its_roll_and_the_preview_says_so(fight):
    fight.script("round --dice Ann=0 --dice Bo=0\nspend Bo boost")
    assert (
        "Bo no longer rolls in #8" in fight(f"amend {ROUND} --dice Ann=+4 --dice Bo=-1 --yes").out
    )
    assert fight.json("show Bo")["characters"][0]["fudge_points"] == 1
    assert "boosts" not in fight("log").out


def test_a_dropped_roll_takes_its_boost_with_it(fight):
    fight.script("roll Bo Sword\nspend Bo boost")
    fight(f"amend {ROUND} --dice Ann=+4 --dice Bo=-1 --yes --drop-invalid")
    assert "boosts" not in fight("log").out


def test_two_spellings_of_a_name_add_up(fight):
    assert fight.json(f"amend {ROUND} --mod Ann=1 --mod ann=2 --yes")["performances"]["Ann"] == 5
    fight.refused(f"amend {ROUND} --mod Ann=1 --later-dice 2:Ann=0 --yes", "does not reach")


def test_new_wording_does_not_stop_a_revision(fight, monkeypatch):
    fight.script("attack Ann Bo --critical eye\nround --dice Ann=+2 --dice Bo=0 --dice Ann=+2")
    monkeypatch.setattr(combat, "_CRITICAL", Modifier("called shot", -2, "core"))
    assert "called shot -2" in fight("spend Ann boost").out


def test_undoing_a_later_round_keeps_a_correction_and_says_so(fight):
    fight.script(f"round\namend {ROUND} --dice Ann=+3 --yes")
    assert "Amended #6 (the correction itself stays)" in fight("undo --round").out
    assert wounds(fight, "Bo") == ["hurt"]

import pytest

from fudgelog.cli._commands import undo
from fudgelog.core import commands as c

DUEL = """
add Ann --skill Sword=Good --weapon Sword
add Bo --skill Sword=Good --weapon Sword
fight start party
attack Ann Bo
"""


@pytest.fixture
def duel(fudge):
    fudge.script(DUEL)
    return fudge


def state(fudge, options=""):
    return fudge.json(f"show {options}") | {"seq": None, "branch": None}


def test_undo_says_what_it_undid_and_redo_brings_back_the_same_dice(duel):
    rolled = duel.json("round")
    after = state(duel)
    assert "#6 Round 1" in duel("undo").out
    assert state(duel)["fight"]["round"] == 0
    assert duel.json("redo")["redone"] == [6]
    assert state(duel) == after
    assert duel.json("log")["entries"][-1]["events"] == rolled["events"]


def test_undoing_a_round_brings_back_stun_timers_aims_and_declarations(duel):
    duel.script("wound Bo very-hurt --stun\naim Ann Bo\nround\nattack Ann Bo --critical eye")
    before = state(duel)
    assert before["characters"][0]["next_round"].endswith("going for the eye; has Bo lined up")
    assert before["characters"][1]["wounds"][0]["rounds"] == 1
    duel.script("round\nnote one\nnote two")
    after = state(duel)
    assert duel.json("undo --round")["undone"] == [12, 11, 10]
    assert state(duel) == before
    duel("redo")
    assert state(duel) == after


def test_redo_by_round_goes_on_until_a_round_has_been_rolled(duel):
    duel.script("round --dice Ann=0 --dice Bo=0\ndefend Bo\nround\nundo 4")
    assert duel.json("redo --round")["redone"] == [5, 6]
    assert duel.json("redo --round")["redone"] == [7, 8]


def test_undo_goes_back_to_the_start_and_no_further(fudge):
    fudge.script("add Ann\n" + "award Ann\n" * 120)
    fudge.refused("undo 122", "only 121 commands")
    assert "and 101 more" in fudge("undo 121").out
    fudge.refused("undo", "no command to undo")
    fudge("redo 100")
    assert fudge.json("show")["characters"][0]["fudge_points"] == 100


def test_a_new_command_ends_what_redo_can_reach(duel):
    duel.script("undo\nnote instead")
    duel.refused("redo", "a new command came after")


def test_undo_and_redo_pass_over_plugins_and_reveals(duel):
    duel.script("note psst --secret\nreveal 6\nplugins disable armor")
    assert duel.json("undo")["undone"] == [6]
    duel.script("plugins disable firearms\nredo")
    assert "psst" in duel("log --players").out
    duel.refused("equip Ann Mail --kind armor", "armor")


def test_house_rules_belong_to_the_story_except_those_it_began_with(program):
    program("new x.fudge --rule penalties=sum")
    program.script("rule wound-table=track\nundo")
    program.refused("undo", "no command")
    rules = program.json("rule")["rules"]
    assert (rules["penalties"], rules["wound-table"]) == ("sum", "chart")


def test_show_at_gives_any_earlier_moment_undone_ones_too(duel):
    moments = {}
    for line in ("round", "round", "undo 2", "wound Bo hurt", "branch other --at 6"):
        seq = duel.json(line)["seq"]
        moments[seq] = state(duel)
    assert {seq: state(duel, f"--at {seq}") for seq in moments} == moments
    duel.refused("show --at 99", "no entry #99")


def test_branches_keep_their_own_stories_and_output_names_them(duel):
    duel("branch 'What If'")
    assert "[on branch What If]" in duel("wound Bo hurt").err
    assert all(
        "[on branch What If]" in duel(view).err for view in ("show", "log", "stats", "replay")
    )
    assert "branch What" not in duel("switch MAIN").out
    assert duel.json("diff main 'what if'")["changes"] == ["Bo, wounds: none → Hurt (-1)"]
    assert duel.json("diff 7 5")["changes"] == ["Bo, wounds: Hurt (-1) → none"]
    assert duel.json("branch")["branches"] == {"main": 5, "What If": 7}
    duel.refused("branch 'what if'", "already a branch")
    duel.refused("switch nowhere", "main and What If")


def story(fudge):
    return [entry["seq"] for entry in fudge.json("log")["entries"]]


def test_undo_to_an_entry_ends_the_story_there_and_redo_comes_back_by_steps(duel):
    assert duel.json("undo --to 2")["undone"] == [5, 4, 3]
    assert story(duel) == [1, 2]
    duel("redo")
    assert story(duel) == [1, 2, 3]
    duel.refused("undo --to 3", "already ends")
    duel.refused("undo --to 5", "branch NAME --at 5")
    duel.refused("undo 2 --to 1", "either")


@pytest.mark.parametrize(("goal", "expected"), [(3, [1, 2, 3]), (5, [1, 2, 5]), (2, [1, 2])])
def test_undo_to_goes_to_an_entry_as_it_was_or_as_amended(fudge, goal, expected):
    fudge.script("add Ann\nroll Ann Luck\nrest\namend 3 --mod 1 --yes\nnote later")
    before = story(fudge)
    steps = len(fudge.json(f"undo --to {goal}")["events"][0]["steps"])
    assert story(fudge) == expected
    fudge(f"redo {steps}")
    assert story(fudge) == before


def test_what_redo_cannot_reach_can_be_had_as_the_refusal_says(duel):
    before = state(duel)
    duel.script("undo\nundo 2\nredo\nnote instead")
    duel.refused("redo", "branch NAME --at 5")
    duel("branch back --at 5")
    assert state(duel) == before


@pytest.mark.parametrize(("answer", "status", "left"), [("y\n", 0, 1), ("\n", 1, 5)])
def test_a_long_undo_is_shown_first_at_a_terminal(duel, monkeypatch, answer, status, left):
    monkeypatch.setattr(undo, "_someone_is_there", lambda: True)
    asked = duel("undo 4", stdin=answer, status=status)
    assert "takes back 4 commands" in asked.err and "undo --to 4" in asked.err
    assert len(story(duel)) == left


def test_a_short_undo_a_script_and_a_pipe_are_never_asked(duel, monkeypatch):
    duel("undo 4")
    monkeypatch.setattr(undo, "_someone_is_there", lambda: True)
    duel.script("redo 4\nundo 4\nredo 4")
    assert "?" not in duel("undo 3").err


def test_the_log_says_which_dice_were_seeded(fudge):
    fudge("add Ann")
    fudge("--seed 1 roll Ann Luck")
    fudge("--seed 1 roll Ann Luck --dice 0")
    fudge("roll Ann Luck")
    fudge("amend 3 --mod 1 --yes")
    assert [seq for seq in range(3, 9) if "seeded dice" in fudge(f"log {seq}").out] == [3, 6]


def test_a_view_holds_the_receipts_of_its_own_past_only(campaign):
    receipt = campaign.receipt()
    campaign.execute(c.Add("Ann"))
    view = campaign.view(players=True)
    assert view.holds(receipt) and view.holds(campaign.receipt())
    assert not any(map(view.holds, ["2" + receipt[1:], "9" + receipt[1:], "1-", "", "x"]))

import pytest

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
    duel.refused("redo", "A new command ends")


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
    assert "[on branch What If]" in duel("wound Bo hurt").out
    assert all(
        "[on branch What If]" in duel(view).out for view in ("show", "log", "stats", "replay")
    )
    assert "branch What" not in duel("switch MAIN").out
    assert duel.json("diff main 'what if'")["changes"] == ["Bo, wounds: none → Hurt (-1)"]
    assert duel.json("diff 7 5")["changes"] == ["Bo, wounds: Hurt (-1) → none"]
    assert duel.json("branch")["branches"] == {"main": 5, "What If": 7}
    duel.refused("branch 'what if'", "already a branch")
    duel.refused("switch nowhere", "main and What If")

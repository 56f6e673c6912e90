import pytest


@pytest.fixture
def forked(fudge):
    fudge.script("add Ann\nnote ours\nbranch what-if --at 2\nnote theirs")
    return fudge


def branches(fudge):
    listed = fudge.json("branch")
    return listed["branch"], listed["branches"]


def notes(fudge):
    entries = fudge.json("log")["entries"]
    return [one["text"] for entry in entries for one in entry["events"] if one["type"] == "noted"]


@pytest.mark.parametrize("standing_on", ["what-if", "main"])
def test_a_renamed_branch_keeps_its_story_and_its_redo(forked, standing_on):
    forked.script(
        f"undo\nswitch {standing_on}\nbranch what-if --rename Plan-B\nswitch plan-b\nredo"
    )
    assert branches(forked) == ("Plan-B", {"main": 3, "Plan-B": 5})
    assert notes(forked) == ["theirs"]


@pytest.mark.parametrize("standing_on", ["what-if", "main"])
def test_a_dropped_branch_leaves_the_list_and_can_be_had_back(forked, standing_on):
    forked(f"switch {standing_on}")
    assert "ended with #5" in forked("branch what-if --drop").out
    assert (branches(forked), notes(forked)) == (("main", {"main": 3}), ["ours"])
    forked("branch what-if --at 5")
    assert notes(forked) == ["theirs"]


@pytest.mark.parametrize("standing_on", ["what-if", "main"])
def test_a_kept_branch_becomes_the_main_line_and_the_old_one_a_branch(forked, standing_on):
    forked.script(f"switch main\nundo\nswitch {standing_on}\nbranch what-if --keep")
    assert branches(forked) == ("main", {"main": 5, "old-main": 2})
    assert notes(forked) == ["theirs"]
    assert "what-if" not in forked("log").out
    forked.refused("redo", "no command to redo")
    forked.script("switch old-main\nredo\nbranch old-main --keep")
    assert (notes(forked), branches(forked)[1]) == (["ours"], {"main": 3, "old-main-2": 5})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("main --drop", "main line"),
        ("main --rename trunk", "main line"),
        ("what-if --rename Main", "already a branch"),
        ("other --keep", "no branch 'other'"),
        ("what-if --keep --drop", "Choose one"),
    ],
)
def test_tidying_that_makes_no_sense_is_refused(forked, options, cause):
    forked.refused(f"branch {options}", cause)

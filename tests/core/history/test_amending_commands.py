import pytest

from fudgelog.core import Refusal, Seat
from fudgelog.core import commands as c
from fudgelog.events import Rolled

SHOOTOUT = """
add Ann --skill Pistol=Fair --weapon Pistol --kind firearm
add Bo --attr Coordination=Terrible
fight start party
attack Ann Bo
dodge Bo
round --dice Ann=-1 --dice Bo=-1
note "Bo yelps"
"""
ATTACK = 5


def sheet(fudge, name):
    return fudge.json(f"show {name}")["characters"][0]


def wounds(fudge, name):
    return [wound["level"] for wound in sheet(fudge, name)["wounds"]]


def test_a_wrong_range_is_put_right_rounds_later(fudge):
    fudge.script(SHOOTOUT)
    assert wounds(fudge, "Bo") == ["hurt"]
    line = f'amend {ATTACK} --replace "attack Ann Bo --range long"'
    assert "Bo, wounds: Hurt (-1) → none" in fudge(f"{line} --dry-run").out
    assert wounds(fudge, "Bo") == ["hurt"]
    fudge(line, stdin="y\n")
    assert wounds(fudge, "Bo") == []
    assert "Bo yelps" in fudge("log").out
    fudge("undo")
    assert wounds(fudge, "Bo") == ["hurt"]


def test_a_replaced_sheet_keeps_its_character(fudge):
    fudge.script(SHOOTOUT + "edit Bo --name Cy")
    fudge('amend 3 --replace "add Bo --attr Coordination=Superb" --yes')
    assert (sheet(fudge, "Cy")["id"], wounds(fudge, "Cy")) == ("c3.1", [])
    fudge('amend 6 --replace "idle Cy" --yes')
    assert "Cy does nothing" in fudge("log").out


def test_a_replaced_roll_keeps_its_dice_and_its_boost_unless_it_has_new_dice(fudge):
    fudge.script("add Ann --skill Sword=Great\nroll Ann Luck --dice +1\nspend Ann boost")
    assert fudge.json('amend 3 --replace "roll Ann Sword" --yes')["performance"] == 4
    assert fudge.json('amend 3 --replace "roll Ann Sword --dice -1" --yes')["performance"] == 2
    assert fudge.json("amend 3 --mod 1 --yes")["performance"] == 3


def test_dice_are_not_passed_to_another_roller_or_to_a_throw_of_another_size(fudge):
    fudge.script("add Ann\nadd Bo\nroll Ann Luck\nroll 4dF")
    fudge.refused('amend 4 --replace "roll Bo Luck" --yes', "roll for Bo that nobody made")
    fudge.refused('amend 5 --replace "roll 2dF" --yes', "that nobody made")


def test_a_struck_command_leaves_the_story_and_undo_brings_it_back(fudge):
    fudge.script("add Ann\nwound Ann hurt\nroll Ann Sword --dice 0")
    assert "Struck out #3" in fudge("amend 3 --strike --yes").out
    assert wounds(fudge, "Ann") == []
    assert fudge.json("log")["entries"][-2]["events"][0]["performance"] == -2
    fudge("undo")
    assert wounds(fudge, "Ann") == ["hurt"]


def test_the_latest_command_can_be_struck_and_every_view_still_reads(fudge):
    fudge.script("add Ann\nroll Ann Luck\namend 3 --strike --yes")
    for line in ("log --all", "log --players", "log 4", "stats", "verify", "export html -o a.html"):
        fudge(line)
    assert [entry["seq"] for entry in fudge.json("log")["entries"]] == [1, 2, 4]


def test_striking_what_later_commands_need_names_them(fudge):
    fudge.script(SHOOTOUT)
    fudge.refused("amend 4 --strike --yes", "#5 (Ann attacks Bo", "--drop-invalid")
    fudge.script("roll Bo Luck\n" * 10)
    fudge.refused("amend 3 --strike --yes", "Bo is not in the cast", "same goes for 6 later")


def test_a_name_in_the_line_needs_no_quotes(fudge):
    fudge.script("add Thug --count 2\nwound Thug* hurt")
    fudge('amend 3 --replace "wound Thug 2 very hurt" --yes')
    assert (wounds(fudge, '"Thug 1"'), wounds(fudge, '"Thug 2"')) == ([], ["very-hurt"])


def test_a_struck_boost_gives_the_point_back(fudge):
    fudge.script("add Ann\nroll Ann Luck --dice 0\nspend Ann boost\nrest")
    assert fudge.json("amend 5 --strike --yes")["performance"] == 0
    assert sheet(fudge, "Ann")["fudge_points"] == 1
    assert "boosts" not in fudge("log").out


def test_what_replaces_a_secret_is_secret(fudge):
    fudge.script('note "the butler" --secret\namend 2 --replace "note cook" --yes')
    assert "cook" in fudge("log").out
    assert "cook" not in fudge("log --all --players --json").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ('3 --replace "show"', "not a command of the story"),
        ('3 --replace "export html -o a.html"', "not a command of the story"),
        ('3 --replace ""', "not a command of the story"),
        ('3 --replace "undo"', "not undo"),
        ('3 --replace "roll Bo Luck"', "Bo"),
        ('3 --replace "roll Ann Luck --secret"', "was public"),
        ('3 --replace "rest" --strike', "several corrections"),
        ("3 --strike --mod 1", "several corrections"),
        ("1 --strike", "first entry"),
        ("5 --strike", "itself a correction of #3"),
    ],
)
def test_a_replacement_that_makes_no_sense_is_refused(fudge, folder, options, cause):
    fudge.script("add Ann\nroll Ann Luck\namend 3 --mod 1 --yes\nadd Bo")
    fudge.refused(f"amend {options} --yes", cause)
    assert not (folder / "a.html").exists()


@pytest.mark.parametrize(
    "replacement", [c.Roll("Ann", "Sword"), {"type": "roll", "who": "Ann", "trait": "Sword"}]
)
def test_a_program_gives_the_replacement_as_a_command_or_as_json(campaign, replacement):
    campaign.execute(c.Add("Ann"))
    campaign.execute(c.Roll("Ann", "Luck"))
    first = campaign.execute(c.Amend(3, replace=replacement), key="k")
    assert campaign.view().entry(4).of(Rolled)[0].trait.name == "Sword"
    assert campaign.execute(c.Amend(3, replace=replacement), key="k").seq == first.seq


def test_each_boost_of_a_roll_adds_just_two_entries_up_to_a_limit(campaign):
    with campaign.transaction():
        for command in (c.Add("Ann"), c.Award("Ann", 200), c.Roll("Ann", "Luck", dice="0")):
            campaign.execute(command)
        outcomes = [campaign.execute(c.Boost("Ann")) for _ in range(100)]
    assert (outcomes[-1].seq, outcomes[-1].summary["performance"]) == (204, 100)
    with pytest.raises(Refusal, match="the limit"):
        campaign.execute(c.Boost("Ann"))
    campaign.execute(c.Undo())
    assert campaign.view().overview().characters[0].fudge_points == 102


def test_a_players_boost_passes_over_a_roll_that_they_cannot_see(campaign):
    rolls = (c.Roll("Ann", "Luck", dice="0"), c.Roll("Ann", "Luck", dice="+2", secret=True))
    for command in (c.Add("Ann"), *rolls):
        campaign.execute(command)
    assert campaign.preview(c.Boost("Ann")).outcome.summary["performance"] == 3
    assert Seat(campaign, "player", "Ann").execute(c.Boost("Ann")).summary["performance"] == 1
    assert not campaign.audit().differs

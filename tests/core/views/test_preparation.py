"""Preparation, rehearsals, plans and other branches stay behind the Narrator's screen."""

import pytest

from fudgelog.core import Refusal, Seat
from fudgelog.core import commands as c


def seen(fudge, *views):
    lines = [f"{view} --players {form}" for view in views for form in ("", "--json")]
    return fudge.script("\n".join(lines)).out + fudge("export jsonl --players").out


def test_what_was_done_to_an_npc_before_they_appeared_stays_hidden(fudge):
    fudge.script(
        "add Zoë\nadd Lich --npc\nwound Lich hurt --why ritual\nmod Lich 1 --why invisible\n"
        "fight start Zoë Lich\nmod Lich -1 --why dazzled\nattack Zoë Lich\n"
        "round --dice Zoë=-4 --dice Lich=-1\nmod Lich --clear"
    )
    text = seen(fudge, "log --all", "log 9", "show --at 8", "diff 4 8", "replay", "stats")
    assert "ritual" not in text and "invisible" not in text and "dazzled" in text
    [lich] = [one for one in fudge.json("stats --players")["characters"] if one["npc"]]
    assert lich["wounds_taken"] == {}
    assert "Narrator +1" in fudge("log 9 --players").out


@pytest.mark.parametrize(("begin", "end"), [("branch try", "switch main"), ("note on", "undo 3")])
def test_a_rehearsal_stays_hidden_once_the_npc_has_appeared(fudge, begin, end):
    fudge.script(
        f"add Zoë\nadd Lich --npc\n{begin}\nfight start Zoë Lich\nattack Lich Zoë\n"
        f"round --dice Lich=++++ --dice Zoë=----\n{end}\nfight start Zoë Lich\nattack Lich Zoë\n"
        "round --dice Lich=0 --dice Zoë=0"
    )
    text = seen(fudge, "log --all", "show --at 7", "diff 4 7", "stats")
    assert "[+]" not in text and "near-death" not in text and "hits" not in text
    assert fudge.json("stats --players")["rerolls"] == []
    fudge.script("undo\nround --dice Lich=1 --dice Zoë=0")
    assert len(fudge.json("stats --players")["rerolls"]) == 2


def test_an_undone_rename_is_in_no_view_of_the_past(fudge):
    fudge.script("add Monk --npc\nroll Monk Luck\nedit Monk --name Duke\nundo")
    assert "Duke" not in seen(fudge, "show --at 4", "diff 3 4", "diff 4 5", "log --all")


def test_an_npcs_declaration_is_seen_only_once_a_round_has_carried_it_out(fudge):
    fudge.script("add Zoë\nadd Ogre --npc\nfight start Zoë Ogre")
    before = fudge.json("show --players")
    fudge.script("dodge Ogre --why feint\nattack Ogre Zoë --why hungry")
    assert fudge.json("show --players") == before | {"seq": 6}
    assert "hungry" not in seen(fudge, "log --all", "replay", "diff 4 6")
    fudge("round --dice Zoë=0 --dice Ogre=0")
    text = seen(fudge, "log --all", "replay")
    assert "hungry" in text and "feint" not in text
    assert fudge.json("show Ogre --players")["characters"][0]["next_round"] is None


def test_later_dice_for_a_secret_roll_are_not_in_the_amendment(fudge):
    fudge.script("add Zoë\nroll Zoë Luck --dice 0\nroll Zoë Luck --secret")
    fudge("amend 3 --dice 1 --later-dice 4:Zoë=+0+- --yes")
    text = seen(fudge, "log --all")
    assert "Amended #3" in text and "+0+-" not in text


def test_importing_a_sheet_again_does_not_publish_it(fudge, tmp_path):
    fudge.script("add Zoë --narrator-note cursed\nadd Lich --npc --story phylactery")
    (file := tmp_path / "cast.json").write_text(fudge("show --json").out, "utf-8")
    fudge("edit Zoë --skill Sword=Good")
    fudge(["import", str(file), "--update"])
    text = seen(fudge, "log --all", "show")
    assert "phylactery" not in text and "cursed" not in text


def test_a_view_of_one_branch_has_nothing_of_another(campaign):
    campaign.execute(c.Add("Zoë"))
    seat = Seat(campaign, "player", "Zoë")
    before = seat.view().overview().characters
    for command in (c.Branch("ambush"), c.Wound("Zoë", "hurt"), c.Note("arrows"), c.Hide(5)):
        campaign.execute(command)
    view = seat.view()
    assert view.overview().characters == view.overview(at=4).characters == before
    assert [one.seq for one in view.search(all=True)] == [1, 2]
    assert "ambush" not in repr([*view.entries(), view.branches(), view.overview(at=4)])
    with pytest.raises(Refusal, match="no branch"):
        view.diff("main", "ambush")
    assert campaign.view(branch="MAIN").overview().characters == before


def test_a_feed_stays_on_its_branch_under_any_name(campaign):
    campaign.execute(c.Note("a clue", secret=True))
    campaign.execute(c.Branch("side"))
    feed = campaign.follow(campaign.seq, players=True)
    for command in (
        c.Switch("main"),
        c.Note("elsewhere"),
        c.Reveal(2),
        c.Branch("side", rename="aside"),
        c.Switch("aside"),
        c.Note("here"),
    ):
        campaign.execute(command)
    told = [view.tell(entry)[-1].text for view, entry in (next(feed), next(feed))]
    assert told == ["Note: a clue", "Note: here"]


def test_writing_the_narrators_export_says_whose_it_is(fudge):
    fudge("add Zoë")
    assert "Narrator's copy" in fudge("export html -o recap.html").err
    assert fudge("export html --players -o recap.html").err == ""


def test_the_page_that_the_demo_recommends_is_the_players(fudge):
    assert "export html --players" in fudge("demo other.fudge").out


def test_a_player_can_boost_a_round_of_which_something_is_withheld(campaign):
    for command in (
        c.Add("Zoë"),
        c.Add("Lich", npc=True),
        c.Mod("Lich", 1, why="invisible"),
        c.StartFight(("Zoë", "Lich")),
        c.Attack("Zoë", "Lich"),
        c.PlayRound({"Zoë": "0", "Lich": "-1"}),
    ):
        campaign.execute(command)
    outcome = Seat(campaign, "player", "Zoë").execute(c.Boost("Zoë"))
    assert "Zoë hits Lich" in outcome.text and "invisible" not in outcome.text

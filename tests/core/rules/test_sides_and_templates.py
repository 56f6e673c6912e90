"""Sides, spreading attacks, templates, and the odds that go by them."""

import pytest
from support.skirmish import cast, declared, fight

from fudgelog.core import Refusal, Seat
from fudgelog.core import commands as c

THUG = c.Add("Thug", {"Club": 1}, weapon="Club", template=True, narrator_note="flees when hurt")


def sides(game):
    found = game.campaign.view().overview().sides()
    return {side: [one.name for one in members] for side, members in found.items()}


def fighters(odds):
    return [list(side.fighters) for side in odds.sides]


class TestSides:
    def test_a_side_is_assumed_until_it_is_given_and_keeps_its_first_spelling(self):
        game = cast(Ann="").given(c.Add("Orc", count=3), c.Add("Elf", npc=True, side="PARTY"))
        game.given(c.Edit("Orc 2", side="Wolves"), c.Edit("Orc 3", side="wolves"))
        assert sides(game) == {
            "party": ["Ann", "Elf"],
            "foes": ["Orc 1"],
            "Wolves": ["Orc 2", "Orc 3"],
        }

    def test_a_side_is_a_group_but_party_is_only_the_player_characters(self):
        game = cast(Ann="").given(c.Add("Orc", count=2), c.Add("Elf", npc=True, side="party"))
        game.given(c.StartFight(("foes", "party")))
        assert game.campaign.view().overview().fight.fighters == ("Orc 1", "Orc 2", "Ann")

    def test_a_spread_goes_by_joining_order_however_they_are_named(self):
        game = fight(Ann="Sword", Bo="Sword", X="", Y="", Z="")
        game.given(c.Attack("Z,Y,X", "Bo,Ann", spread=True, disarm=True))
        assert [declared(game, who)[1:] for who in "XYZ"] == [("Ann",), ("Bo",), ("Ann",)]

    def test_a_round_names_whoever_did_nothing(self):
        game = fight(Ann="", Bo="", Cy="", Di="").given(c.Attack("Ann", "Bo"), c.Idle("Di"))
        assert "Cy and Di do nothing" in game.when(c.PlayRound(), {"Ann": "0", "Bo": "0"}).text

    def test_the_best_of_several_attackers_surprises(self):
        game = fight(Ann="", Bo="", X="", Y="")
        dice = {"Ann": "-3", "Bo": "+1", "X": "0", "Y": "+1"}
        assert game.when(c.Surprise("Ann,Bo", "X,Y"), dice).summary["surprised"] == ["X"]


class TestTemplates:
    def test_no_pattern_or_side_catches_one(self):
        game = cast(Ann="").given(THUG, c.Add("Thug", count=2), c.StartFight(("Ann", "Thug*")))
        game.given(c.Attack("Ann", "foes"), c.Retire("*"))
        overview = game.campaign.view().overview()
        assert (overview.characters, [one.name for one in overview.templates]) == ((), ["Thug"])

    @pytest.mark.parametrize(
        "command",
        [c.StartFight("Thug"), c.Roll("Thug", "Club"), c.Wound("Thug", "hurt"), c.Award("Thug")],
    )
    def test_it_takes_no_part_in_play(self, command):
        assert cast().given(THUG).refuses(command, "is a template").code == "template"

    def test_the_start_of_a_name_prefers_a_real_character(self):
        game = cast().given(THUG, c.Add("Thug", count=1), c.Wound("Thu", "hurt"))
        assert [len(game.sheet(name).wounds) for name in ("Thug", "Thug 1")] == [0, 1]

    def test_a_copy_has_everything_that_the_template_had_then(self):
        game = cast().given(THUG, c.Edit("Thug", gifts=("Tough",), side="gang"), c.Stow("Thug"))
        game.given(c.Give("Thug", "gold", 3), c.Add("Thug", count=1), c.Raise("Thug", "Club"))
        copy = game.sheet("Thug 1")
        assert (copy.skills, copy.gifts, copy.side) == ({"Club": 1}, ("Tough",), "gang")
        assert (copy.weapon, len(copy.items), copy.things[0].count) == (None, 1, 3)
        assert (copy.narrator_note, copy.template, copy.npc) == ("flees when hurt", False, True)

    def test_a_player_who_chances_on_its_name_gets_no_copy(self):
        game = cast({"sheets": "open"}).given(THUG)
        with pytest.raises(Refusal) as refused:
            Seat(game.campaign, "player").execute(c.Add("Thug"))
        assert "template" not in str(refused.value)
        assert game.campaign.view().overview().characters == ()

    def test_someone_who_has_been_in_play_cannot_become_one(self):
        game = cast(Ann="").given(c.Add("Orc", npc=True), c.StartFight("Orc"), THUG)
        for edit in (c.Edit("Orc", template=True), c.Edit("Ann", template=True)):
            game.refuses(edit, "can't be a template")
        game.refuses(c.Edit("Thug", npc=False), "can't be a template")

    def test_they_come_from_another_campaigns_file(self, fudge):
        fudge.script("""
            add Zoë --skill Sword=Great
            add Thug --template --skill Club=Good --weapon Club --gift Tough --narrator-note flees
            equip Thug Knife
            draw Thug Club
            give Thug 3 gold
        """)
        fudge("new next.fudge")
        assert fudge.json("-c next.fudge import test.fudge")["added"] == ["Thug"]
        there, here = (fudge.json(f"-c {one}.fudge show Thug") for one in ("test", "next"))
        there, here = there["characters"][0], here["characters"][0]
        assert sorted(here.pop("items"), key=str) == sorted(there.pop("items"), key=str)
        assert here | {"id": ""} == there | {"id": ""}
        fudge("-c next.fudge import test.fudge --only zo* --template")
        assert [one["name"] for one in fudge.json("-c next.fudge show")["templates"]] == [
            "Thug",
            "Zoë",
        ]
        assert (
            "It has Zoë and Thug"
            in fudge("-c next.fudge import test.fudge --only Bo", status=1).err
        )


class TestOdds:
    def brawl(self, **elf):
        game = cast(Ann="Sword").given(c.Add("Elf", {"Brawling": 3}, npc=True, **elf), THUG)
        return game.given(c.Add("Thug", count=1), c.StartFight("Ann,Elf,Thug 1"))

    def test_an_ally_counts_for_the_party(self):
        odds = self.brawl(side="party").campaign.odds(seed=1).fight(trials=40)
        assert fighters(odds) == [["Ann", "Elf"], ["Thug 1"]]
        assert (odds.sides[0].wins.value > 0.9, list(odds.down)) == (True, ["Ann"])

    def test_an_npc_with_no_side_who_attacks_a_foe_is_not_counted_as_one(self):
        game = self.brawl().given(c.Attack("Elf", "Thug 1"))
        with pytest.raises(Refusal, match="not clear who is against whom"):
            game.campaign.odds().fight(trials=10)
        odds = game.given(c.Attack("Thug 1", "Ann")).campaign.odds(seed=1).fight(trials=10)
        assert fighters(odds) == [["Ann", "Elf"], ["Thug 1"]]

    def test_a_lone_player_character_goes_down_just_when_they_do_not_win(self):
        game = cast(Ann="").given(c.Add("Orc", {"Brawling": 0}, npc=True), c.StartFight("Ann,Orc"))
        for box in ("scratch", "scratch", "scratch", "hurt", "very-hurt"):
            game.given(c.Wound("Ann,Orc", box))
        odds = game.campaign.odds().fight()
        assert 0 < odds.down["Ann"].exact == 1 - odds.sides[0].wins.exact < 1

    def test_an_encounter_is_tried_before_it_starts(self):
        game = cast(Ann="Sword").given(THUG, c.Add("Orc", npc=True))
        odds = game.campaign.odds(seed=1)
        tried = odds.fight(fighters=["Thug=2", "Thug", "Orc"], trials=10)
        assert fighters(tried) == [["Ann"], ["Thug 1", "Thug 2", "Thug 3", "Orc"]]
        assert fighters(odds.fight(fighters=["Thug=2"], trials=10))[1] == ["Thug 1", "Thug 2"]

    def test_those_named_in_a_fight_join_it(self):
        odds = self.brawl(side="party").campaign.odds(seed=1).fight(fighters=["Thug"], trials=10)
        assert fighters(odds)[1] == ["Thug 1", "Thug 2"]

    @pytest.mark.parametrize("word", ["Thug=0", "Thug=x", "Thug=201", "Thug=" + "9" * 5000])
    def test_a_senseless_count_is_refused(self, word):
        with pytest.raises(Refusal, match="a name and a number"):
            cast(Ann="").given(THUG).campaign.odds().fight(fighters=[word])

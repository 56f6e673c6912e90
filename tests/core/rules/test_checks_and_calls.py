"""Group checks, called rolls, walk-ons, borrowed skills and treating a group."""

import pytest
from support.skirmish import cast, fight, modifiers, play

from fudgelog.core import Forbidden, Seat
from fudgelog.core import commands as c
from fudgelog.events import Rolled, Treated


def pair():
    return cast(Ann="", Bo="")


class TestGroupChecks:
    def test_it_is_one_entry_with_a_line_for_each(self):
        outcome = pair().when(c.Roll("party", "Sword", "Good"), {"Ann": "+1", "Bo": "0"})
        assert outcome.text.splitlines() == [
            "1 of 2 succeeds against Good",
            "Ann: Sword Fair [+1] typed = Good, success",
            "Bo: Sword Fair [0] typed = Fair, failure",
        ]
        assert list(outcome.summary) == ["rolls"]

    def test_one_character_is_stored_as_a_program_has_always_found_them(self):
        game = pair()
        outcome = game.when(c.Roll(("Ann",), "Sword"), {"Ann": "0"})
        assert outcome.entry.command["who"] == game.character("Ann").id
        assert outcome.summary["performance"] == 0

    def test_the_helpless_are_passed_over(self):
        game = pair().given(c.Wound("Bo", "incapacitated"))
        outcome = game.when(c.Roll("party", "Sword"), {"Ann": "0"})
        assert outcome.warnings == ("Bo is helpless, and does not roll.",)

    def test_dice_need_a_name(self):
        pair().refuses(c.Roll("party", "Sword", dice="+1"), "whose dice")

    def test_a_skill_that_one_of_them_has_is_no_misspelling_for_another(self):
        game = cast().given(c.Add("Ann", {"Bow": 1}), c.Add("Bo", {"Bowling": 1}))
        game.refuses(c.Roll("Bo", "Bow"), "Did you mean Bowling")
        rolls = game.when(c.Roll("party", "Bow"), {"Ann": "0", "Bo": "0"}).summary["rolls"]
        assert [roll["performance"] for roll in rolls.values()] == [1, -2]


class TestCalledRolls:
    def called(self):
        return pair().given(c.Call("party", "sword", "Good", mod=-1, difficulty_mod=1))

    @pytest.mark.parametrize("trait", ["SWORD", ""])
    def test_the_next_roll_of_that_trait_is_on_its_terms_and_closes_it(self, trait):
        game = self.called()
        game.when(c.Roll("Ann", "Bow"), {"Ann": "0"})
        game.when(c.Roll("Ann", trait), {"Ann": "+2"})
        assert game.then(Rolled, performance=1, success=False).difficulty.total == 2
        assert [len(game.sheet(who).calls) for who in ("Ann", "Bo")] == [0, 1]

    @pytest.mark.parametrize(
        "terms", [{"vs": "Poor"}, {"mod": 1}, {"difficulty_mod": -1}, {"no_wound_penalty": True}]
    )
    def test_the_roll_cannot_change_them(self, terms):
        self.called().refuses(c.Roll("Ann", "Sword", **terms), "Sword against Great, at -1")

    def test_a_new_call_replaces_the_old_and_can_be_withdrawn(self):
        game = self.called().given(c.Call("Ann", "Sword", "Poor"), c.Call("Ann", "Bow"))
        assert [call.difficulty for call in game.sheet("Ann").calls] == [-2, 0]
        game.given(c.Call("Ann", "Bow", clear=True), c.Call("Bo", clear=True))
        assert [len(game.sheet(who).calls) for who in ("Ann", "Bo")] == [1, 0]
        game.refuses(c.Roll("Bo", ""), "No roll has been called for")

    @pytest.mark.parametrize("secrecy", [{"secret": True}, {"secret_to": ("Bo",)}])
    def test_a_secret_roll_leaves_it_open(self, secrecy):
        game = self.called()
        game.when(c.Roll("Ann", "Sword", **secrecy), {"Ann": "0"})
        assert len(game.sheet("Ann").calls) == 1

    def test_a_player_answers_it_and_can_boost_but_not_call(self):
        game = self.called()
        seat = Seat(game.campaign, "player", "Ann")
        with pytest.raises(Forbidden):
            seat.execute(c.Call("Ann", "Sword", "Terrible"))
        [roll] = seat.execute(c.Roll("Ann", "Sword")).entry.of(Rolled)
        assert (roll.difficulty.total, roll.performance) == (2, roll.dice.total - 1)
        assert seat.execute(c.Boost("Ann")).summary["performance"] == roll.dice.total
        assert game.sheet("Ann").calls == ()


class TestWalkOns:
    def test_one_rolls_and_joins_nobody(self, fudge):
        rolled = fudge.json('roll "Gate guard" Perception=Good --vs Great --dice +1')
        assert rolled["text"][0] == "Gate guard: Perception Good [+1] typed = Great"
        assert (rolled["success"], fudge.json("show")["characters"]) == (True, [])

    def test_someone_in_the_cast_is_not_one(self):
        pair().refuses(c.RollDice(walk_on="ann", level=3), "Ann is in the cast")


class TestAnothersSkill:
    def ship(self):
        game = fight(Ship="Gun", Wreck="").given(c.Add("Kit", {"Gun": 2}, npc=True))
        return game.given(c.Idle("Wreck"), c.Attack("Ship", "Wreck", using="Kit"))

    def test_the_level_is_the_lenders_and_both_penalties_count(self):
        game = self.ship().given(c.Wound("Kit", "hurt"), c.Wound("Ship", "very-hurt"))
        assert play(game, Ship=0) == {"Ship": -1}
        assert modifiers(game, "Ship") == {"Very Hurt": -2, "lender's Hurt": -1}

    def test_the_lender_comes_on_stage_so_that_the_players_see_the_roll(self):
        game = self.ship()
        outcome = game.when(c.Roll("Ship", "Gun", using="Kit"), {"Ship": "0"})
        assert outcome.summary["performance"] == 2
        assert game.campaign.view(players=True).entry(outcome.seq).of(Rolled)

    @pytest.mark.parametrize("fate", [c.Wound("Kit", "incapacitated"), c.Retire("Kit")])
    def test_without_the_lender_there_is_no_attack(self, fate):
        outcome = self.ship().given(fate).when(c.PlayRound())
        assert "Ship can't use another's skill" in outcome.warnings[0]


class TestTreating:
    def test_each_of_a_group_who_is_wounded_gets_a_roll(self, fudge):
        fudge.script("add Ann\nadd Bo\nadd Doc --skill Medicine=Fair\nwound Ann,Bo hurt")
        events = fudge.json("treat party --by Doc --dice +1 --dice +3")["events"]
        assert [event["levels"] for event in events if event["type"] == "treated"] == [1, 3]

    def test_a_fight_leaves_time_for_one(self):
        game = fight(Ann="", Bo="", Doc="").given(c.Wound("Ann,Bo", "hurt"))
        game.refuses(c.Treat("party", "Doc"), "one patient a round")

    @pytest.mark.parametrize(
        ("skills", "levels", "warned"),
        [
            ({"First Aid": 2}, 2, True),
            ({"First Aid": 2, "Medicine": 1}, 1, False),
            ({"Health": 3}, 0, False),
        ],
    )
    def test_a_medic_without_medicine_rolls_a_skill_like_it(self, skills, levels, warned):
        game = pair().given(c.Add("Doc", skills), c.Wound("Ann", "hurt"))
        outcome = game.when(c.Treat("Ann", "Doc"), {"Doc": "0"})
        assert (game.then(Treated).levels, bool(outcome.warnings)) == (levels, warned)

import pytest
from support.skirmish import cast, play

from fudgelog.core import commands as c
from fudgelog.core import parse_level
from fudgelog.core.testing import Scenario
from fudgelog.events import ContestDecided, Rolled, Trait, level_word


@pytest.fixture
def game():
    return Scenario().given(c.Add("Ann", {"Climbing": "Good"}), c.Add("Bo", {"Climbing": "Fair"}))


class TestLevels:
    @pytest.mark.parametrize(
        ("word", "level"),
        [("Terrible-2", -5), ("Terrible", -3), ("Fair", 0), ("Superb", 3), ("Superb+9", 12)],
    )
    def test_the_ladder_goes_on_past_both_ends(self, word, level):
        assert (parse_level(word), level_word(level)) == (level, word)

    @pytest.mark.parametrize("typed", ["SUPERB+1", "superb + 1", "+4", "4", 4])
    def test_a_level_is_a_word_or_a_number(self, game, typed):
        game.when(c.Edit("Ann", skills={"Climbing": typed}))
        assert game.sheet("Ann").skills == {"Climbing": 4}

    @pytest.mark.parametrize(
        ("typed", "reason"),
        [("graet", "Did you mean Great"), ("", "not a level"), ("major", "not a"), (101, "limit")],
    )
    def test_anything_else_is_refused(self, game, typed, reason):
        game.refuses(c.Add("Cy", {"Climbing": typed}), reason)


class TestUnlistedTraits:
    def test_a_skill_is_poor(self, game):
        game.when(c.Roll("Ann", "Juggling"), {"Ann": "0"})
        game.then(Rolled, trait=Trait("Juggling", -2, "skill", unlisted=True), performance=-2)

    def test_a_usual_attribute_is_fair(self, game):
        game.when(c.Roll("Ann", "willpower"), {"Ann": "0"})
        game.then(Rolled, trait=Trait("Willpower", 0, "attribute", unlisted=True))

    def test_an_attribute_of_anyone_is_fair_for_everyone(self, game):
        game.given(c.Edit("Bo", attributes={"Grit": "Superb"}))
        game.when(c.Roll("Ann", "Grit"), {"Ann": "0"})
        game.then(Rolled, performance=0)

    @pytest.mark.parametrize(("trait", "level"), [("Grit", 0), ("Strength", -2)])
    def test_the_house_rule_replaces_the_usual_attributes(self, game, trait, level):
        game.given(c.SetRules({"attributes": "Grit, Wits"}))
        game.when(c.Roll("Ann", trait), {"Ann": "0"})
        game.then(Rolled, performance=level)


class TestNearMisses:
    @pytest.mark.parametrize("typed", ["climbng", "clibming", "Climb"])
    def test_a_misspelling_is_refused_with_the_suggestion(self, game, typed):
        game.refuses(c.Roll("Ann", typed), "Did you mean Climbing?")

    @pytest.mark.parametrize(("kind", "level"), [("skill", -2), ("attribute", 0)])
    def test_saying_its_kind_insists(self, game, kind, level):
        game.when(c.Roll("Ann", "climbng", trait_kind=kind), {"Ann": "0"})
        game.then(Rolled, performance=level)

    def test_the_output_says_when_a_default_is_used(self, game):
        assert "unlisted" in game.when(c.Roll("Ann", "Juggling"), {"Ann": "0"}).text
        assert "unlisted" not in game.when(c.Roll("Ann", "Climbing"), {"Ann": "0"}).text
        game.given(c.StartFight("party"), c.Attack("Ann", "Bo"))
        assert game.when(c.PlayRound(), {"Ann": "0", "Bo": "0"}).text.count("unlisted") == 2


class TestPerformance:
    @pytest.mark.parametrize(("dice", "success"), [("-1", True), ("-2", False)])
    def test_meeting_fair_succeeds(self, game, dice, success):
        game.when(c.Roll("Ann", "Climbing"), {"Ann": dice})
        game.then(Rolled, performance=1 + int(dice), success=success)

    @pytest.mark.parametrize(
        ("vs", "level"), [("incidental", 0), ("limited", 1), ("Major", 2), ("utmost", 3)]
    )
    def test_story_importance_is_a_difficulty(self, game, vs, level):
        game.when(c.Roll("Ann", "Climbing", vs=vs), {"Ann": "0"})
        assert game.then(Rolled).difficulty.total == level

    def test_one_modifier_moves_the_performance_and_the_other_the_difficulty(self, game):
        game.when(c.Roll("Ann", "Climbing", vs="Good", mod=1, difficulty_mod=2), {"Ann": "0"})
        assert game.then(Rolled, performance=2, success=False).difficulty.total == 3


class TestContests:
    def contest(self, game, ann, bo, **options):
        command = c.Contest("Ann", "Climbing", "Bo", "Climbing", **options)
        return game.when(command, {"Ann": str(ann), "Bo": str(bo)})

    @pytest.mark.parametrize(
        ("ann", "bo", "winner", "degree", "word"),
        [(0, 0, "Ann", 1, "Poor"), (-2, 3, "Bo", 4, "Good"), (4, -4, "Ann", 9, "Superb")],
    )
    def test_the_higher_wins_by_the_difference(self, game, ann, bo, winner, degree, word):
        assert f"by {degree} ({word})" in self.contest(game, ann, bo).text
        game.then(ContestDecided, winner=winner, degree=degree)

    def test_equals_are_in_a_standoff(self, game):
        self.contest(game, 0, 0, mods={"Bo": 1})
        game.then(ContestDecided, winner=None, degree=0, standoff=True)

    @pytest.mark.parametrize(
        ("vs", "winner", "degree"), [(None, "Ann", 2), ("Poor", "Ann", 2), ("Fair", None, 0)]
    )
    def test_only_a_given_difficulty_must_be_met(self, game, vs, winner, degree):
        self.contest(game, -3, -4, vs=vs)
        game.then(ContestDecided, winner=winner, degree=degree, standoff=False)

    def test_it_takes_two(self, game):
        game.refuses(c.Contest("Ann", "Climbing", "ann", "Luck"), "two characters")


class TestDice:
    def test_four_fudge_dice_are_the_default(self, game):
        game.when(c.Roll("Ann", "Climbing"), {"Ann": "++0-"})
        dice = game.then(Rolled, performance=2).dice
        assert (dice.source, dice.faces) == ("4dF", (1, 1, 0, -1))

    def test_three_games_of_rock_paper_scissors_can_replace_them(self):
        game = cast({"dice": "rps"}, Ann="", Bo="").given(c.StartFight("party"))
        game.given(c.Attack("Ann", "Bo"))
        assert play(game, Ann="WWT", Bo="LTT") == {"Ann": 2, "Bo": -1}

    @pytest.mark.parametrize(("typed", "total"), [("4dF+2", 3), ("4df − 1", 0), ("4dF", 1)])
    def test_bare_dice_are_for_nobody(self, game, typed, total):
        game.when(c.RollDice(typed, dice="+1"))
        game.then(Rolled, who=None, performance=total)

    @pytest.mark.parametrize(
        ("typed", "reason"), [("2d6", "plain Fudge"), ("0dF", "from 1"), ("4dF+101", "limit")]
    )
    def test_other_bare_dice_are_refused(self, game, typed, reason):
        game.refuses(c.RollDice(typed), reason)


class TestHouseRules:
    @pytest.mark.parametrize(
        ("key", "value", "reason"),
        [
            ("penalties", "most", "worst or sum"),
            ("starting-points", "-1", "whole number"),
            ("wound-tabel", "track", "wound-table"),
        ],
    )
    def test_a_bad_setting_is_refused(self, game, key, value, reason):
        game.refuses(c.SetRules({key: value}), reason)

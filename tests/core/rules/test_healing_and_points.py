import pytest
from support.skirmish import blow, cast, fight, play, track, wounds

from fudgelog.core import commands as c
from fudgelog.events import ContestDecided, PointSpent, Rolled, SurpriseAttempted


def patient(*marks):
    return cast(Ann="", Doc="").given(*wounds("Ann", *marks))


def treat(dice, **options):
    return c.Treat("Ann", "Doc", dice=str(dice), **options)


def promises(game):
    return [box.promise for box in game.sheet("Ann").wounds]


def points(game, name="Ann"):
    return game.sheet(name).fudge_points


class TestTreatment:
    @pytest.mark.parametrize(("dice", "levels"), [(0, 0), (1, 1), (2, 2), (3, 3), (4, 3)])
    def test_good_or_better_promises_levels_to_lasting_wounds_and_stops_dying(self, dice, levels):
        game = patient("scratch", "hurt", "very-hurt stun", "near-death")
        game.when(treat(dice))
        game.then(Rolled, success=bool(levels))
        assert (promises(game), game.sheet("Ann").dying) == ([0, levels, 0, levels], not levels)

    def test_each_wound_keeps_its_best_promise_and_a_new_one_has_none(self):
        game = patient("very-hurt").given(treat(2), c.Wound("Ann", "hurt"))
        assert promises(game) == [0, 2]
        game.when(treat(1))
        assert promises(game) == [1, 2]

    @pytest.mark.parametrize(("free", "dice"), [(False, {}), (True, {"Doc": 0})])
    def test_in_a_fight_it_leaves_the_medic_unresisting_unless_it_is_free(self, free, dice):
        game = fight(Ann="", Doc="", Bo="").given(c.Wound("Ann", "hurt"), c.Attack("Bo", "Doc"))
        game.when(treat(0, free=free))
        assert play(game, Bo=-2, **dice) == {"Bo": -2, **dice}
        assert "Doc" in play(game, Bo=0, Doc=0)

    def test_the_helpless_treat_nobody(self):
        patient("hurt").given(c.Wound("Doc", "incapacitated")).refuses(treat(4), "helpless")


class TestRest:
    @pytest.mark.parametrize(
        ("treated", "levels", "later", "left"),
        [
            (["hurt"], 1, [], []),
            (["hurt", "very-hurt", "near-death"], 1, [], ["hurt", "incapacitated"]),
            (["near-death"], 3, [], ["hurt"]),
            (["very-hurt"], 1, ["hurt"], ["hurt", "very-hurt"]),
            (["incapacitated"], 2, ["hurt"], ["hurt", "very-hurt"]),
            (["very-hurt"], 1, ["hurt stun"], ["hurt"]),
        ],
    )
    def test_treated_wounds_move_down_around_untreated_ones(self, treated, levels, later, left):
        game = patient(*treated).given(treat(levels), *wounds("Ann", *later))
        game.when(c.Rest())
        assert (track(game, "Ann"), any(promises(game))) == (left, False)

    def test_only_those_named_rest(self):
        game = patient("hurt").given(treat(1), c.Rest("Doc"))
        assert track(game, "Ann") == ["hurt"]

    def test_there_is_none_during_a_fight(self):
        fight(Ann="").refuses(c.Rest(), "no rest during a fight")

    def test_the_narrator_heals_outright_by_the_same_steps(self):
        game = patient("scratch", "hurt", "near-death")
        game.when(c.Heal("Ann", levels=2))
        assert (track(game, "Ann"), game.sheet("Ann").dying) == (["scratch", "very-hurt"], False)


class TestFudgePoints:
    @pytest.mark.parametrize(("rules", "start"), [({}, 1), ({"starting-points": "3"}, 3)])
    def test_only_player_characters_start_with_any(self, rules, start):
        game = cast(rules, Ann="").given(c.Add("Orc", npc=True))
        assert (points(game), points(game, "Orc")) == (start, 0)

    def test_they_carry_over_between_episodes(self):
        game = cast(Ann="").given(c.Add("Orc", npc=True), c.Episode(), c.Episode(award=2))
        assert (points(game), points(game, "Orc")) == (3, 0)

    def test_a_balance_never_goes_below_zero(self):
        game = patient("hurt").given(c.Award("Ann", -1))
        game.refuses(c.Award("Ann", -1), "only 0")
        game.refuses(c.Shrug("Ann"), "no Fudge Points")

    @pytest.mark.parametrize(
        "use", [c.Award("Ann"), c.Shrug("Ann"), c.SpendOnStory("Ann", "a rope"), c.Boost("Ann")]
    )
    def test_they_can_be_taken_out_of_play(self, use):
        game = patient("hurt").given(c.SetRules({"fudge-points": "off"}))
        game.given(c.Roll("Ann", "Sword", dice="0")).refuses(use, "not in play")


class TestBoost:
    def test_each_point_is_another_level_on_the_same_dice(self):
        game = cast(Ann="").given(c.Award("Ann"), c.Roll("Ann", "Sword", dice="--00"))
        assert [game.when(c.Boost("Ann")).summary["success"] for _ in "12"] == [False, True]
        game.refuses(c.Boost("Ann"), "no Fudge Point")

    def test_the_point_must_have_been_held_at_the_time(self):
        game = cast({"starting-points": "0"}, Ann="").given(c.Roll("Ann", "Sword", dice="0"))
        game.given(c.Award("Ann")).refuses(c.Boost("Ann"), "at that roll")

    def test_other_peoples_rolls_do_not_take_the_chance_away(self):
        game = cast(Ann="", Bo="").given(*(c.Roll(who, "Sword", dice="0") for who in ("Ann", "Bo")))
        assert game.when(c.Boost("Ann")).summary["performance"] == 1
        assert (points(game), points(game, "Bo")) == (0, 1)

    @pytest.mark.parametrize(
        ("later", "cause"),
        [
            ([c.Rest()], "a rest"),
            ([c.Episode()], "an episode"),
            (
                [c.StartFight(("Bo", "Cy")), c.Attack("Bo", "Cy"), c.PlayRound({"*": "0"})],
                "a round",
            ),
        ],
    )
    def test_a_later_round_rest_or_episode_does(self, later, cause):
        game = cast(Ann="", Bo="", Cy="").given(c.Roll("Ann", "Sword", dice="0"), *later)
        game.refuses(c.Boost("Ann"), cause)

    def test_it_turns_a_contest(self):
        game = cast(Ann="", Bo="")
        game.when(c.Contest("Ann", "Sword", "Bo", "Sword"), {"Ann": "0", "Bo": "0"})
        game.then(ContestDecided, winner=None)
        assert game.when(c.Boost("Bo")).summary["winner"] == "Bo"

    def test_it_averts_a_surprise(self):
        game = fight(Ann="", Bo="")
        game.when(c.Surprise("Ann", "Bo"), {"Ann": "+1", "Bo": "0"})
        game.then(SurpriseAttempted, surprised=True)
        game.given(c.Boost("Bo"), c.Attack("Ann", "Bo"))
        assert "Bo" in play(game, Ann=0, Bo=0)

    def test_it_betters_a_treatment(self):
        assert promises(patient("hurt").given(treat(0), c.Boost("Doc"))) == [1]

    def test_in_a_round_it_can_change_several_blows(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack(("Bo", "Cy"), "Ann"))
        play(game, Ann=1, Bo=0, Cy=1)
        game.when(c.Boost("Ann"))
        assert (track(game, "Ann"), track(game, "Bo"), points(game)) == ([], ["scratch"], 0)

    def test_a_second_test_that_is_newly_needed_is_rolled_and_includes_it(self):
        game = fight(Ann="", Bo="").given(c.Attack("Ann", "Bo", critical="eye"))
        play(game, Ann=0, Bo=0)
        blow(game, "Ann", result="tie")
        game.when(c.Boost("Ann", dice="+2"))
        assert (track(game, "Bo"), points(game)) == (["scratch"], 0)

    def test_it_is_refused_if_a_later_command_would_no_longer_hold(self):
        game = fight(Ann="", Bo="").given(c.Attack("Ann", "Bo"))
        play(game, Ann=4, Bo=0)
        game.given(c.Defend("Bo")).refuses(c.Boost("Ann"), "no longer holds")

    def test_an_amendment_keeps_it(self):
        game = cast(Ann="")
        seq = game.when(c.Roll("Ann", "Sword", dice="0")).seq
        game.given(c.Boost("Ann"))
        assert game.when(c.Amend(seq, {"Ann": "+2"})).summary["performance"] == 3
        assert points(game) == 0


class TestShrugAndStory:
    @pytest.mark.parametrize(
        ("marks", "left"),
        [
            (["hurt"], ["scratch"]),
            (["scratch"], []),
            (["hurt", "very-hurt"], ["scratch", "hurt"]),
            (["scratch"] * 4, ["scratch"] * 3),
            (["near-death"], ["incapacitated"]),
        ],
    )
    def test_the_worst_mark_goes_to_the_nearest_lighter_free_box(self, marks, left):
        game = patient(*marks)
        game.when(c.Shrug("Ann"))
        assert (track(game, "Ann"), game.sheet("Ann").dying, points(game)) == (left, False, 0)

    def test_the_mark_keeps_its_promise(self):
        assert promises(patient("incapacitated").given(treat(2), c.Shrug("Ann"))) == [2]

    @pytest.mark.parametrize(("rounds", "penalty"), [(0, -1), (1, -1), (2, 0)])
    def test_a_stuns_penalty_does_not_begin_again(self, rounds, penalty):
        game = fight(Ann="").given(*wounds("Ann", "very-hurt stun"), *[c.PlayRound()] * rounds)
        game.when(c.Shrug("Ann"))
        assert (track(game, "Ann"), game.sheet("Ann").penalty) == (["hurt stun"], penalty)

    def test_no_point_is_spent_on_nothing(self):
        patient().refuses(c.Shrug("Ann"), "no wound")
        patient().refuses(c.SpendOnStory("Ann", " "), "what the point buys")

    def test_a_point_spent_on_the_story_is_recorded(self):
        game = patient()
        game.when(c.SpendOnStory("Ann", "the ferry is late"))
        game.then(PointSpent, who="Ann", use="story", text="the ferry is late", balance=0)

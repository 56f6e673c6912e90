import pytest
from support.skirmish import blow, declared, fight, gear, modifiers, play, track

from fudgelog.core import commands as c
from fudgelog.events import AttackResolved, Rolled, Wounded


class TestNoInitiative:
    def test_a_fighter_who_falls_still_lands_an_unhampered_blow(self):
        game = fight(Ann="", Bo="", Cy="")
        game.given(c.Attack("Ann", "Bo", mod=2), c.Attack("Bo", "Cy"), c.Idle("Cy"))
        play(game, Ann=4, Bo=1)
        assert (track(game, "Bo"), track(game, "Cy")) == (["incapacitated"], ["hurt"])


class TestOneRollEach:
    def test_one_performance_opposes_every_attack(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack(("Bo", "Cy"), "Ann"), c.Dodge("Ann"))
        play(game, Ann=1, Bo=2, Cy=4)
        assert (blow(game, "Bo").degree, blow(game, "Cy").degree) == (1, 3)

    def test_those_who_defend_or_dodge_roll_only_if_attacked(self):
        game = fight(Ann="", Bo="", Cy="", Di="")
        game.given(c.Attack("Ann", "Bo"), c.Defend(("Bo", "Cy")), c.Dodge("Di"))
        assert play(game, Ann=0, Bo=0) == {"Ann": 0, "Bo": 1}

    def test_dice_typed_for_a_roll_that_does_not_happen_are_ignored_with_a_warning(self):
        outcome = fight(Ann="").given(c.Dodge("Ann")).when(c.PlayRound({"Ann": "+2"}))
        assert outcome.summary["performances"] == {}
        assert "ignored" in outcome.warnings[0]


class TestCombatTrait:
    @pytest.mark.parametrize(
        ("equipping", "trait", "rolled"),
        [
            ([], None, "Brawling"),
            ([c.Equip("Ann", "Sword")], None, "Sword"),
            ([c.Equip("Ann", "Old Biter", skill="Sword")], None, "Sword"),
            ([c.Equip("Ann", "Sword"), c.Equip("Ann", "Maul")], None, "Maul"),
            ([c.Equip("Ann", "Sword"), c.Unequip("Ann", "sword")], None, "Brawling"),
            ([c.Equip("Ann", "Sword")], "strength", "Strength"),
        ],
    )
    def test_it_is_the_one_named_or_the_weapons_or_brawling(self, equipping, trait, rolled):
        game = fight(Ann="", Bo="").given(*equipping, c.Attack("Ann", "Bo", trait=trait))
        play(game, Ann=0, Bo=0)
        assert game.then(Rolled, who="Ann").trait.name == rolled


class TestRange:
    @pytest.mark.parametrize(
        ("weapon", "range", "shot", "minimum"),
        [
            ("", None, False, -2),
            ("Maul", "melee", False, -2),
            ("Bow", None, True, -1),
            ("Gun", "point-blank", True, -2),
            ("Gun", "close", True, -1),
            ("Ray", "medium", True, 0),
            ("Bow", "long", True, 1),
            ("Bow", "extreme", True, 2),
        ],
    )
    @pytest.mark.parametrize("harder", [0, 2])
    def test_it_sets_the_minimum(self, weapon, range, shot, minimum, harder):
        game = fight(Ann=weapon, Bo="")
        game.given(c.Attack("Ann", "Bo", range=range, difficulty_mod=harder))
        play(game, Ann=0, Bo=0)
        assert blow(game, "Ann", shot=shot).minimum.total == minimum + harder


class TestHitting:
    @pytest.mark.parametrize(
        ("ann", "bo", "result", "marks"),
        [
            (1, 0, "hit", ["scratch"]),
            (-2, -3, "hit", ["scratch"]),
            (-3, -4, "below-minimum", []),
            (2, 2, "tie", []),
        ],
    )
    def test_it_takes_a_degree_of_one_and_the_minimum(self, ann, bo, result, marks):
        game = fight(Ann="", Bo="").given(c.Attack("Ann", "Bo"))
        play(game, Ann=ann, Bo=bo)
        blow(game, "Ann", result=result, degree=ann - bo)
        assert (track(game, "Ann"), track(game, "Bo")) == ([], marks)

    def test_if_the_higher_roller_misses_the_minimum_neither_is_hit(self):
        game = fight(Ann="Bow", Bo="Bow")
        game.given(c.Attack("Ann", "Bo", range="extreme"), c.Attack("Bo", "Ann"))
        play(game, Ann=1, Bo=0)
        game.then_no(Wounded)

    def test_only_a_declared_target_can_be_hit(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack(("Bo", "Cy"), "Ann"))
        game.given(c.Attack("Ann", "Cy"))
        play(game, Ann=4, Bo=0, Cy=0)
        assert (track(game, "Bo"), track(game, "Cy")) == ([], ["hurt"])

    def test_shots_may_stun_disarm_be_critical_or_have_several_targets(self):
        game = fight(Ann="Bow", Bo="Bow", Cy="Bow", Di="Sword", Ed="")
        game.given(c.Idle(("Di", "Ed")), c.Attack("Ann", ("Di", "Ed"), stun=True))
        game.given(c.Attack("Bo", "Di", disarm=True), c.Attack("Cy", "Ed", critical="knee"))
        play(game, Ann=1, Bo=2, Cy=(2, 2))
        assert (track(game, "Di"), game.sheet("Di").weapon) == (["scratch stun"], None)
        assert track(game, "Ed") == ["scratch stun", "hurt"]


class TestUnresisting:
    @pytest.mark.parametrize(
        "why",
        [
            c.Surprise("Ann", "Bo", automatic=True),
            c.Wound("Bo", "incapacitated"),
            c.Aim("Bo", "Ann"),
            c.Idle("Bo"),
        ],
    )
    def test_each_attacks_minimum_stands_in_for_their_roll(self, why):
        game = fight(Ann="", Bo="", Cy="Bow").given(why, c.Attack("Ann", "Bo"))
        game.given(c.Attack("Cy", "Bo", range="long", difficulty_mod=1))
        play(game, Ann=0, Cy=2)
        blow(game, "Ann", degree=2, result="hit")
        blow(game, "Cy", degree=0, result="tie")


class TestAssumedActions:
    def test_they_hit_back_at_the_first_melee_attacker_to_have_joined(self):
        game = fight(Di="Bow", Cy="", Bo="", Ann="").given(c.Attack(("Bo", "Cy", "Di"), "Ann"))
        outcome = game.when(c.PlayRound(), dict.fromkeys(["Ann", "Bo", "Cy", "Di"], "0"))
        assert "Ann attacks Cy (assumed)" in outcome.text
        assert declared(game, "Ann") is None

    def test_with_a_ranged_weapon_that_is_a_point_blank_shot(self):
        game = fight(Ann="Gun", Bo="").given(c.Attack("Bo", "Ann"))
        play(game, Ann=0, Bo=0)
        blow(game, "Ann", shot=True, range="point-blank")

    def test_they_dodge_if_only_shot_at_even_point_blank(self):
        game = fight(Ann="Sword", Bo="Gun").given(c.Attack("Bo", "Ann", range="point-blank"))
        play(game, Ann=2, Bo=0)
        game.then_no(AttackResolved, who="Ann")
        blow(game, "Bo", degree=0)

    def test_an_assumed_attack_counts_toward_outnumbering(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack("Ann", ("Bo", "Cy")))
        play(game, Ann=0, Bo=0, Cy=0)
        assert modifiers(game, "Ann") == {"2 targets": -1, "outnumbered": -1}

    def test_someone_who_is_left_alone_does_nothing(self):
        assert play(fight(Ann="Sword", Bo="Sword")) == {}


class TestStandingDeclarations:
    @pytest.mark.parametrize(
        ("declaration", "dice", "left"),
        [
            (c.Attack("Ann", "Bo"), {"Ann": -2}, ("attack", "Bo")),
            (c.Defend("Ann"), {}, ("defend",)),
            (c.Dodge("Ann"), {}, ("dodge",)),
            (c.Idle("Ann"), {}, ("idle",)),
            (c.Aim("Ann", "Bo"), {}, None),
            (c.Attack("Ann", "Bo", disarm=True), {"Ann": -2}, None),
            (c.Attack("Ann", "Bo", critical="eye"), {"Ann": -2}, None),
        ],
    )
    def test_some_stand_and_others_leave_nothing_declared(self, declaration, dice, left):
        game = fight(Ann="", Bo="Sword").given(c.Idle("Bo"), c.Defend("Ann"), declaration)
        play(game, **dice)
        assert declared(game, "Ann") == left

    def test_helpless_targets_drop_out_and_lose_their_own_declaration(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack("Ann", ("Bo", "Cy"), mod=2))
        game.given(c.Dodge(("Bo", "Cy")))
        play(game, Ann=0, Bo=-4, Cy=4)
        assert (declared(game, "Ann"), declared(game, "Bo")) == (("attack", "Cy"), None)
        play(game, Ann=0, Cy=-4)
        assert declared(game, "Ann") is None

    def test_a_departed_target_costs_nothing_and_drops_out_after_the_round(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack("Ann", ("Bo", "Cy")), c.LeaveFight("Bo"))
        assert play(game, Ann=0, Cy=0) == {"Ann": 0, "Cy": 0}
        assert declared(game, "Ann") == ("attack", "Cy")

    def test_an_attacker_whose_only_target_has_left_does_the_obvious(self):
        game = fight(Ann="", Bo="", Cy="").given(c.Attack("Ann", "Bo"), c.Attack("Cy", "Ann"))
        assert "Ann has no target" in game.when(c.LeaveFight("Bo")).warnings[0]
        play(game, Ann=0, Cy=0)
        blow(game, "Ann", target="Cy")
        assert declared(game, "Ann") is None

    def test_a_target_who_is_back_before_the_round_is_still_attacked(self):
        game = fight(Ann="", Bo="").given(c.Attack("Ann", "Bo"))
        game.given(c.LeaveFight("Bo"), c.JoinFight("Bo"))
        play(game, Ann=1, Bo=0)
        assert track(game, "Bo") == ["scratch"]

    @pytest.mark.parametrize("first", [[], [c.LeaveFight("Bo")]])
    def test_a_retired_target_drops_out_at_once(self, first):
        game = fight(Ann="", Bo="").given(c.Attack("Ann", "Bo"), *first, c.Retire("Bo"))
        assert (declared(game, "Ann"), play(game)) == (None, {})

    def test_being_disarmed_ends_a_declaration(self):
        game = fight(Ann="Sword", Bo="Sword")
        game.given(c.Attack("Ann", "Bo", disarm=True), c.Attack("Bo", "Ann"))
        play(game, Ann=3, Bo=0)
        assert declared(game, "Bo") is None

    def test_a_shot_lapses_when_the_gun_is_swapped_for_a_sword(self):
        game = fight(Ann="Gun", Bo="").given(c.Attack("Ann", "Bo", range="long"))
        game.when(gear("Ann", "Sword"))
        assert declared(game, "Ann") is None

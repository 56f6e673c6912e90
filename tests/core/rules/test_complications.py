import pytest
from support.skirmish import blow, declared, fight, modifiers, play, track, wounds

from fudgelog.core import commands as c
from fudgelog.events import AimTaken, Rolled, SurpriseAttempted, Wounded


class TestSurprise:
    def test_the_attacker_rolls_luck_once_and_must_beat_each_victim(self):
        game = fight(Ann="", Bo="", Cy="", Di="").given(c.Wound("Ann", "very-hurt"))
        dice = {"Ann": "0", "Bo": "-1", "Cy": "0", "Di": "+1"}
        game.when(c.Surprise("Ann", ("Bo", "Cy", "Di")), dice)
        for victim in ("Bo", "Cy", "Di"):
            game.then(SurpriseAttempted, victim=victim, surprised=victim == "Bo")

    def test_a_standing_declaration_misses_one_round_and_resumes(self):
        game = fight(Ann="", Bo="").given(c.Attack("Bo", "Ann"))
        game.when(c.Surprise("Ann", "Bo"), {"Ann": "+1", "Bo": "0"})
        assert play(game) == {}
        assert play(game, Ann=0, Bo=0) == {"Ann": 0, "Bo": 0}

    def test_a_declaration_for_one_round_is_lost(self):
        game = fight(Ann="", Bo="").given(c.Aim("Bo", "Ann"))
        game.given(c.Surprise("Ann", "Bo", automatic=True), c.PlayRound())
        game.then_no(AimTaken)
        assert declared(game, "Bo") is None

    def test_a_tie_cancels_no_earlier_surprise(self):
        game = fight(Ann="", Bo="").given(c.Surprise("Ann", "Bo", automatic=True))
        game.when(c.Surprise("Ann", "Bo"), {"Ann": "0", "Bo": "0"})
        game.given(c.Attack("Ann", "Bo"))
        assert play(game, Ann=0) == {"Ann": 0}


class TestAiming:
    def minimum(self, game, target="Bo"):
        game.given(c.Idle(target), c.Attack("Ann", target, mod=-9))
        play(game, Ann=0)
        return blow(game, "Ann").minimum.total

    @pytest.mark.parametrize(("weapon", "usual"), [("Bow", -1), ("Sword", -2), ("", -2)])
    def test_the_minimum_is_one_lower_in_the_very_next_round(self, weapon, usual):
        game = fight(Ann=weapon, Bo="").given(c.Aim("Ann", "Bo"), c.PlayRound())
        assert [self.minimum(game), self.minimum(game)] == [usual - 1, usual]

    def test_it_does_not_stack(self):
        game = fight(Ann="Bow", Bo="").given(*[c.Aim("Ann", "Bo"), c.PlayRound()] * 2)
        assert self.minimum(game) == -2

    def test_it_is_for_that_target_only(self):
        game = fight(Ann="Bow", Bo="", Cy="").given(c.Aim("Ann", "Bo"), c.PlayRound())
        assert self.minimum(game, "Cy") == -1

    @pytest.mark.parametrize(("dice", "minimum"), [(-1, -1), (-2, -2)])
    def test_a_hit_that_armor_stops_spoils_it_but_degree_zero_does_not(self, dice, minimum):
        game = fight(Ann="Bow Mail", Bo="").given(c.Aim("Ann", "Bo"), c.Attack("Bo", "Ann"))
        play(game, Bo=dice)
        assert (track(game, "Ann"), self.minimum(game)) == ([], minimum)


class TestUnarmed:
    @pytest.mark.parametrize(
        ("ann", "bo", "declarations", "penalty"),
        [
            ("", "Sword", [c.Attack("Ann", "Bo")], -1),
            ("", "Maul", [c.Attack("Ann", "Bo"), c.Dodge("Bo")], -1),
            ("Buckler", "Sword", [c.Defend("Ann"), c.Attack("Bo", "Ann")], -1),
            ("", "Sword", [c.Dodge("Ann"), c.Attack("Bo", "Ann")], None),
            ("", "Gun", [c.Attack("Ann", "Bo")], None),
            ("", "Buckler", [c.Attack("Ann", "Bo")], None),
            ("Bow", "Sword", [c.Attack("Bo", "Ann")], None),
        ],
    )
    def test_bare_hands_lose_a_level_to_a_melee_weapon(self, ann, bo, declarations, penalty):
        game = fight(Ann=ann, Bo=bo).given(*declarations)
        play(game, Ann=0, Bo=0)
        assert modifiers(game, "Ann").get("unarmed") == penalty

    def test_it_counts_once(self):
        game = fight(Ann="", Bo="Sword", Cy="Sword").given(c.Attack(("Bo", "Cy"), "Ann"))
        play(game, Ann=0, Bo=0, Cy=0)
        assert modifiers(game, "Ann") == {"unarmed": -1, "outnumbered": -1}

    def test_an_unresisting_opponents_weapon_does_not_count(self):
        game = fight(Ann="", Bo="Sword").given(c.Attack("Ann", "Bo"), c.Idle("Bo"))
        assert play(game, Ann=0) == {"Ann": 0}


class TestDisarm:
    def disarming(self, degree=3):
        game = fight(Ann="Sword", Bo="Sword", Cy="Bow").given(c.Attack("Ann", "Bo", disarm=True))
        play(game, Ann=degree, Bo=0)
        return game

    @pytest.mark.parametrize(("degree", "weapon"), [(2, "Sword"), (3, None), (4, None)])
    def test_degree_three_drops_the_weapon_and_none_does_damage(self, degree, weapon):
        game = self.disarming(degree)
        assert (game.sheet("Bo").weapon, track(game, "Bo")) == (weapon, [])
        assert blow(game, "Ann").hit == (weapon is None)

    @pytest.mark.parametrize(("attack", "weapon"), [(0, "Sword"), (1, None)])
    def test_a_pickup_is_a_dodge_on_coordination_that_a_hit_spoils(self, attack, weapon):
        game = self.disarming().given(c.Edit("Bo", attributes={"Luck": 3}))
        game.given(c.Pickup("Bo"), c.Attack("Ann", "Bo"))
        assert play(game, Ann=attack, Bo=0) == {"Ann": attack, "Bo": 0}
        assert (game.sheet("Bo").weapon, declared(game, "Bo")) == (weapon, None)

    def test_a_pickup_counts_two_lower_against_a_shot(self):
        game = self.disarming().given(c.Pickup("Bo"), c.Attack("Cy", "Bo"))
        play(game, Bo=1, Cy=0)
        blow(game, "Cy", degree=1, result="hit")

    def test_a_pickup_that_nobody_opposes_needs_no_roll(self):
        game = self.disarming().given(c.Pickup("Bo"))
        assert (play(game), game.sheet("Bo").weapon) == ({}, "Sword")

    def test_two_disarms_drop_one_weapon(self):
        game = fight(Ann="", Bo="Sword", Cy="").given(c.Idle("Bo"))
        game.given(c.Attack(("Ann", "Cy"), "Bo", disarm=True))
        play(game, Ann=4, Cy=4)
        assert [item.name for item in game.sheet("Bo").dropped] == ["Sword"]


class TestMultipleOpponents:
    @pytest.mark.parametrize(
        ("weapon", "declaration", "penalty"),
        [
            ("Sword", c.Attack("Ann", "Bo"), -2),
            ("Gun", c.Attack("Ann", "Ed"), -2),
            ("Sword", c.Defend("Ann"), -2),
            ("Sword", c.Dodge("Ann"), None),
        ],
    )
    def test_each_melee_attacker_after_the_first_costs_one(self, weapon, declaration, penalty):
        game = fight(Ann=weapon, Bo="", Cy="", Di="", Ed="Bow")
        game.given(c.Attack(("Bo", "Cy", "Di", "Ed"), "Ann"), declaration)
        play(game, Ann=0, Bo=0, Cy=0, Di=0, Ed=0)
        assert modifiers(game, "Ann").get("outnumbered") == penalty


class TestMultipleAttacks:
    def test_each_target_after_the_first_costs_one_on_top_of_being_outnumbered(self):
        game = fight(Ann="", Bo="", Cy="", Di="").given(c.Attack(("Bo", "Cy"), "Ann"))
        game.given(c.Attack("Ann", ("Bo", "Cy", "Di")), c.Dodge("Di"))
        assert play(game, Ann=4, Bo=0, Cy=-2, Di=1)["Ann"] == 1
        assert [track(game, name) for name in ("Bo", "Cy", "Di")] == [["scratch"], ["hurt"], []]


class TestDefensiveStance:
    @pytest.mark.parametrize(
        ("items", "block", "bonus"),
        [
            ("", False, 1),
            ("Mail", False, 1),
            ("", True, 2),
            ("Buckler", False, 2),
            ("Gun", True, 2),
        ],
    )
    def test_it_gives_a_bonus_and_does_no_damage(self, items, block, bonus):
        game = fight(Ann=items, Bo="").given(c.Defend("Ann", block=block), c.Attack("Bo", "Ann"))
        assert play(game, Ann=4, Bo=-4)["Ann"] == 4 + bonus
        game.then_no(Wounded)


class TestDodge:
    @pytest.mark.parametrize(
        ("marks", "options", "rolled"),
        [
            ([], {}, "Coordination"),
            (["very-hurt"], {}, "Luck"),
            (["very-hurt"], {"no_wound_penalty": True}, "Coordination"),
            ([], {"trait": "Luck"}, "Luck"),
        ],
    )
    def test_it_uses_the_better_trait_after_wounds(self, marks, options, rolled):
        game = fight(Ann="", Bo="").given(c.Edit("Ann", attributes={"Coordination": 2, "Luck": 1}))
        game.given(*wounds("Ann", *marks), c.Dodge("Ann", **options), c.Attack("Bo", "Ann"))
        play(game, Ann=4, Bo=-4)
        assert game.then(Rolled, who="Ann").trait.name == rolled
        game.then_no(Wounded)

    @pytest.mark.parametrize(("cover", "counts"), [(None, -1), ("partial", 0), ("total", 1)])
    def test_it_counts_lower_against_shots_but_not_blows(self, cover, counts):
        game = fight(Ann="", Bo="Bow", Cy="")
        game.given(c.Dodge("Ann", cover=cover), c.Attack(("Bo", "Cy"), "Ann"))
        assert play(game, Ann=1, Bo=0, Cy=0)["Ann"] == 1
        assert [blow(game, name).opposition.total for name in ("Bo", "Cy")] == [counts, 1]


class TestCriticalHit:
    def aiming_for_the_eye(self, **options):
        game = fight(Ann="Sword", Bo="Sword", Cy="Bow")
        return game.given(c.Attack("Ann", "Bo", critical="eye", **options))

    @pytest.mark.parametrize(
        ("second", "result", "marks"), [(2, "hit", ["hurt"]), (1, "critical-missed", [])]
    )
    def test_a_second_test_at_minus_two_must_beat_the_same_score(self, second, result, marks):
        game = self.aiming_for_the_eye(mod=1)
        play(game, Ann=(2, second), Bo=0)
        game.then(Rolled, purpose="critical", performance=second - 1)
        assert blow(game, "Ann", result=result, spot="eye").hit == bool(marks)
        assert track(game, "Bo") == marks

    def test_the_second_test_must_meet_the_minimum_too(self):
        game = self.aiming_for_the_eye()
        play(game, Ann=(0, -1), Bo=-4)
        blow(game, "Ann", result="critical-missed")

    def test_without_a_hit_there_is_no_second_test(self):
        game = self.aiming_for_the_eye()
        play(game, Ann=1, Bo=1)
        game.then_no(Rolled, purpose="critical")

    @pytest.mark.parametrize(("rival", "dice", "spot"), [(4, 3, None), (3, (3, 4), "eye")])
    def test_an_attacker_who_rolls_higher_makes_it_an_ordinary_hit(self, rival, dice, spot):
        game = self.aiming_for_the_eye().given(c.Attack("Cy", "Ann"))
        play(game, Ann=dice, Bo=0, Cy=rival)
        blow(game, "Ann", result="hit", spot=spot, severity="hurt")

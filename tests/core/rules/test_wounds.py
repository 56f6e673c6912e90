import pytest
from support.skirmish import blow, cast, fight, gear, play, track, wounds

from fudgelog.core import commands as c
from fudgelog.events import Rolled, Wounded


def strike(game, degree, **options):
    """Ann attacks an idle Bo, and beats the minimum by this much."""
    shot = game.character("Ann").weapon and game.character("Ann").weapon.role == "ranged"
    reach = "point-blank" if shot else "melee"
    game.given(c.Idle("Bo"), c.Attack("Ann", "Bo", range=reach, mod=degree, **options))
    play(game, Ann=-2)
    return track(game, "Bo")


class TestWoundTables:
    @pytest.mark.parametrize(
        ("degree", "chart", "on_track"),
        [
            (1, "scratch", "scratch"),
            (2, "scratch", "scratch"),
            (3, "hurt", "hurt"),
            (4, "very-hurt", "hurt"),
            (5, "incapacitated", "very-hurt"),
            (6, "near-death", "very-hurt"),
            (7, "near-death", "incapacitated"),
            (8, "near-death", "incapacitated"),
            (9, "near-death", "near-death"),
        ],
    )
    def test_the_chart_is_the_default_and_the_track_a_house_rule(self, degree, chart, on_track):
        assert strike(fight(Ann="", Bo=""), degree) == [chart]
        assert strike(fight({"wound-table": "track"}, Ann="", Bo=""), degree) == [on_track]

    def test_changing_the_table_leaves_earlier_wounds_alone(self):
        game = fight(Ann="", Bo="")
        strike(game, 4)
        game.given(c.SetRules({"wound-table": "track"}))
        assert strike(game, 4) == ["hurt", "very-hurt"]


class TestEquipment:
    @pytest.mark.parametrize(
        ("weapon", "armor", "degree", "marks"),
        [
            ("Bow", "", 3, ["hurt"]),
            ("Maul", "", 1, ["hurt"]),
            ("Gun", "", 3, ["very-hurt"]),
            ("Ray", "", 3, ["very-hurt"]),
            ("Sword", "Mail Helm", 4, ["hurt"]),
            ("Sword", "Buckler", 3, ["hurt"]),
            ("Sword", "Mail", 2, []),
            ("Sword", "Mail", 9, ["incapacitated"]),
            ("Gun", "Mail", 6, ["near-death"]),
            ("Gun", "Mail", 1, ["scratch"]),
            ("Gun", "", 0, []),
        ],
    )
    def test_shifts_add_up_and_are_then_clamped(self, weapon, armor, degree, marks):
        assert strike(fight(Ann=weapon, Bo=armor), degree) == marks

    @pytest.mark.parametrize(("setting", "mark"), [(2, "very-hurt"), (4, "near-death")])
    def test_an_energy_weapon_shifts_by_its_setting(self, setting, mark):
        game = fight(Ann="Ray", Bo="").given(c.Equip("Ann", "Ray", setting=setting))
        assert strike(game, 1) == [mark]

    def test_only_an_energy_weapon_has_a_setting_and_it_goes_up_to_four(self):
        game = cast(Ann="")
        game.refuses(gear("Ann", "Ray", setting=5), "1, 2, 3 or 4")
        game.refuses(gear("Ann", "Gun", setting=2), "no setting")

    def test_an_items_own_shift_replaces_its_kinds(self):
        game = fight(Ann="", Bo="Helm")
        game.given(gear("Ann", "Gun", shift=3), gear("Bo", "Mail", shift=-2))
        assert strike(game, 3) == ["very-hurt"]

    def test_stuns_are_shifted_too(self):
        assert strike(fight(Ann="Maul", Bo=""), 3, stun=True) == ["very-hurt stun"]

    @pytest.mark.parametrize(("stun", "mark"), [(None, "hurt stun"), (False, "hurt")])
    def test_a_stun_weapon_stuns_unless_the_attack_is_lethal(self, stun, mark):
        game = fight(Ann="", Bo="").given(gear("Ann", "Sword", stun=True))
        assert strike(game, 3, stun=stun) == [mark]

    def test_a_stun_weapon_stuns_in_an_assumed_attack(self):
        game = fight(Ann="Sword", Bo="")
        game.given(gear("Bo", "Sword", stun=True), c.Attack("Ann", "Bo"))
        play(game, Ann=0, Bo=3)
        assert track(game, "Ann") == ["hurt stun"]


class TestTheTrack:
    def test_a_fourth_scratch_is_a_lasting_hurt(self):
        game = fight(Ann="").given(*wounds("Ann", *["scratch"] * 4), c.EndFight())
        assert (track(game, "Ann"), game.sheet("Ann").penalty) == (["hurt"], -1)

    def test_a_blow_takes_the_first_free_box_at_or_above_it(self):
        game = cast(Ann="").given(*wounds("Ann", "hurt", "very-hurt stun", "hurt"))
        assert track(game, "Ann") == ["hurt", "very-hurt stun", "incapacitated"]

    @pytest.mark.parametrize(
        ("first", "second", "left"),
        [
            ("near-death", "near-death", "near-death"),
            ("near-death", "near-death stun", "near-death"),
            ("near-death stun", "near-death stun", "near-death stun"),
            ("near-death stun", "incapacitated", "near-death"),
        ],
    )
    def test_with_no_box_free_only_a_wound_replaces_a_near_death_stun(self, first, second, left):
        game = cast(Ann="").given(*wounds("Ann", "incapacitated stun", first, second))
        assert track(game, "Ann") == ["incapacitated stun", left]
        assert game.sheet("Ann").dying == (left == "near-death")

    def test_a_rounds_wounds_are_marked_before_its_stuns(self):
        game = fight(Ann="", Cy="", Bo="")
        game.given(c.Idle("Bo"), c.Attack("Ann", "Bo", stun=True), c.Attack("Cy", "Bo"))
        play(game, Ann=1, Cy=1)
        assert track(game, "Bo") == ["hurt", "very-hurt stun"]


class TestStuns:
    @pytest.mark.parametrize(("degree", "felt"), [(3, [-1, 0, 0]), (4, [-2, -2, 0])])
    def test_the_penalty_wears_off_but_the_box_stays_marked(self, degree, felt):
        game = fight(Ann="", Bo="")
        marked = strike(game, degree, stun=True)
        game.given(c.Idle("Ann"), c.Attack("Bo", "Ann"))
        assert [play(game, Bo=-4)["Bo"] + 4 for _ in felt] == felt
        assert track(game, "Bo") == marked

    def test_a_stun_lasts_as_long_as_the_box_that_it_overflows_to_says(self):
        game = fight(Ann="").given(*wounds("Ann", "hurt", "hurt stun"))
        assert [box.rounds for box in game.sheet("Ann").wounds] == [0, 2]


class TestWoundPenalty:
    @pytest.mark.parametrize(
        ("rule", "options", "trait", "performance"),
        [
            ("worst", {}, "Sword", -2),
            ("sum", {}, "Strength", -3),
            ("sum", {}, "Luck", 0),
            ("sum", {"no_wound_penalty": True}, "Sword", 0),
        ],
    )
    def test_it_is_on_every_trait_but_luck_unless_waived(self, rule, options, trait, performance):
        game = cast({"penalties": rule}, Ann="").given(*wounds("Ann", "hurt", "very-hurt"))
        game.when(c.Roll("Ann", trait, **options), {"Ann": "0"})
        game.then(Rolled, performance=performance)

    def test_a_waiver_belongs_to_one_declaration(self):
        game = fight(Ann="", Bo="").given(*wounds("party", "hurt"))
        game.given(c.Attack("Ann", "Bo", no_wound_penalty=True))
        assert play(game, Ann=0, Bo=1) == {"Ann": 0, "Bo": 0}
        game.given(c.Attack("Ann", "Bo"))
        assert play(game, Ann=0, Bo=0) == {"Ann": -1, "Bo": -1}


class TestHelplessAndDying:
    @pytest.mark.parametrize(
        "mark", ["incapacitated", "incapacitated stun", "near-death", "near-death stun"]
    )
    def test_the_helpless_roll_only_luck_and_only_a_near_death_wound_is_dying(self, mark):
        game = cast(Ann="").given(*wounds("Ann", mark))
        game.refuses(c.Roll("Ann", "Sword"), "helpless")
        game.when(c.Roll("Ann", "Luck"), {"Ann": "+1"})
        game.then(Rolled, performance=1)
        assert game.sheet("Ann").dying == (mark == "near-death")

    def test_they_can_be_attacked_and_can_spend_points(self):
        game = fight(Ann="", Bo="").given(c.Wound("Bo", "incapacitated"), c.Attack("Ann", "Bo"))
        play(game, Ann=-1)
        blow(game, "Ann", result="hit", degree=1)
        game.when(c.Shrug("Bo"))
        assert not game.sheet("Bo").helpless

    def test_nobody_dies_until_the_narrator_says_so(self):
        game = cast(Ann="").given(*wounds("Ann", "near-death", "near-death"))
        game.then(Wounded, mark=None)
        assert not game.sheet("Ann").dead
        game.when(c.Retire("Ann", dead=True))
        assert game.sheet("Ann").dead


class TestAfterTheFight:
    def test_those_who_fought_lose_their_scratches_and_stuns_and_others_at_a_rest(self):
        game = cast(Ann="", Bo="", Cy="").given(c.StartFight(("Ann", "Bo")))
        game.given(*wounds("party", "scratch", "hurt", "near-death stun"), c.LeaveFight("Bo"))
        game.when(c.EndFight())
        assert track(game, "Ann") == track(game, "Bo") == ["hurt"]
        assert track(game, "Cy") == ["scratch", "hurt", "near-death stun"]
        game.when(c.Rest())
        assert track(game, "Cy") == ["hurt"]

    def test_a_dropped_weapon_stays_down_until_it_is_equipped_again(self):
        game = fight(Ann="", Bo="Maul")
        strike(game, 3, disarm=True)
        game.given(c.EndFight(), c.Rest())
        assert game.sheet("Bo").weapon is None
        game.when(c.Equip("Bo", "maul"))
        assert (game.character("Bo").weapon.kind, game.sheet("Bo").dropped) == ("large", ())

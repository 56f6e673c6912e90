import pytest
from support.skirmish import cast, fight, play, track, wounds

from fudgelog.core import commands as c
from fudgelog.core.testing import Scenario
from fudgelog.events import PointsAwarded


def meant(game, words):
    """The names of those whom these words stand for."""
    awards = game.when(c.Award(words)).entry.of(PointsAwarded)
    return [game.campaign.view().name(award.who) for award in awards]


class TestChanges:
    def test_mooks_are_numbered_on_and_numbers_are_never_reused(self):
        game = Scenario().given(c.Add("Thug", count=3), c.Retire("Thug 3"), c.Add("Thug", count=2))
        assert meant(game, "Thug*") == ["Thug 1", "Thug 2", "Thug 4", "Thug 5"]
        assert game.sheet("Thug 5").npc

    def test_one_who_flees_returns_with_the_same_name_and_wounds(self):
        game = Scenario().given(c.Add("Thug", count=3), c.StartFight("Thug*"))
        game.given(*wounds("Thug 2", "scratch", "hurt"), c.LeaveFight("Thug 2"), c.PlayRound())
        game.when(c.JoinFight("Thug*"))
        assert track(game, "Thug 2") == ["scratch", "hurt"]
        assert game.campaign.view().overview().fight.fighters == ("Thug 1", "Thug 3", "Thug 2")

    def test_hurt_and_fudge_points_outlast_the_fight(self):
        game = fight(Ann="", Bo="").given(c.Wound("Ann", "hurt"), c.Award("Ann"), c.EndFight())
        game.given(c.StartFight("party"), c.Attack("Ann", "Bo"))
        assert (play(game, Ann=0, Bo=-1)["Ann"], game.sheet("Ann").fudge_points) == (-1, 2)

    def test_a_rename_keeps_the_history(self, fudge):
        fudge.script("add Ann\nwound Ann hurt --why 'the first fall'\nedit Ann --name Queen")
        assert "the first fall" in fudge("log --character Queen").out
        assert fudge.json("show Queen")["characters"][0]["penalty"] == -1
        fudge.refused("roll Ann Luck", "Nobody is called")

    def test_a_copy_has_the_sheet_and_gear_but_not_the_wounds(self):
        game = cast(Ann="Bow Sword Mail").given(c.Equip("Ann", "Bow"), c.Wound("Ann", "hurt"))
        game.when(c.Add("Twin", {"Bow": "Great"}, like="Ann"))
        twin = game.sheet("Twin")
        assert (twin.weapon, len(twin.items), twin.wounds) == ("Bow", 3, ())
        assert twin.skills == game.sheet("Ann").skills | {"Bow": 2}

    def test_an_edit_keeps_a_traits_first_spelling_and_can_drop_another(self):
        game = Scenario().given(c.Add("Ann", {"First Aid": "Fair", "Lore": "Good"}))
        game.when(c.Edit("Ann", skills={"firstaid": "Great"}, drop=("lore",)))
        assert game.sheet("Ann").skills == {"First Aid": 2}

    @pytest.mark.parametrize(
        ("command", "reason"),
        [
            (c.Add("ANN"), "already a character called Ann"),
            (c.Edit("Bo", name="Ánn"), "already a character called Ann"),
            (c.Add(" "), "empty"),
            (c.Add("x" * 101), "limit is 100"),
            (c.Add("Cy\x1b[0m"), "control character"),
            (c.Add("Cy", {"Luck": 1}, {"luck": 2}), "given twice"),
            (c.Add("Cy", kind="firearm"), "describe a weapon"),
            (c.Edit("Ann"), "No change"),
            (c.Edit("Ann", drop=("Flying",)), "no trait"),
            (c.Equip("Ann", "Wand", kind="magic"), "No kind of item"),
            (c.Equip("Ann", "Mail", kind="armor", stun=True), "no weapon"),
            (c.Unequip("Ann", "Wand"), "has no Wand"),
        ],
    )
    def test_a_bad_change_is_refused(self, command, reason):
        cast(Ann="", Bo="").refuses(command, reason)


class TestNames:
    @pytest.fixture
    def game(self):
        names = ["Dan", "Daniel", "Zoë", "O’Hara", "Smith, John", "R2-3PO"]
        return Scenario().given(*map(c.Add, names), c.Add("Thug", count=10))

    @pytest.mark.parametrize(
        ("typed", "name"),
        [
            ("dan", "Dan"),
            ("DANI", "Daniel"),
            ("Zoe\u0308", "Zoë"),
            ("zoe", "Zoë"),
            ("o'hara", "O’Hara"),
            ("thug  1", "Thug 1"),
            ("Thug1", "Thug 1"),
            ("Smith, J", "Smith, John"),
            ("R2-3", "R2-3PO"),
        ],
    )
    def test_an_exact_name_wins_and_then_a_unique_beginning(self, game, typed, name):
        assert meant(game, typed) == [name]

    def test_an_ambiguous_or_unknown_name_gets_the_candidates(self, game):
        game.refuses(c.Award("Da"), "could be Dan or Daniel")
        game.refuses(c.Award("Daneil"), "Did you mean Daniel")

    def test_a_retired_name_does_not_pass_to_a_longer_one(self, game):
        game.given(c.Retire("Dan")).refuses(c.Award("Dan"), "Dan has left the story")

    @pytest.mark.parametrize(
        ("typed", "names"),
        [
            ("party", ["Dan", "Daniel", "Zoë", "O’Hara", "Smith, John", "R2-3PO"]),
            ("thug 1*", ["Thug 1", "Thug 10"]),
            ("Thug 1-3", ["Thug 1", "Thug 2", "Thug 3"]),
            ("zoe,Dan*,Dan", ["Zoë", "Dan", "Daniel"]),
        ],
    )
    def test_a_group_stands_for_each_of_its_members_once(self, game, typed, names):
        assert meant(game, typed) == names

    @pytest.mark.parametrize("gone", [c.Retire("Thug 1"), c.Edit("Thug 1", name="Bruno")])
    def test_a_span_skips_a_missing_number_and_takes_no_longer_one_for_it(self, game, gone):
        assert meant(game.given(gone), "Thug 1-3") == ["Thug 2", "Thug 3"]

    @pytest.mark.parametrize(
        ("typed", "reason"),
        [
            ("Orc*", "matches nobody"),
            ("Thug 3-1", "matches nobody"),
            ("Thug 9-11", "as high as 11"),
        ],
    )
    def test_a_group_that_misses_is_refused(self, game, typed, reason):
        game.refuses(c.Award(typed), reason)

    def test_in_a_declaration_a_group_leaves_out_the_absent_and_the_helpless(self, game):
        game.given(c.StartFight(("Zoë", "Thug 1-3")), c.Wound("Thug 2", "incapacitated"))
        game.when(c.Attack("Thug*", "party"))
        assert list(play(game, **{"Zoë": 0, "Thug 1": 0, "Thug 3": 0})) == [
            "Zoë",
            "Thug 1",
            "Thug 3",
        ]

"""Each rule by itself."""

import pytest
from fudgelog_full_fudge import FullFudge
from fudgelog_full_fudge.damage import Factors, Scale
from fudgelog_full_fudge.experience import Costs, Experience, Train
from fudgelog_full_fudge.postures import Posture

from fudgelog.core import commands as c
from fudgelog.core.testing import Scenario
from fudgelog.events import AttackResolved, Rolled, TurnBegan, Wounded


def duel(**rules):
    """Ada's offense is 5 and Bo's defense 2. She is a Great fighter, and he a Fair one."""
    chosen = {key.replace("_", "-"): value for key, value in rules.items()}
    return Scenario("full-fudge", rules=chosen).given(
        c.Add("Ada", skills={"Sword": "Great"}, attributes={"Strength": "Good"}),
        c.Add("Bo", {"Sword": "Fair"}, {"Damage Capacity": "Good"}, weapon="Sword", armor="Mail"),
        c.Equip("Ada", "Sword", shift=3),
        Scale("Ada", 1),
        c.StartFight("party"),
        c.Attack("Ada", "Bo"),
    )


def performances(outcome):
    return [roll.performance for roll in outcome.entry.of(Rolled) if roll.purpose == "combat"]


def test_enabling_it_changes_no_rule():
    scenario = duel().given(c.Edit("Bo", gifts=("Sturdy",)))
    scenario.when(c.PlayRound(), {"Ada": "0", "Bo": "0"})
    scenario.then(AttackResolved, damage=None, severity="very-hurt")
    assert scenario.character("Bo").track.room("hurt") == 1
    scenario.refuses(Posture("Ada", "offensive"), "postures is off")
    scenario.refuses(Experience("Ada", 1), "experience is off")
    scenario.refuses(c.Boost("Ada", use="reroll"), "not in play")


def test_offense_5_against_defense_2_by_two_degrees_is_very_hurt():
    scenario = duel(damage="factors")
    assert scenario.when(Factors("Ada")).text.startswith("Offense +5: Sword +3, Strength +1, Scale")
    outcome = scenario.when(c.PlayRound(), {"Ada": "0", "Bo": "0"})
    assert "Ada hits Bo by 2 for damage 5 (offense +5, defense -2): Very Hurt" in outcome.text


def test_a_damage_roll_of_minus_2_makes_that_hurt():
    scenario = duel(damage="factors", damage_roll="on")
    scenario.when(c.PlayRound(), {"Ada": ["0", "-2"], "Bo": "0"})
    assert scenario.then(AttackResolved, severity="hurt").damage.total == 3


@pytest.mark.parametrize(
    ("change", "damage", "severity"),
    [
        (c.Equip("Ada", "Pistol", "firearm", "Sword"), 4, "hurt"),
        (Scale("Bo", 4), 1, "scratch"),
        (Scale("Bo", 5), 0, None),
        (Scale("Ada", 5), 9, "near-death"),
        (c.Equip("Bo", "Plate", "armor", shift=-3), 3, "hurt"),
        (c.Edit("Bo", gifts=("Tough Hide (scales)",)), 4, "hurt"),
    ],
)
def test_each_factor_counts_once(change, damage, severity):
    scenario = duel(damage="factors", wound_gifts="on").given(change, c.Attack("Bo", "Ada"))
    scenario.when(c.PlayRound(), {"Ada": "0", "Bo": "0"})
    assert scenario.then(AttackResolved, who="Ada", severity=severity).damage.total == damage


def test_the_winner_of_initiative_strikes_first_and_a_tie_strikes_at_once():
    scenario = duel(turn_order="alternating")
    dice = {"Bo": ["+1", "+4", "+4"], "Ada": ["0", "-1", "0"]}
    outcome = scenario.when(c.PlayRound(), dice)
    assert [scenario.campaign.view().name(*turn.who) for turn in outcome.entry.of(TurnBegan)] == [
        "Bo",
        "Ada",
    ]
    assert performances(outcome) == [1, 4, 1, 4]

    outcome = scenario.when(c.PlayRound(), {"Ada": ["+1", "0"], "Bo": ["0", "+1"]})
    assert [len(turn.who) for turn in outcome.entry.of(TurnBegan)] == [2]


def test_a_posture_moves_levels_from_defense_to_offense():
    scenario = duel(postures="on").given(Posture("Ada", "all-out-offense"))
    scenario.when(c.PlayRound(), {"Ada": "-4", "Bo": "0"})
    scenario.then(AttackResolved, who="Ada", degree=0)
    scenario.then(AttackResolved, who="Bo", degree=4)

    scenario.given(c.Undo(), c.SetRules({"turn-order": "alternating"}))
    outcome = scenario.when(c.PlayRound(), {"Ada": ["+1", "-4", "0"], "Bo": ["0", "0", "0"]})
    assert performances(outcome) == [0, 0, 0, 0]
    assert scenario.given(c.EndFight()).sheet("Ada").extras == ("Scale +1",)


def test_gifts_change_the_track_while_they_and_the_rule_last():
    scenario = duel().given(c.Edit("Bo", gifts=("pain tolerance", "Sturdy")), c.Wound("Bo", "hurt"))
    assert scenario.sheet("Bo").penalty == -1
    assert scenario.given(c.SetRules({"wound-gifts": "on"})).sheet("Bo").penalty == 0
    assert scenario.given(c.Wound("Bo", "hurt")).then(Wounded).mark.box == "hurt"
    assert scenario.given(c.Wound("Bo", "hurt")).sheet("Bo").penalty == -1
    assert scenario.given(c.Edit("Bo", drop=("Pain",))).sheet("Bo").penalty == -2


def test_a_copy_has_its_models_scale_and_gifts():
    scenario = duel(wound_gifts="on").given(
        c.Edit("Ada", gifts=("Sturdy",)), c.Add("Cy", like="Ada")
    )
    assert (scenario.sheet("Cy").extras, scenario.sheet("Cy").track.room("hurt")) == (
        ("Scale +1",),
        2,
    )


def test_a_reroll_stands_even_if_it_is_worse():
    scenario = duel(rerolls="on")
    scenario.when(c.Roll("Ada", "Sword"), {"Ada": "+1"})
    outcome = scenario.when(c.Boost("Ada", use="reroll", dice="-3"))
    assert (outcome.summary["performance"], scenario.character("Ada").points) == (-1, 0)


@pytest.mark.parametrize(("kind", "times"), [("skills", 1), ("attributes", 3)])
def test_what_each_level_costs(kind, times):
    scenario = Scenario("full-fudge").given(
        FullFudge(), c.Add("Ada", **{kind: {"Wit": "Terrible"}})
    )
    for cost in (1, 1, 1, 2, 4, 8, 16, 30, 50, 50):
        assert scenario.when(Costs("Ada")).text.endswith(f": {cost * times}")
        scenario.refuses(Train("Ada", "Wit"), f"takes {cost * times} experience")
        scenario.given(Experience("Ada", cost * times), Train("Ada", "Wit"))
    assert scenario.when(Costs("Ada")).text.startswith(
        "Ada has 0 experience points\nWit Legendary+3"
    )

import pytest
from fudgelog_ammunition import Fired, Magazines, Reload, Reloaded

from fudgelog.core.commands import (
    Add,
    Amend,
    Attack,
    Boost,
    EndFight,
    Equip,
    PlayRound,
    SetRules,
    StartFight,
    Undo,
)
from fudgelog.core.testing import Scenario
from fudgelog.events import AttackResolved, FighterOccupied

MISS = {"Ada": "-2", "Bo": "+2"}


@pytest.fixture
def shootout():
    return Scenario("ammunition", rules={"magazine": "2"}).given(
        Add("Ada", skills={"Pistol": "Fair"}),
        Add("Bo"),
        Add("Cy"),
        Equip("Ada", "Pistol", kind="firearm"),
        StartFight("party"),
        Attack("Ada", "Bo"),
    )


@pytest.fixture
def empty(shootout):
    return shootout.given(PlayRound(dice=MISS), PlayRound(dice=MISS))


def test_a_miss_costs_a_shot_too(shootout):
    outcome = shootout.when(PlayRound(), dice=MISS)
    shootout.then(Fired, who="Ada", gun="Pistol", left=1)
    assert "Ada's Pistol has 1 shot left" in outcome.text
    assert shootout.sheet("Ada").extras == ("Pistol: 1 shot left",)


def test_each_target_takes_a_shot(shootout):
    shootout.given(Attack("Ada", ("Bo", "Cy")))
    shootout.when(PlayRound(), dice=MISS | {"Cy": "+2"})
    shootout.then(Fired, left=0)


def test_one_shot_is_too_few_for_two_targets(shootout):
    shootout.when(PlayRound(), dice=MISS)
    shootout.refuses(Attack("Ada", ("Bo", "Cy")), "only 1 shot")


def test_an_empty_gun_can_not_shoot(empty):
    empty.refuses(Attack("Ada", "Cy"), "the Pistol is empty")
    outcome = empty.when(PlayRound())
    empty.then_no(AttackResolved)
    assert "the Pistol is empty" in outcome.warnings[0]


def test_a_shot_counts_though_the_gun_is_knocked_away(shootout):
    shootout.given(Attack("Bo", "Ada", disarm=True))
    shootout.when(PlayRound(), dice={"Ada": "-4", "Bo": "+4"})
    assert shootout.character("Ada").weapon is None
    shootout.then(Fired, left=1)


def test_a_bow_is_no_gun(shootout):
    shootout.given(Equip("Ada", "Bow", kind="missile"))
    shootout.when(PlayRound(), dice=MISS)
    shootout.then_no(Fired)
    shootout.refuses(Reload("Ada"), "no gun in hand")


def test_reloading_takes_a_round_and_then_the_attack_goes_on(empty):
    empty.when(Reload("Ada"))
    empty.then(Reloaded, who="Ada", left=2)
    empty.when(PlayRound())
    empty.then_no(Fired)
    empty.when(PlayRound(), dice=MISS)
    empty.then(Fired, left=1)


def test_reloading_is_free_outside_a_fight(empty):
    empty.given(EndFight(), Reload("Ada"))
    empty.then_no(FighterOccupied)
    empty.refuses(Reload("Ada"), "already full")


def test_a_boost_saves_a_quick_reload(empty):
    empty.when(Reload("Ada", quick=True), dice={"Ada": "0"})
    assert empty.sheet("Ada").next_round == "is reloading"
    empty.given(Boost("Ada"))
    assert empty.sheet("Ada").next_round.startswith("attacks Bo")


def test_undo_gives_the_shot_back_and_amend_does_not_spend_it_twice(shootout):
    first = shootout.when(PlayRound(), dice=MISS)
    shootout.given(Amend(first.seq, dice={"Ada": "-1"}))
    assert shootout.sheet("Ada").extras == ("Pistol: 1 shot left",)
    shootout.given(Undo(2))
    assert shootout.projection(Magazines) == Magazines()


@pytest.mark.parametrize("value", ["0", "-1", "many", "1000"])
def test_a_magazine_holds_a_sensible_number(shootout, value):
    shootout.refuses(SetRules({"magazine": value}), "1 to 999")

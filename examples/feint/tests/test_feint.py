import pytest
from fudgelog_feint import OFF_BALANCE

from fudgelog.core.commands import Add, Amend, Boost, Equip, PlayRound, StartFight, Undo
from fudgelog.core.testing import Scenario
from fudgelog.events import ConditionImposed, Rolled, Wounded


@pytest.fixture
def duel():
    scenario = Scenario("feint")
    scenario.given(*(Add(name, skills={"Brawling": "Fair"}) for name in ("Ada", "Bo", "Cy")))
    return scenario.given(StartFight("party"), scenario.command("feint", who="Ada", target="Bo"))


def test_a_feint_that_works_unbalances_and_does_not_wound(duel):
    duel.when(PlayRound(), dice={"Ada": "+3", "Bo": "0"})
    duel.then(ConditionImposed, who="Bo", condition=OFF_BALANCE)
    duel.then_no(Wounded)


def test_the_penalty_lasts_for_one_round(duel):
    duel.when(PlayRound(), dice={"Ada": "+1", "Bo": "0"})
    duel.given(duel.command("feint", who="Bo", target="Ada"))
    duel.when(PlayRound(), dice={"Ada": "-2", "Bo": "0"})
    duel.then(Rolled, who="Bo", performance=-2)
    assert duel.character("Bo").conditions == ()


def test_a_feint_that_fails_leaves_the_feinter_open(duel):
    duel.when(PlayRound(), dice={"Ada": "0", "Bo": "+1"})
    duel.then_no(ConditionImposed)
    duel.then(Wounded, who="Ada")


def test_two_feints_do_not_add_up(duel):
    duel.given(duel.command("feint", who="Cy", target="Bo"))
    duel.when(PlayRound(), dice={"Ada": "+1", "Bo": "0", "Cy": "+1"})
    assert duel.character("Bo").conditions == (OFF_BALANCE,)


def test_nobody_feints_with_a_bow(duel):
    duel.given(Equip("Cy", "Bow", kind="missile"))
    duel.refuses(duel.command("feint", who="Cy", target="Bo"), "ranged weapon")


def test_it_follows_boost_undo_and_amend(duel):
    tie = duel.when(PlayRound(), dice={"Ada": "0", "Bo": "0"})
    duel.given(Boost("Ada"))
    assert duel.character("Bo").conditions == (OFF_BALANCE,)
    duel.given(Undo())
    assert duel.character("Bo").conditions == ()
    duel.given(Amend(tie.seq, dice={"Bo": "-1"}))
    assert duel.character("Bo").conditions == (OFF_BALANCE,)

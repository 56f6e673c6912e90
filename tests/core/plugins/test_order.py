"""Plugins are called in one order, however they were found or enabled."""

from itertools import permutations

import pytest
from support.plugin_kit import duel, plugin

from fudgelog.core import hookimpl
from fudgelog.core.commands import Defend, Note, PlayRound
from fudgelog.events import Condition, ConditionImposed, Modifier, Noted, Rolled

ROUND = PlayRound(dice={"Ada": "0", "Bo": "0"})


def bonus():
    return plugin(performance_modifiers=[Modifier("bonus", 1)])


def sources(scenario):
    scenario.given(Defend("Bo", block=True), ROUND)
    return [modifier.source for modifier in scenario.then(Rolled, who="Bo").modifiers]


@pytest.mark.parametrize("names", list(permutations("abc")))
def test_bundled_plugins_come_first_and_the_rest_by_name(names):
    assert sources(duel(**{name: bonus() for name in names})) == ["defensive-stance", *"abc"]


def test_a_hook_can_ask_to_be_last():
    late = bonus()
    hookimpl(trylast=True)(late.performance_modifiers)
    assert sources(duel(a=late, b=bonus()))[-2:] == ["b", "a"]


def test_a_reaction_finds_those_of_earlier_plugins_applied():
    def curse(event, table):
        ada = table.character("Ada")
        condition = Condition(f"after {len(ada.conditions)}", -1)
        return [ConditionImposed(ada.id, condition)] if isinstance(event, Noted) else []

    scenario = duel(b=plugin(reactions=curse), a=plugin(reactions=curse)).given(Note("dusk"))
    assert [one.reason for one in scenario.character("Ada").conditions] == ["after 0", "after 1"]


def test_a_round_calls_the_hooks_in_the_documented_order():
    calls = []
    hooks = "objections performance_modifiers roll_modifiers difficulty_modifiers"
    hooks = f"{hooks} opposition_modifiers wound_shifts reactions".split()

    def recorder(hook):
        return lambda: calls.append(hook)

    scenario = duel(mine=plugin(**{hook: recorder(hook) for hook in hooks}))
    scenario.when(PlayRound(), dice={"Ada": "+4", "Bo": "0"})
    assert list(dict.fromkeys(calls)) == hooks

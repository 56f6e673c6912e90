"""Each bundled complication can be turned off, and takes nothing else with it."""

import pytest
from support.skirmish import KINDS, cast, fight, gear, play, track

from fudgelog.core import commands as c
from fudgelog.events import AttackResolved, Rolled

EFFECTS = {
    "aiming": {("Cy", "minimum", "Ann"): -1},
    "armor": {(who, "shift", "Ann"): -1 for who in ("Bo", "Cy", "Di")},
    "defensive-stance": {("Ed", "roll"): 1},
    "dodging-shots": {("Di", "opposition", "Flo"): -2},
    "energy-weapons": {("Di", "shift", "Ann"): 1, ("Di", "shift", "Flo"): 1},
    "firearms": {("Cy", "shift", "Ann"): 1},
    "large-weapons": {("Bo", "shift", "Ann"): 1},
    "multiple-attacks": {("Di", "roll"): -1},
    "multiple-opponents": {("Ann", "roll"): -1},
    "unarmed": {("Ann", "roll"): -1},
}


def effects_in_a_brawl(*commands):
    """Every modifier of a round that calls on all the complications, by where it came from."""
    game = fight(Ann="Mail", Bo="Maul", Cy="Gun", Di="Ray", Ed="", Flo="", Gus="")
    game.given(*commands, c.Aim("Cy", "Ann"), c.PlayRound())
    game.given(c.Attack(("Bo", "Cy", "Gus"), "Ann"), c.Attack("Di", ("Ann", "Flo")))
    game.given(c.Attack("Ann", "Ed"), c.Defend("Ed"), c.Dodge("Flo"))
    dice = dict.fromkeys(["Bo", "Cy", "Di"], "+4") | dict.fromkeys(["Ann", "Ed", "Flo"], "0")
    entry, name = game.when(c.PlayRound(), dice | {"Gus": "-4"}).entry, game.campaign.view().name
    parts = {(name(roll.who), "roll"): roll.modifiers for roll in entry.of(Rolled)}
    for attack in entry.of(AttackResolved):
        who, target = name(attack.who), name(attack.target)
        parts[who, "minimum", target] = attack.minimum.modifiers
        parts[who, "opposition", target] = attack.opposition.modifiers
        parts[who, "shift", target] = attack.shifts
    effects = {}
    for place, modifiers in parts.items():
        for modifier in modifiers:
            effects.setdefault(modifier.source, {})[place] = modifier.amount
    return effects


def test_a_new_campaign_plays_with_them_all():
    assert effects_in_a_brawl() == EFFECTS


@pytest.mark.parametrize("plugin", EFFECTS)
def test_disabling_one_removes_just_that_rule(plugin):
    others = {name: effects for name, effects in EFFECTS.items() if name != plugin}
    assert effects_in_a_brawl(c.DisablePlugin(plugin)) == others


@pytest.mark.parametrize(
    ("plugin", "item"),
    [("armor", "Mail"), ("energy-weapons", "Ray"), ("firearms", "Gun"), ("large-weapons", "Maul")],
)
def test_its_kind_of_item_goes_with_it_and_comes_back(plugin, item):
    game = cast(Ann="").given(c.DisablePlugin(plugin))
    game.refuses(gear("Ann", item), "enable the plugin")
    game.given(c.EnablePlugin(plugin), gear("Ann", item))
    assert [one.kind for one in game.sheet("Ann").items] == [KINDS[item]]


def test_disabling_one_leaves_the_past_as_it_was():
    game = fight(Ann="Gun", Bo="").given(c.Attack("Ann", "Bo"), c.Idle("Bo"))
    play(game, Ann=0)
    game.when(c.DisablePlugin("firearms"))
    play(game, Ann=0)
    assert track(game, "Bo") == ["scratch", "hurt"]

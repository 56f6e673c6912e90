from types import SimpleNamespace

import pytest

from fudgelog.core import (
    Campaign,
    HouseRule,
    PluginFault,
    PointUse,
    Refusal,
    Seat,
    audit_file,
    hookimpl,
)
from fudgelog.core import commands as c
from fudgelog.events import Rolled


def offering(*uses):
    return SimpleNamespace(point_uses=hookimpl(lambda: list(uses)))


LUCKY = offering(
    PointUse("reroll", "Throw again.", lambda total, again: again()),
    PointUse("perfect", "The dice count as +4.", lambda total, again: 4),
)


def table(*commands, plugin=LUCKY):
    campaign = Campaign.create(None, rules={"starting-points": "3"}, plugins={"lucky": plugin})
    for command in (c.EnablePlugin("lucky"), c.Add("Ann", {"Sword": "Good"}), *commands):
        campaign.execute(command)
    return campaign


def rolls(campaign):
    return [roll for entry in campaign.view().story() for roll in entry.of(Rolled)]


ROLL = c.Roll("Ann", "Sword", dice="-3")


def test_a_use_revises_the_dice_for_a_point_and_a_boost_goes_on_top():
    with table(ROLL) as campaign:
        assert campaign.execute(c.Boost("Ann", "+2", "reroll")).summary["performance"] == 3
        assert campaign.execute(c.Boost("Ann")).summary["performance"] == 4
        outcome = campaign.execute(c.Boost("Ann", use="perfect"))
        assert outcome.summary["performance"] == 6
        assert "spends a Fudge Point for perfect (0 left)" in outcome.text
        with pytest.raises(Refusal, match="no Fudge Point"):
            campaign.execute(c.Boost("Ann", use="reroll"))
        assert not campaign.audit().differs


def test_undoing_a_reroll_and_buying_it_again_gives_the_same_dice():
    with table(ROLL) as campaign:
        campaign.execute(c.Boost("Ann", use="reroll"))
        first = rolls(campaign)
        campaign.execute(c.Undo())
        campaign.execute(c.Boost("Ann", use="reroll"))
        assert rolls(campaign) == first and len(first) == 2
        campaign.execute(c.Boost("Ann", use="reroll"))
        assert rolls(campaign)[2].dice.entry == campaign.seq - 2
        assert not campaign.audit().differs


def test_it_survives_an_amendment_and_its_plugin_being_disabled(folder):
    with table(ROLL, c.Boost("Ann", "+2", "reroll"), c.DisablePlugin("lucky")) as campaign:
        assert campaign.execute(c.Amend(4, {"": "0"}, {"": 1})).summary["performance"] == 4
        with pytest.raises(Refusal, match="No plugin offers 'reroll'"):
            campaign.execute(c.Boost("Ann", use="reroll"))
        assert (campaign.audit().differs, campaign.audit().unchecked) == ({}, {})
        campaign.export("jsonl", "a.jsonl")
    without = audit_file("a.jsonl")
    assert (without.differs, without.as_json()["unchecked"]) == ({}, [5, 8])


def test_a_critical_s_second_test_is_thrown_on_its_own_dice():
    fight = (c.Add("Bo"), c.StartFight("party"), c.Attack("Ann", "Bo", "Sword", critical="eye"))
    with table(*fight, c.PlayRound({"Ann": "-4", "Bo": "+2"})) as campaign:
        campaign.execute(c.Boost("Ann", "0", "perfect"))
        assert [(roll.purpose, roll.performance) for roll in rolls(campaign)[::2]] == [
            ("combat", 5),
            ("critical", -1),
        ]


def test_a_player_may_use_it_and_a_preview_shows_no_new_dice():
    with table(ROLL) as campaign:
        seat = Seat(campaign, "player", "Ann")
        assert seat.view().choices("use") == ["reroll", "perfect"]
        assert "[" not in seat.preview(c.Boost("Ann", use="reroll")).text
        assert seat.execute(c.Boost("Ann", use="perfect")).summary["performance"] == 5


def test_a_house_rule_can_hold_it_back():
    plugin = offering(PointUse("perfect", "", lambda total, again: 4, rule="luck"))
    plugin.house_rules = hookimpl(lambda: [HouseRule("luck", "off", "", ("on", "off"))])
    with table(ROLL, plugin=plugin) as campaign:
        assert campaign.view().choices("use") == []
        campaign.execute(c.SetRules({"luck": "on"}))
        with pytest.raises(Refusal, match="perfect was not in play"):
            campaign.execute(c.Boost("Ann", use="perfect"))
        campaign.execute(ROLL)
        assert campaign.execute(c.Boost("Ann", use="perfect")).summary["performance"] == 5


@pytest.mark.parametrize(
    "revise",
    [lambda total, again: "4", lambda total, again: 1 / 0, lambda _, again: max(iter(again, 9))],
)
def test_a_faulty_use_is_blamed_on_its_plugin(revise):
    with (
        table(ROLL, plugin=offering(PointUse("odd", "", revise))) as campaign,
        pytest.raises(PluginFault, match="lucky failed in its use of a point, odd"),
    ):
        campaign.execute(c.Boost("Ann", use="odd"))

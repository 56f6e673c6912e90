"""What the players' view of a fight keeps back."""

import pytest

from fudgelog.core import Campaign
from fudgelog.core import commands as c


@pytest.fixture
def fight():
    with Campaign.create(None, seed=1) as campaign:
        campaign.execute(c.Add("Zoë"))
        campaign.execute(c.Add("Thug", {"Butchery": "Fair"}, npc=True))
        campaign.execute(c.Equip("Thug", "Club", skill="Butchery"))
        campaign.execute(c.StartFight(("Zoë", "Thug")))
        yield campaign


def test_a_hidden_round_does_not_show_an_npcs_declaration(fight):
    plan = fight.execute(c.Attack("Thug", "Zoë")).seq
    round = fight.execute(c.PlayRound()).seq
    assert fight.view(players=True).entry(plan).events
    fight.execute(c.Hide(round))
    assert fight.view(players=True).entry(plan).events == ()


def test_a_weapon_on_the_ground_shows_only_its_outside(fight):
    fight.execute(c.Attack("Zoë", "Thug", disarm=True))
    fight.execute(c.PlayRound({"Zoë": "+4", "Thug": "-4"}))
    thug = fight.view(players=True).state().characters["c3.1"]
    assert [item.name for item in thug.dropped] == ["Club"] and "Butchery" not in str(thug)


def test_someone_whose_joining_was_hidden_is_not_among_those_who_left(fight):
    fight.execute(c.Add("Zorn", npc=True))
    joined = fight.execute(c.JoinFight("Zorn")).seq
    fight.execute(c.LeaveFight("Zorn"))
    assert fight.view(players=True).state().fight.departed
    fight.execute(c.Hide(joined))
    assert fight.view(players=True).state().fight.departed == ()

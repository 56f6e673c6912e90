"""A player hands over what is theirs, and nothing else."""

import pytest

from fudgelog.core import Campaign, Forbidden, Refusal, Seat
from fudgelog.core import commands as c


@pytest.fixture
def campaign():
    with Campaign.create(None, seed=1) as made:
        for command in [
            c.Add("Zoë", weapon="Sword"),
            c.Add("Odo"),
            c.Add("Thug", npc=True),
            c.Add("Zorn", npc=True),
            c.Give("Zoë,Odo,Thug", "gold", 700),
            c.StartFight(("party", "Thug")),
        ]:
            made.execute(command)
        yield made


def test_a_player_hands_over_their_own(campaign):
    seat = Seat(campaign, "player", "Zoë")
    seat.execute(c.Give("Odo", "gold", 5, giver="Zoë"))
    seat.execute(c.Give("Odo", "Sword", giver="Zoë"))
    zoe, odo, *_ = campaign.view().overview().characters
    assert (zoe.things[0].count, odo.things[0].count) == (695, 705)
    assert (zoe.items, [item.name for item in odo.items]) == ((), ["Sword"])


@pytest.mark.parametrize("giver", [None, "Odo", "Thug"])
def test_a_player_neither_conjures_nor_takes(campaign, giver):
    with pytest.raises(Forbidden):
        Seat(campaign, "player", "Zoë").execute(c.Give("Zoë", "gold", giver=giver))


def test_a_bribe_tells_nothing_of_the_npcs(campaign):
    seat = Seat(campaign, "player", "Zoë")
    outcome = seat.execute(c.Give("Thug", "gold", 5, giver="Zoë"))
    assert "695" in outcome.text
    assert "705" not in outcome.text + repr(outcome.entry.events)
    with pytest.raises(Refusal):
        seat.execute(c.Give("Zorn", "gold", giver="Zoë"))

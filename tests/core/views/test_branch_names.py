"""The players stay on a branch, and not on a name."""

import pytest

from fudgelog.core import commands as c


@pytest.mark.parametrize("freeing", [c.Branch("idea", drop=True), c.Branch("idea", rename="old")])
def test_a_branch_shows_nothing_of_an_earlier_one_of_its_name(campaign, freeing):
    campaign.execute(c.Add("Zoë"))
    campaign.execute(c.Add("Zorn", npc=True))
    campaign.execute(c.Branch("idea"))
    roll = campaign.execute(c.Roll("Zorn", "Luck", secret=True))
    campaign.execute(c.Reveal(roll.seq))
    rehearsed = campaign.execute(c.Edit("Zoë", story="The duke's heir."))
    for command in (c.Switch("main"), freeing, c.Branch("idea")):
        campaign.execute(command)
    view = campaign.view(players=True, branch="idea")
    assert "duke" not in str([*view.entries(), view.state(rehearsed.seq)])
    assert [one.name for one in view.state().characters.values()] == ["Zoë"]


def test_an_undone_roll_stays_visible_when_its_branch_is_renamed(campaign):
    campaign.execute(c.Add("Zoë"))
    campaign.execute(c.Branch("idea"))
    roll = campaign.execute(c.Roll("Zoë", "Luck"))
    campaign.execute(c.Undo())
    campaign.execute(c.Branch("idea", rename="plan"))
    assert campaign.view(players=True, branch="plan").entry(roll.seq) == roll.entry

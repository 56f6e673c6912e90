"""Revisions that a changed program could write, each entry of them right by itself."""

import pytest
from msgspec.structs import replace

from fudgelog.core import commands as c
from fudgelog.core._engine import boost, engine, revision
from fudgelog.core._table.command import Adjustment, adjusted

ROLL = c.Roll("Ann", "Luck", dice="0")


def differs(campaign, *commands):
    for command in (c.Add("Ann"), ROLL, *commands):
        campaign.execute(command)
    return campaign.audit().differs


def test_a_boost_after_a_rest(campaign, monkeypatch):
    differs(campaign, c.Rest())
    with monkeypatch.context() as patched:
        patched.setattr(boost, "_MOVES_ON", {})
        closing = campaign.execute(c.Boost("Ann")).seq
    assert campaign.audit().differs == {
        closing: "The boost came after a later round, rest or episode."
    }


def test_a_boost_of_an_older_roll(campaign, monkeypatch):
    differs(campaign, ROLL)
    honest = boost.boosted_tail
    with monkeypatch.context() as patched:
        patched.setattr(
            boost,
            "boosted_tail",
            lambda log, head, who, sees, name: honest(log, head, who, lambda seq: seq == 3, name),
        )
        closing = campaign.execute(c.Boost("Ann")).seq
    assert campaign.audit().differs == {closing: "The boost is not on the character's latest roll."}


def test_a_roll_that_is_adjusted_from_the_start(campaign, monkeypatch):
    differs(campaign)
    with monkeypatch.context() as patched:
        patched.setattr(engine, "adjustments_of", lambda command: ())
        seq = campaign.execute(adjusted(ROLL, [Adjustment("c2.1", 3)])).seq
    assert campaign.audit().differs == {seq: "It is adjusted by no boost or amendment."}


@pytest.mark.parametrize(
    ("change", "seq", "how"),
    [
        ({"adjustments": (Adjustment("c2.1", 3),)}, 6, "not those that were made"),
        ({"dice": {"": ["+4"]}}, 6, "was thrown at #3"),
        ({"superseded": frozenset([4])}, 8, "leaves out an entry"),
        ({"struck": 4}, 8, "drops an entry unasked"),
    ],
)
def test_an_amendment_that_does_more_than_it_says(campaign, monkeypatch, change, seq, how):
    honest = revision.Revision.plan
    monkeypatch.setattr(
        revision.Revision,
        "plan",
        lambda self, asked, closing: honest(self, replace(asked, **change), closing),
    )
    found = differs(campaign, c.Wound("Ann", "hurt"), c.Note("x"), c.Amend(3, mods={"": 1}))
    assert list(found) == [seq] and how in found[seq]

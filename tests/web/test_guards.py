"""The Narrator's answers stay the Narrator's on the pages' routes too."""

import pytest


def test_an_origin_that_only_begins_like_the_tables_is_another(live):
    headers = {"Host": "localhost", "Origin": "http://localhost.stranger.test"}
    assert live.client("narrator").get("api/state", headers=headers).status_code == 403


def test_a_players_audit_is_of_the_players_export(live, fudge):
    fudge("roll Vexley Poisoning --secret")
    narrators, players = (live.client(seat).get("pages/audit").text for seat in ("narrator", "Zoë"))
    assert "withheld" in players and "withheld" not in narrators


@pytest.mark.parametrize(
    "command",
    [
        {"type": "roll", "who": "Thug", "trait": "Skulduggery"},
        {"type": "fight-start", "who": ["Zoë", "Thug"]},
        {
            "type": "contest",
            "first": "Zoë",
            "first_trait": "Sword",
            "second": "Thug",
            "second_trait": "Skulduggery",
        },
    ],
    ids=lambda command: command["type"],
)
def test_only_the_narrator_is_foretold_the_odds(live, command):
    answers = (
        live.client(seat).post("pages/forecast", json=command) for seat in ("narrator", "Zoë")
    )
    assert [answer.status_code for answer in answers] == [200, 403]


def test_a_phone_loads_although_the_campaign_cannot_be_written_to(live, fudge):
    fudge("roll Zoë Sword")
    zoe, table = live.client("Zoë"), live.server._table
    assert "boost" in zoe.get("pages/point", params={"who": "Zoë"}).text
    table.now(lambda: table.campaign._connection.query("PRAGMA query_only = ON"))
    part = zoe.get("pages/point", params={"who": "Zoë"})
    assert part.status_code == 200 and "boost" not in part.text

"""Every link that works can be withdrawn, and then nothing more is done with it."""

import json

import pytest

from fudgelog.web._api import play


@pytest.mark.parametrize("leaving", ["retire Odo", "edit Odo --npc", "undo 4"])
def test_the_link_of_a_character_who_has_left_can_be_withdrawn(live, fudge, leaving):
    odo, narrator = live.client("Odo"), live.client("narrator")
    fudge(leaving)
    id = odo.read("seat")["id"]
    [place] = (one for one in narrator.read("seats")["seats"] if one["vacated"])
    assert (place["id"], place["name"], [*live.server.tokens()["seats"]]) == (id, "Odo", ["Zoë"])
    assert f'data-post="api/seats/{id}/revoke"' in narrator.get("pages/seats").text
    assert narrator.post(f"api/seats/{id}/revoke", json={}).json() == {"id": id, "token": None}
    assert odo.get("api/state").status_code == 401
    assert id not in [one["id"] for one in narrator.read("seats")["seats"]]


def test_a_request_that_began_before_the_revoking_writes_nothing(live, monkeypatch):
    zoe, narrator, table = live.client("Zoë"), live.client("narrator"), live.server._table
    id, before = zoe.read("seat")["id"], narrator.read("state")["seq"]

    async def slow_body(request):
        table.now(lambda: table.tickets.revoke(table.tickets[id]))
        return json.dumps({"type": "note", "text": "A last word."}).encode()

    monkeypatch.setattr(play, "body", slow_body)
    zoe.do("note", status=401)
    assert narrator.read("state")["seq"] == before

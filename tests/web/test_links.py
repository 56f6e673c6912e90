"""Tokens, cookies, and who is let in at all."""

import os

import pytest

from fudgelog.web import _limits


def claim(browser, token, **headers):
    response = browser.post("api/claim", json={"token": token}, headers=headers)
    assert response.status_code == 200
    return response


def test_a_link_can_be_claimed_again_and_again(live):
    for browser in (live.client(), live.client()):
        cookie = claim(browser, live.token("Zoë")).headers["set-cookie"]
        assert "HttpOnly" in cookie and "Secure" not in cookie
        assert browser.do("roll", who="Zoë", trait="Sword")["command"] == "roll"


def test_one_browser_holds_the_narrators_seat_and_the_televisions(live):
    browser = live.client()
    claim(browser, live.token("spectator"))
    claim(browser, live.token("narrator"))
    assert browser.read("seat")["role"] == "narrator"
    assert browser.read("seat", seat="spectator")["role"] == "spectator"
    assert browser.get("api/seat", params={"seat": "newcomer"}).status_code == 401


def test_two_tables_on_one_machine_keep_their_own_cookies(live, fudge, serve, folder):
    fudge("new other.fudge")
    other, browser = serve(folder / "other.fudge"), live.client()
    claim(browser, live.token("narrator"))
    assert browser.get(f"{other.url}api/seat").status_code == 401
    browser.post(f"{other.url}api/claim", json={"token": other.token("spectator")})
    assert browser.read("seat")["role"] == "narrator"


def test_links_outlive_a_restart_but_not_the_campaign(live, serve, folder, fudge):
    tokens = live.server.tokens()
    live.stop()
    again = serve(port=live.port)
    assert again.server.tokens() == tokens
    again.stop()
    (folder / "test.fudge").unlink()
    fudge("new test.fudge --title Another")
    assert serve().token("narrator") != tokens["narrator"]


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_their_owner_can_read_the_tokens(live, folder):
    token = live.token("Zoë").encode()
    [file] = (path for path in folder.rglob("*") if path.is_file() and token in path.read_bytes())
    assert (file.relative_to(folder).parts[0], file.stat().st_mode & 0o777) == (".state", 0o600)


def test_revoking_a_link_ends_its_stream_and_no_other(live, serve):
    zoe, odo, narrator = map(live.client, ("Zoë", "Odo", "narrator"))
    with zoe.events() as wait_for:
        wait_for("change")
        narrator.post(f"api/seats/{zoe.read('seat')['id']}/revoke", json={})
        wait_for("revoked")
    assert [one.get("api/state").status_code for one in (zoe, odo)] == [401, 200]
    assert zoe.get(f"{serve().url}api/state").status_code == 401
    assert live.client("Zoë").read("seat")["role"] == "player"


def test_a_seat_can_be_given_a_second_character(live):
    zoe, narrator = live.client("Zoë"), live.client("narrator")
    route = f"api/seats/{zoe.read('seat')['id']}"
    zoe.do("roll", who="Odo", trait="Medicine", status=403)
    assert narrator.post(route, json={"characters": ["Thug"]}).status_code == 400
    narrator.post(route, json={"characters": ["Odo"]})
    zoe.do("roll", who="Odo", trait="Medicine")


def test_the_narrator_has_each_seats_link_and_code(live):
    narrator = live.client("narrator")
    first, *rest = narrator.read("seats")["seats"]
    assert (first["name"], first["link"]) == ("Zoë", live.link("Zoë"))
    assert [seat["id"] for seat in rest[1:]] == ["narrator", "spectator", "newcomer"]
    assert b"<svg" in narrator.get(f"api/seats/{first['id']}/qr.svg").content


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "192.168.1.9:1", "Origin": "http://192.168.1.9:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "table.test", "Origin": "https://table.test"}, 200),
        ({"Origin": "https://table.test"}, 200),
        ({"Host": "stranger.test"}, 403),
        ({"Host": "127.0.0.1.stranger.test"}, 403),
        ({"Origin": "http://stranger.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
    ids=str,
)
def test_other_sites_are_kept_out(fudge, serve, headers, status):
    narrator = serve(public_url="https://Table.test:443/game").client("narrator")
    response = narrator.post("api/commands", json={"type": "note", "text": "hi"}, headers=headers)
    assert response.status_code == status
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert response.headers["referrer-policy"] == "same-origin"


def test_a_seat_that_floods_the_table_is_slowed_and_no_other(live, monkeypatch):
    monkeypatch.setattr(_limits, "POSTS", (2, 0))
    zoe = live.client("Zoë")
    for status in (200, 200, 429):
        zoe.do("note", text="again", status=status)
    assert zoe.read("state")
    live.client("Odo").do("note", text="calm")

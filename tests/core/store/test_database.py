import sqlite3
from contextlib import closing

import pytest
from support.tampering import query, tamper

from fudgelog.core import Campaign, Refusal
from fudgelog.core import commands as c
from fudgelog.core._store import connection
from fudgelog.events import _codec


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE entries SET branch = 'x'",
        "DELETE FROM entries WHERE seq = 3",
        "INSERT OR REPLACE INTO entries SELECT * FROM entries WHERE seq = 3",
        "INSERT OR REPLACE INTO entries SELECT 4, kind, parent, prior, head, origin, branch, time,"
        " key, meta, salt, command, hash FROM entries WHERE seq = 2",
        "UPDATE events SET data = '{}'",
        "DELETE FROM events",
        "INSERT OR REPLACE INTO events SELECT * FROM events WHERE seq = 3",
        "INSERT INTO events VALUES (2, 9, 'noted', 1, '{}')",
    ],
)
def test_the_permanent_tables_are_append_only(campaign, sql):
    campaign.execute(c.Add("Zoë"), key="k")
    campaign.execute(c.Note("x"))
    with (
        closing(sqlite3.connect(campaign.path)) as db,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        db.execute(sql)


def test_a_campaign_is_one_file_with_a_rollback_journal(campaign, folder):
    campaign.execute(c.Add("Zoë"))
    assert [path.name for path in folder.iterdir()] == ["test.fudge"]
    assert query(campaign.path, "PRAGMA journal_mode") == [("delete",)]
    assert query(campaign.path, "SELECT data ->> 'name' FROM events WHERE seq = 2") == [("Zoë",)]


def test_a_newer_format_is_refused_untouched(campaign):
    tamper(campaign.path, "PRAGMA user_version = 99")
    before = campaign.path.read_bytes()
    with pytest.raises(Refusal, match="format 99"):
        Campaign(campaign.path)
    assert campaign.path.read_bytes() == before


def test_old_events_are_upcast_on_reading_and_stay_as_stored(campaign, monkeypatch):
    campaign.execute(c.Episode("dawn"))
    receipt = campaign.receipt()
    for version, step in ((1, str.upper), (2, "{}!".format)):
        upcast = lambda fields, step=step: fields | {"title": step(fields["title"])}  # noqa: E731
        monkeypatch.setitem(_codec.UPCASTS, ("episode-began", version), upcast)
    with Campaign(campaign.path) as later:
        assert later.view().state().episode_title == "DAWN!"
        assert later.view().entry(2).events[0].title == "DAWN!"
        assert later.verify().receipt == receipt


def test_a_writer_gives_up_on_a_lock_and_says_so(campaign, monkeypatch):
    monkeypatch.setattr(connection, "WAIT_SECONDS", 0)
    with (
        Campaign(campaign.path) as other,
        other.transaction(),
        pytest.raises(Refusal, match="locked"),
    ):
        campaign.execute(c.Add("Zoë"))
    assert campaign.execute(c.Add("Zoë")).seq == 2


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "disk is full"), ("query_only = ON", "read-only")]
)
def test_a_disk_that_takes_no_more_loses_nothing(campaign, pragma, cause):
    campaign.execute(c.Add("Zoë"))
    receipt = campaign.receipt()
    campaign._connection.query(f"PRAGMA {pragma}")
    with pytest.raises(Refusal, match=cause):
        campaign.execute(c.Add("Thug", count=500))
    assert campaign.verify().receipt == receipt
    assert len(campaign.view().overview().characters) == 1


def test_an_inner_transaction_that_fails_takes_back_its_own_entries_alone(campaign):
    with campaign.transaction():
        campaign.execute(c.Add("Zoë"))
        with pytest.raises(KeyError), campaign.transaction():
            campaign.execute(c.Add("Odo"))
            raise KeyError
    assert [one.name for one in campaign.view().state().characters.values()] == ["Zoë"]


def test_nothing_is_written_after_sqlite_has_rolled_a_transaction_back(campaign):
    with pytest.raises(Refusal, match="rolled this transaction back"), campaign.transaction():
        campaign.execute(c.Add("Zoë"))
        # As it does by itself when the disk fills up.
        campaign._connection.raw.rollback()
        campaign.execute(c.Add("Odo"))
    assert campaign.seq == 1


def test_each_entry_has_a_salt_of_its_own_even_with_seeded_dice(folder):
    salts = []
    for name in ("a.fudge", "b.fudge"):
        with Campaign.create(folder / name, seed=1) as campaign:
            campaign.execute(c.RollDice(secret=True))
        salts += (salt for (salt,) in query(folder / name, "SELECT salt FROM entries"))
    assert len(set(salts)) == 4
    assert {len(bytes.fromhex(salt)) for salt in salts} == {16}

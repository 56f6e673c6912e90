"""Files written by the first release. They are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest
from support.expectations import narrowed
from support.tampering import query

HERE = Path(__file__).parent / "format-1"
EXPECTED = json.loads((HERE / "expected.json").read_text("utf-8"))


@pytest.fixture(params=["campaign", "export"])
def released(request, program):
    if request.param == "campaign":
        shutil.copy(HERE / "campaign.sqlite", "test.fudge")
    else:
        program(["restore", HERE / "export.jsonl", "test.fudge"])
    return program


def test_it_opens_whole_and_gives_the_recorded_state(released):
    for line, expected in EXPECTED["results"].items():
        assert narrowed(released.json(line), expected) == expected, line
    released(f"verify --receipt {EXPECTED['receipt']}")


def test_it_can_be_read_exported_and_played_on(released):
    assert "Ada's lantern burns low" in released("log --all").out
    for format_ in ("jsonl", "csv", "markdown", "html", "sqlite", "foundry"):
        released(f"export {format_} -o out-{format_}")
    released.script("round\nspend Ada boost\nundo 3\nswitch what-if")
    released("rebuild")
    released(f"verify --receipt {EXPECTED['receipt']}")


@pytest.mark.parametrize("name", ["export.jsonl", "players.jsonl"])
def test_its_exports_verify(program, name):
    program(["verify", HERE / name, "--receipt", EXPECTED["receipt"]])


def test_between_them_the_fixtures_use_every_event_type():
    from fudgelog.events._codec import EVENT_TYPES

    sql = "SELECT DISTINCT json_extract(data, '$.type') FROM events"
    files = HERE.parent.glob("format-*/campaign.sqlite")
    assert {name for file in files for (name,) in query(file, sql)} == set(EVENT_TYPES)


def test_its_stored_commands_can_be_decided_again(released):
    released("branch before-the-plugin --at 56")
    assert released.json("amend 10 --mod 1 --yes")["changes"] == []

"""Whatever a file holds, it gives characters or a refusal, and never a fault."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudgelog.core import Campaign, PluginFault, Refusal
from fudgelog.core.commands import Import

WORDS = [
    *("Name", "Name: Ann\n", "Skills", "Attributes", "Story", "Gifts", "Wounds", "Level", "FP"),
    *("Luck", "Bow", "Good", "Superb", "Epic", "Hurt", "[x]", "+1", "-", "2", "²", "ſ", "İ"),
    *("\n", "\n", "\n\n", " ", " ", "   ", "\t", ": ", ",", ";", "|", "\n|", "# ", "---", "**"),
    *("(", ")", '"', " — ", "...", "sep=", "=", "\\", "<", "&#0;"),
]
TEXT = st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=40).map("".join)
KEYS = st.sampled_from(
    [
        *("name", "skills", "attributes", "story", "notes", "wounds", "items", "weapon", "level"),
        *("kind", "shift", "npc", "fp", "fudge_points", "characters", "hurt", "value", "Good"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | KEYS | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)
RECORDS = st.dictionaries(KEYS, VALUES, max_size=3)


@pytest.fixture(scope="module")
def outcome_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheets")

    def outcome(suffix, data):
        file = folder / f"sheet.{suffix}"
        file.write_bytes(data.encode() if isinstance(data, str) else data)
        try:
            return campaign.preview(Import(campaign.read_sheets(file).sheets))
        except PluginFault:
            raise
        except Refusal as refusal:
            return refusal.message

    with Campaign.create(None) as campaign:
        yield outcome


@settings(max_examples=400)
@given(st.sampled_from(["txt", "md", "csv", "csv", "toml", "json"]), TEXT | st.binary())
def test_any_text(outcome_of, suffix, data):
    assert outcome_of(suffix, data)


@given(RECORDS)
def test_any_native_sheet(outcome_of, record):
    assert outcome_of("json", json.dumps({"name": "Ann"} | record))


@given(RECORDS, RECORDS, RECORDS)
def test_any_actor(outcome_of, system, item, flags):
    items = [{"name": "Bow", "type": kind, "system": item} for kind in ("skill", "gift")]
    actor = {"name": "Ann", "type": "character", "system": system, "items": items}
    assert outcome_of("json", json.dumps(actor | {"flags": {"fudgelog": flags}}))


@pytest.mark.parametrize("suffix", ["txt", "csv"])
@pytest.mark.parametrize("piece", [" ", "(", "a ", "Good ", ". ", "*", "[", "a,", "9", "a\t", "|"])
def test_very_long_lines(outcome_of, suffix, piece):
    assert outcome_of(suffix, f"Name: Ann\nBow: Good\na{piece * 2_000}a\na{piece * 30_000}a")

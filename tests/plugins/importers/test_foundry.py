import json

import pytest

from fudgelog.core import Refusal
from fudgelog.events import Item, Mark
from fudgelog.plugins.importers.foundry import read


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def actor(*items, flags=None, **system):
    record = {"name": "Ann", "type": "character", "system": system, "items": items}
    return json.dumps(record | {"flags": {"fudgelog": flags} if flags else {}}, indent=1)


def test_an_actor():
    reading = read(
        "ann.json",
        actor(
            item("attributeset", "Set", attributes=[{"name": "Will", "level": 2}, {"name": ""}]),
            item("skill", "Bow", level="-1"),
            item("gift", "Tall", description="<p>Reaches shelves.</p>"),
            item("equipment", "Axe", odf=2, ddf=0, quantity=1),
            item("spell", "Glow"),
            fp=3,
            notes="<p>Salt &amp; <b>smoke</b>.<br>Rain.</p>\n<p>Home.</p><script>x()</script>",
            wounds={"scratch": {"value": 1, "max": 3}, "veryhurt": {"value": 1, "max": 1}},
        ),
    )
    [ann] = reading.sheets
    assert (ann.attributes, ann.skills, ann.points) == ({"Will": 2}, {"Bow": -1}, 3)
    assert ann.story == "Salt & smoke.\nRain.\n\nHome."
    assert ann.wounds == (Mark("scratch"), Mark("very-hurt"))
    assert ann.notes == ("Gift: Tall (Reaches shelves.)", "Equipment: Axe (ODF 2)")
    assert ["Glow" in line for line in reading.unread] == [True]


def test_a_legacy_actor():
    text = actor(item("skill", "Bow", level=1), wounds={"hurt": 1, "neardeath": 0})
    [ann] = read("ann.json", text.replace("system", "data").replace("character", "major")).sheets
    assert (ann.skills, ann.wounds) == ({"Bow": 1}, (Mark("hurt"),))


def test_a_second_hurt_box_is_reported():
    reading = read("ann.json", actor(wounds={"hurt": {"value": 2, "max": 2}}))
    assert reading.sheets[0].wounds == (Mark("hurt"),)
    assert "2 hurt wounds" in reading.unread[0]


def test_edits_made_in_foundry_win_over_our_flags():
    flags = {
        "npc": True,
        "story": "Old.",
        "notes": ["Gift: Tall", "Owes money", "Fault: Rude"],
        "wounds": [{"level": "scratch", "stun": True}, {"level": "hurt", "stun": False}],
        "items": [{"name": name, "kind": "melee", "role": "melee"} for name in ("Axe", "Club")],
    }
    items = (item("gift", "Tall"), item("fault", "Shy"), item("equipment", "Axe"))
    text = actor(*items, flags=flags, notes="<p>New.</p>", wounds={"scratch": 2, "hurt": 0})
    [ann] = read("ann.json", text).sheets
    assert (ann.npc, ann.story, ann.items) == (True, "New.", (Item("Axe", "melee", "melee"),))
    assert ann.notes == ("Gift: Tall", "Owes money", "Fault: Shy")
    assert ann.wounds == (Mark("scratch", stun=True), Mark("scratch"))


def test_an_item_alone_is_refused():
    with pytest.raises(Refusal, match="not an item"):
        read("bow.json", json.dumps(item("skill", "Bow", level=1)))

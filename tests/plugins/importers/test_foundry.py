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


def test_a_second_hurt_gets_a_second_box():
    reading = read("ann.json", actor(wounds={"hurt": {"value": 2, "max": 2}}))
    assert (reading.sheets[0].wounds, reading.unread) == ((Mark("hurt"),) * 2, ())
    assert reading.sheets[0].track.boxes == (3, 2, 1, 1, 1)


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


def test_mana_is_kept_and_the_actors_count_wins():
    text = actor(mana=5, ep=0, flags={"notes": ["Mana: 4", "EP: 2", "Mana: blue"]})
    assert read("ann.json", text).sheets[0].notes == ("Mana: blue", "Mana: 5")


@pytest.mark.parametrize(
    ("name", "level"),
    [("Axe", None), ("Axe", "Legendary"), ("Axe", 1.5), ("Axe", 500), ("bow", 2), (" ", 1),
     ("Axe" * 40, 1), ("A\x07xe", 1), (None, 1)],
)  # fmt: skip
def test_one_odd_skill_is_listed_and_the_actor_read(name, level):
    reading = read(
        "ann.json", actor(item("skill", "Bow", level=1), item("skill", name, level=level))
    )
    assert reading.sheets[0].skills == {"Bow": 1}
    assert [line.endswith(f": {level}") for line in reading.unread] == [True]


@pytest.mark.parametrize(
    "secret",
    [
        '<section class="secret" id="secret-a1"><p>A spy.</p></section>',
        '<SECTION id=a class="wide secret revealed"><section>A</section><p>spy.</p></SECTION>',
        '<p class="secret">A <b>spy</b>.<br>A spy.</p>',
    ],
)
def test_a_secret_section_becomes_the_narrators_note(secret):
    html = f"<p>A cook.</p>{secret}<p>Tall.</p>"
    reading = read("ann.json", actor(item("gift", "Sly", description=html), notes=html))
    [ann] = reading.sheets
    assert (ann.story, ann.notes) == ("A cook.\n\nTall.", ("Gift: Sly (A cook.; Tall.)",))
    assert (ann.narrator_note[0], ann.narrator_note[-4:], reading.unread) == ("A", "spy.", ())


def test_an_actor_with_no_name_is_not_called_none():
    with pytest.raises(Refusal, match="No character"):
        read("a.json", actor().replace('"Ann"', "null"))


def test_a_player_characters_secret_reaches_no_player(fudge, folder):
    notes = '<p>A cook.</p><section class="secret"><p>A zealot.</p></section>'
    (folder / "ann.json").write_text(actor(item("skill", "Bow", level=1), notes=notes))
    fudge("import ann.json")
    assert "zealot" in fudge("show").out
    for line in ("show", "log --json", "export jsonl", "export html", "export markdown"):
        shown = fudge(f"{line} --players").out
        assert ("Ann" in shown, "zealot" in shown) == (True, False), line
    fudge("export foundry --players -o theirs")
    assert "zealot" not in (folder / "theirs" / "Ann.json").read_text()

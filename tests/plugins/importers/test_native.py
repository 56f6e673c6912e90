import json
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fudgelog.core import Campaign, Refusal, Sheet
from fudgelog.core.commands import Import
from fudgelog.events import SEVERITIES, Item, Mark, level_word, name_key
from fudgelog.plugins.importers.native import read


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", 'Name = "Ann"\n[Skills]\nBow = "good"'),
        ("a.toml", '[[characters]]\nname = "Ann"\nskills = { Bow = 1 }'),
        ("a.toml", '[character]\nname = "Ann"\n[character.skills]\nBow = "+1"'),
        ("a.toml", '[characters.Ann.skills]\nBow = "Good (+1)"'),
        ("a.toml", '[Ann]\nskills = ["Good Bow"]'),
        ("a.toml", 'name = "Ann"\n[skills]\nGood = ["Bow"]'),
        ("a.json", '{"name": "Ann", "story": null, "skills": {"Bow": 1.0}}'),
        ("a.json", '[{"name": "Ann", "skills": [{"name": "Bow", "level": "Good"}]}]'),
        ("a.txt", '{"characters": [{"name": "Ann", "skills": {"Bow": "Good"}}]}'),
    ],
)
def test_shapes(name, text):
    reading = read(name, text)
    assert (reading.sheets, reading.unread) == ((Sheet("Ann", skills={"Bow": 1}),), ())


def test_an_unknown_key_is_listed():
    reading = read("a.toml", 'name = "Ann"\ngifts = ["Tall"]\n[skils]\nBow = "Good"')
    assert reading.sheets[0].notes == ("Gift: Tall",)
    assert reading.unread == ("a.toml, line 3: skils: {'Bow': 'Good'}",)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.toml", 'name = "Ann"\n[skills]\nBow = "Heroic"', "line 3: .*'Heroic'"),
        ("a.toml", 'name = "Ann"\n[skills]\nBow = "Graet"', "line 3: .*Did you mean Great"),
        ("a.toml", 'name = "Ann"\n[skills]\nBow = true', "line 3: .*not a level"),
        ("a.toml", 'name = "Ann"\n[skills]\nBow = 1.5', "line 3: .*not a level"),
        ("a.toml", 'name = "Ann"\nnpc = "maybe"', "line 2: 'npc'"),
        ("a.toml", 'name = "Ann"\nwounds = ["sore"]', "line 2: 'sore' is not a wound"),
        ("a.toml", "name = Ann", "not valid TOML.*line 1"),
        ("a.json", '{"name": "Ann",\n}}', "line [12]: this is not valid JSON"),
        ("a.json", '{"name": "Ann", "skills": {"Bow": 1, "Bow": 2}}', "given twice"),
        ("a.json", '{"skills": {"Bow": 1}}', "no `name`"),
        ("a.json", '{"name": "\\ud800"}', "can't be read"),
        pytest.param("a.json", "[" * 100_000, "can't be read", id="deep"),
    ],
)
def test_refusals(name, text, words):
    with pytest.raises(Refusal, match=words):
        read(name, text)


def test_what_show_prints_comes_back_the_same(fudge, folder):
    fudge.script(
        "add Zoë --attr Luck=Good --skill Sword=Superb+3 --story 'Tall.'\nadd Thug --npc\n"
        "equip Zoë Phaser --kind energy --setting 2 --stun\nequip Zoë Sabre --skill Sword\n"
        "equip Zoë Mail --kind armor --shift -2\nwound Zoë hurt\nwound Thug scratch --stun"
    )
    before = fudge.json("show")
    (folder / "cast.json").write_text(json.dumps(before))
    fudge("new other.fudge")
    assert fudge.json("-c other.fudge import cast.json")["unread"] == []
    after = fudge.json("-c other.fudge show")
    assert [one | {"id": ""} for one in after["characters"]] == [
        one | {"id": ""} for one in before["characters"]
    ]


NAMES = st.text(st.characters(categories=("Lu", "Ll", "Nd", "Po")), min_size=1, max_size=8)
NAMES = (NAMES | st.sampled_from(["Good", "Story", "name", "Skill: Bow"])).filter(name_key)
TEXT = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.just("\n"), max_size=30)


@st.composite
def sheets(draw):
    names = draw(st.lists(NAMES, max_size=6, unique_by=lambda one: name_key(one).replace(" ", "")))
    levels = [(name, draw(st.integers(-9, 9))) for name in names]
    boxes = draw(st.sets(st.sampled_from(SEVERITIES)))
    return Sheet(
        draw(NAMES),
        dict(levels[:2]),
        dict(levels[2:]),
        story=draw(TEXT),
        notes=tuple(draw(st.lists(TEXT | TEXT.map("Gift: {}".format), max_size=3))),
        npc=draw(st.booleans()),
        points=draw(st.integers(0, 50)),
        wounds=tuple(Mark(box, draw(st.booleans())) for box in SEVERITIES if box in boxes),
        items=tuple(draw(st.sets(st.just(Item("Bow", "missile", "ranged", "Bow"))))),
    )


@given(sheets())
def test_a_sheet_survives_toml(sheet):
    def quoted(value):
        return json.dumps(value, ensure_ascii=False)

    wounds = [mark.box + " (stun)" * mark.stun for mark in sheet.wounds]
    fields = {"name": sheet.name, "story": sheet.story, "notes": sheet.notes, "npc": sheet.npc}
    fields |= {"fudge_points": sheet.points, "wounds": wounds}
    lines = [f"{key} = {quoted(value)}" for key, value in fields.items()]
    for table, levels in (("attributes", sheet.attributes), ("skills", sheet.skills)):
        lines += [f"[{table}]", *(f'{quoted(k)} = "{level_word(v)}"' for k, v in levels.items())]
    assert read("a.toml", "\n".join(lines)).sheets == (msgspec.structs.replace(sheet, items=()),)


@settings(max_examples=40)
@given(sheets())
def test_a_character_survives_json_and_foundry(sheet):
    def cast_after(sheets):
        with Campaign.create(None) as campaign:
            campaign.execute(Import(sheets))
            return campaign.view().overview().characters

    with tempfile.TemporaryDirectory() as folder, Campaign.create(None) as campaign:
        campaign.execute(Import((sheet,)))
        overview = campaign.view().overview()
        campaign.export("foundry", Path(folder))
        Path(folder, "show.txt").write_bytes(msgspec.json.encode(overview))
        readings = [campaign.read_sheets(file) for file in Path(folder).iterdir()]
    assert [cast_after(one.sheets) for one in readings] == [overview.characters] * 2


@pytest.mark.parametrize("part", [".a", ' . "a"', ".'a b'"])
@pytest.mark.parametrize("shape", ["a{} = 1", "[a{}]", "[[a{}]]", "b = {{ a{} = 1 }}"])
def test_a_key_with_too_many_dots(shape, part):
    with pytest.raises(Refusal, match="line 2: a key has too many dots; the limit is 20"):
        read("a.toml", 'name = "Ann"\n' + shape.format(part * 21))
    assert read("a.toml", 'name = "Ann"\n' + shape.format(part * 20)).sheets

"""Gear that goes by its name, and gear that a typed sheet only names."""

import pytest

from fudgelog.core import Campaign
from fudgelog.core import commands as c


@pytest.fixture
def campaign():
    with Campaign.create(None, seed=1) as made:
        yield made


def ada(campaign):
    return campaign.view().overview().characters[0]


def gear(campaign):
    return {item.name: (item.kind, item.skill) for item in ada(campaign).items}


def paste(campaign, text):
    campaign.execute(c.Import(campaign.read_sheets("ada.txt", data=text.encode()).sheets))


@pytest.mark.parametrize(
    ("item", "skills", "kind", "skill"),
    [
        ("Short Bow", "Archery,Bow", "missile", "Bow"),
        ("Crossbow", "Bow,Crossbows", "missile", "Crossbows"),
        ("Longbow", "Sword,Archery", "missile", "Archery"),
        ("Longsword", "Melee,Swords", "melee", "Swords"),
        ("Sword", "Swordplay", "melee", "Swordplay"),
        ("Revolver", "Guns", "firearm", "Guns"),
        ("Dart", "Art", "missile", "Dart"),
        ("Oar", "Archery", "melee", "Oar"),
        ("Chain Mail", "Mail", "armor", ""),
    ],
)
def test_its_name_tells_its_kind_and_skill(campaign, item, skills, kind, skill):
    campaign.execute(c.Add("Ada", dict.fromkeys(skills.split(","), "Good")))
    campaign.execute(c.Equip("Ada", item, kind="likely"))
    assert gear(campaign) == {item: (kind, skill)}


def test_what_was_said_outright_stands(campaign):
    campaign.execute(c.Add("Ada", {"Bow": "Good", "Club": "Fair"}, kind="likely"))
    campaign.execute(c.Equip("Ada", "Bow", skill="Club"))
    campaign.execute(c.Equip("Ada", "Bow", kind="likely"))
    campaign.execute(c.Equip("Ada", "Longbow", kind="likely", skill="Club"))
    assert gear(campaign) == {"Bow": ("melee", "Club"), "Longbow": ("missile", "Club")}


def test_a_typed_sheet_arrives_armed(campaign):
    paste(campaign, "Ada\nSkills: Bow Good\nWeapons: a Short Bow (yew), Knife\nArmor: Leather\n")
    assert ada(campaign).weapon == "Short Bow"
    assert gear(campaign) == {
        "Short Bow": ("missile", "Bow"),
        "Knife": ("melee", "Knife"),
        "Leather": ("armor", ""),
    }
    assert "Weapons: a Short Bow (yew), Knife" in ada(campaign).notes


@pytest.mark.parametrize("line", ["none", "bare hands", "whatever comes to hand first", "2d6"])
def test_what_names_no_weapon_gives_none(campaign, line):
    paste(campaign, f"Ada\nSkills: Bow Good\nWeapon: {line}\n")
    assert gear(campaign) == {}

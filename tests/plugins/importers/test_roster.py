import pytest

from fudgelog.core import Refusal
from fudgelog.plugins.importers.roster import accepts, read

CREW = {"Ann": {"Luck": 2, "Pistol": 1}, "Bo": {"Luck": -2}}


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize(
    "text",
    [
        "Name,Luck,Pistol\nAnn,Great,Good\nBo,Poor,",
        "Luck,CHARACTER,Pistol\ngreat,Ann,GOOD\npoor,Bo",
        "Name,Luck,Pistol\nAnn,'+2,1.0\nBo,−2,-",
        "Name,Luck,Pistol\nAnn,Great (+2),Good +1\nBo,Poor (-2),n/a",
        "\n,,,\n,Name,Luck,Pistol,\n,,,\n,Ann,Great,Good,\n\n,Bo,Poor,,",
        "Name,Luck,Pistol\nAnn,Great,Good\nName,Luck,Pistol\nBo,Poor,",
        ",Luck,Pistol\nAnn,Great,Good\nBo,Poor,",
        "Crew,Luck,Pistol\nAnn,Great,Good\nBo,Poor,",
        "Name,Ann,Bo\nLuck,Great,Poor\nPistol,Good,",
        "Trait,Ann,Bo\nLuck,Great,Poor\nPistol,Good,",
        ",Ann,Bo\nAttributes,,\nLuck,Great,Poor\nSkills,,\nPistol,Good,",
        "Character,Trait,Level\nAnn,Luck,Great\nBo,Luck,Poor\nAnn,Pistol,Good",
        "Name,Type,Trait,Value\nAnn,attribute,Luck,2\n,skill,Pistol,1\nBo,attribute,Luck,-2",
        "Name,Attributes,Skills\nAnn,Luck: Great,Good Pistol\nBo,Luck Poor,",
        "Name,attr:Luck,Pistol (skill)\nAnn,Great,Good\nBo,Poor,",
        ",Attributes,Skills\nName,Luck,Pistol\nAnn,Great,Good\nBo,Poor,",
        "Name,Ann\nLuck,Great\nPistol,Good\n\nName,Bo\nLuck,Poor",
        "Name,Ann\nSkill,Level\nLuck,Great\nPistol,Good\n\nName,Bo\nSkill,Level\nLuck,Poor",
        "Name,Skill 1,Level 1,Skill 2,Level 2\nAnn,Luck,Great,Pistol,Good\nBo,Luck,Poor,,",
        "Ann,Luck,Great\nAnn,Pistol,Good\nBo,Luck,Poor",
    ],
)
def test_layouts(text, separator):
    reading = read("crew.csv", text.replace(",", separator))
    assert {one.name: one.attributes | one.skills | one.traits for one in reading.sheets} == CREW
    assert reading.unread == ()


def test_a_declared_separator_and_a_title():
    reading = read("crew.csv", "sep=;\nCrew, 2nd watch;;\n\nName;Story;Luck\nAnn;Tall, thin;Good")
    assert [(one.story, one.traits) for one in reading.sheets] == [("Tall, thin", {"Luck": 1})]
    assert reading.unread == ("crew.csv, line 2: Crew, 2nd watch",)


def test_a_character_may_have_no_traits():
    reading = read("crew.csv", "Name,Luck\nAnn,Good\nBo,\nExported on Monday,")
    assert [one.name for one in reading.sheets] == ["Ann", "Bo"]
    assert reading.unread == ("crew.csv, line 4: Exported on Monday",)


def test_a_characters_level_is_not_that_of_their_skills():
    [ann] = read("crew.csv", 'Name,Level,Skills\nAnn,2,"Bow Good, Axe Fair"').sheets
    assert ann.skills == {"Bow": 1, "Axe": 0}


def test_columns_that_are_not_traits():
    text = "Name,NPC,FP,Wounds,Gifts,Scale,Home,Coins,History\nAnn,yes,2,Hurt,A; B,1,Rye,40,Good"
    [ann] = read("crew.csv", text).sheets
    assert (ann.npc, ann.points, ann.wounds[0].box, ann.traits) == (True, 2, "hurt", {"History": 1})
    assert ann.notes == ("Gift: A", "Gift: B", "Scale: 1", "Home: Rye", "Coins: 40")


def test_cells_and_rows_not_understood_are_listed_by_line():
    text = 'Name,Story,Axe\nAnn,"Two\nlines",Good\nBo,,Graet\n,,Fair\nTotal,,2'
    lines = ("4: Axe: Graet", "5: Fair", "6: Total, 2")
    assert read("a.csv", text).unread == tuple(f"a.csv, line {line}" for line in lines)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("Ann,,Legendary", "line 2: for Luck, the level 'Legendary'"),
        ("Ann,Tall, thin,Good", "line 2: this row has more cells"),
        ('Ann,"Tall,Good\nBo,Short,Fair', "line 2: this row can't be read"),
        ("Ann,,Good\nAnn,,Fair", "line 3: Luck is given twice"),
    ],
)
def test_refusals(rows, words):
    with pytest.raises(Refusal, match=words):
        read("crew.csv", f"Name,Story,Luck\n{rows}")


def test_a_table_saved_as_text_is_a_roster():
    assert accepts("crew.txt", "Name\tLuck\tPistol\nAnn\tGood\tFair")
    assert not accepts("ann.txt", "Name: Ann\nLuck Good, Pistol Fair, Axe Poor")

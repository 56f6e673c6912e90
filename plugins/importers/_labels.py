"""The words that sheets use for their parts."""

import re
from typing import Literal, NamedTuple

from fudgelog.events import name_key

Part = Literal[
    "name", "attributes", "skills", "traits", "story", "points", "wounds", "npc", "list", "note"
]
TRAIT_PARTS = ("attributes", "skills", "traits")

_PARTS: dict[Part, str] = {
    "name": "name|names|character|character name|char name|full name|pc name|npc name|who",
    "attributes": "attribute|attributes|attr|attrs|stat|stats|characteristics|statistics",
    "skills": "skill|skills|skill list",
    "traits": "trait|traits|abilities|ability|attributes and skills|skills and attributes",
    "story": "story|backstory|back story|background|bio|biography|description|history|concept"
    "|character story|about",
    "points": "fudge points|fudge point|fudgepoints|fudge pts|fp|fps|points",
    "wounds": "wounds|wound|wound track|wound levels|injuries|damage|damage track",
    "npc": "npc|is npc",
    "list": "gift|gifts|fault|faults|flaw|flaws|power|powers|supernormal powers|advantages"
    "|disadvantages|quirk|quirks|gifts and faults|gifts and powers|gifts and supernormal powers",
    "note": "note|notes|comment|comments|scale|mass scale|strength scale|size scale|speed scale"
    "|equipment|gear|inventory|possessions|items|weapon|weapons|armor|armour|spells|player"
    "|player name|played by|campaign|setting|genre|age|height|weight|gender|sex|pronouns|race"
    "|species|class|occupation|profession|role|rank|level|appearance|personality|goal|goals"
    "|motivation|quote|languages|eyes|hair|money|gold|cash|credits|ep|xp|experience|hp"
    "|experience points|hit points|odf|ddf|tags|aliases|date|created|updated|id|no|#|number"
    "|type|status|version|page|total|cost|title|author|gm|narrator|system",
}
_PART_OF = {word: part for part, words in _PARTS.items() for word in words.split("|")}
_SINGULAR = ("gifts", "faults", "flaws", "powers", "quirks", "advantages", "disadvantages")

_GROUPS = re.compile(
    "combat|social|physical|mental|knowledge|professional|athletic|covert|technical|general"
    "|other|misc|miscellaneous|primary|secondary|basic|core|main|outdoor|scouting|craft|magic"
)
# These only help to tell traits from names. The campaign decides what is an attribute.
_USUAL_ATTRIBUTES = re.compile(
    "strength|str|agility|dexterity|dex|coordination|health|constitution|stamina|endurance|luck"
    "|reasoning|intelligence|perception|willpower|wits|wisdom|charisma|brawn|body|mind|speed"
)
_USUAL_SKILLS = re.compile(
    "sword|spear|bow|axe|club|knife|pistol|rifle|shooting|fencing|brawling|dodge|stealth|climbing"
    "|swimming|riding|piloting|medicine|first aid|archery|lore|tracking|persuasion|driving|gunnery"
    "|cooking|singing|navigation|engineering|hacking|survival|lockpicking|acrobatics|diplomacy"
)
_ASIDE = re.compile(r"[(\[][^()\[\]]{0,80}[)\]]")
_FIELD = re.compile(r" ?[:=]|\t| [-–—]+ |—|  ")


class Label(NamedTuple):
    """`title` is what a note from under this label begins with."""

    part: Part
    title: str


def key_of(text: str) -> str:
    """Without case, punctuation or an aside such as `(3 free levels)`."""
    text = _ASIDE.sub("", text[:200]).replace("&", " and ").replace("/", " and ")
    return name_key(re.sub(r"[_-]", " ", text)).strip(" :.?=*")


def label_of(text: str) -> Label | None:
    key = key_of(text)
    group, _, last = key.rpartition(" ")
    if last in ("skills", "attributes") and is_group(group):
        key = last
    if (part := _PART_OF.get(key)) is None:
        return None
    if key in ("note", "notes"):
        return Label(part, "")
    title = key.removesuffix("s") if key in _SINGULAR else key
    return Label(part, title.upper() if len(title) == 2 else title.capitalize())


def part_of(text: str) -> Part | None:
    label = label_of(text)
    return label.part if label else None


def labelled(text: str) -> tuple[Label, str] | None:
    """A line's label and whatever follows it."""
    if label := label_of(text):
        return label, ""
    for found in _FIELD.finditer(text, 0, 80):
        if label := label_of(text[: found.start()]):
            return label, text[found.end() :].strip()
    if counted := re.fullmatch(r"(fudge points?|fp|scale) ([-+−]?[0-9]+)\.?", text, re.I):
        return labelled(f"{counted[1]}: {counted[2]}")
    if counted := re.fullmatch(r"([0-9]+) (fudge points?|fp)\.?", text, re.I):
        return labelled(f"{counted[2]}: {counted[1]}")
    return None


def may_be_trait(label: Label) -> bool:
    """History and Weapons are skills as well as parts of a sheet."""
    return label.part in ("story", "note") and label.title not in ("Story", "")


def is_group(text: str) -> bool:
    """Whether this heads some of the skills, as `Combat` does."""
    return bool(_GROUPS.fullmatch(key_of(text)))


def is_usual_attribute(text: str) -> bool:
    return bool(_USUAL_ATTRIBUTES.fullmatch(key_of(text)))


def is_usual_trait(text: str) -> bool:
    return is_usual_attribute(text) or bool(_USUAL_SKILLS.fullmatch(key_of(text)))


def is_blank(text: str) -> bool:
    return text.strip(" \t-–—_.?").lower() in ("", "none", "n/a", "na", "nil", "null")


def kind_and_name(heading: str) -> tuple[Part | None, str]:
    """The two halves of `Skill: Pistol`, `attr_Luck` or `Pistol (skill)`."""
    kinds = r"(?P<kind>skills?|attributes?|attr)"
    for shape in (rf"{kinds} ?[:._/-] ?(?P<name>.+)", rf"(?P<name>.+)[(\[]{kinds}[)\]]"):
        if found := re.fullmatch(shape, heading, re.I):
            return part_of(found["kind"]), found["name"].strip()
    return None, heading

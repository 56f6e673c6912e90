"""What a form calls each field, and which it shows first. One not here keeps its name and help."""

from fudgelog.core import Field

from .wording import is_known, plain, spoken

# These fields have buttons of their own.
UNASKED = (
    "amend.replace",
    "amend.strike",
    "branch.rename",
    "branch.drop",
    "branch.keep",
    "edit.drop",
)

# By `command.field`, or by a field's name alone: its label, and its help if its own won't do.
_LABELS: dict[str, tuple[str, str | None]] = {
    "about": ("About entry number", ""),
    "at": ("From entry number", "Leave it empty for the latest."),
    "attributes": ("Attributes", ""),
    "block": ("With something to block with, such as a chair", ""),
    "boxes": ("Boxes on the wound track", ""),
    "count": ("How many", ""),
    "critical": ("Go for a critical spot", "Name it: the eye, the sword arm."),
    "dice": ("Real dice", "Faces such as ++0-, or the total. Empty rolls them for you."),
    "difficulty_mod": ("Harder or easier by", ""),
    "disarm": ("Disarm", "Knock their weapon away instead of wounding."),
    "drop_invalid": ("Leave out whatever no longer holds", ""),
    "expression": ("Dice", "Such as 4dF+2."),
    "faults": ("Faults", ""),
    "gifts": ("Gifts", ""),
    "giver": ("From", ""),
    "hide_track": ("Wound track", ""),
    "kind": ("Kind", ""),
    "like": ("Copy the sheet of", ""),
    "mod": ("Bonus or penalty", ""),
    "mods": ("Bonus or penalty", ""),
    "no_wound_penalty": ("Ignore the wound penalty", ""),
    "narrator_note": ("Your own note, which no player sees", ""),
    "notes": ("Notes", ""),
    "npc": ("Played by the Narrator", ""),
    "penalties": ("Wound penalties", ""),
    "secret": ("Keep it secret from the players", ""),
    "secret_to": ("Secret from all but", ""),
    "seq": ("Entry number", ""),
    "side": ("Side", "Party for an ally, foes, or any other."),
    "skill": ("Skill that wields it", "Leave it empty to go by the item's name."),
    "skill_kind": ("If the sheet lacks that trait, it is", ""),
    "skills": ("Skills", ""),
    "story": ("Story", None),
    "template": ("Keep it as a template, to make NPCs from", ""),
    "trait_kind": ("If the sheet lacks that trait, it is", ""),
    "using": ("With the trait of", "As a ship uses its gunner's."),
    "vs": ("Difficulty", ""),
    "weapon_skill": ("Skill that wields it", "Leave it empty to go by the weapon's name."),
    "why": ("Why", ""),
    "add.armor": ("Armor", ""),
    "add.count": ("How many", "Several get numbers after the name."),
    "add.kind": ("Kind of weapon", ""),
    "add.weapon": ("Weapon", ""),
    "amend.branch": ("On a new branch, named", ""),
    "amend.dice": (
        "The right dice",
        "Type over those that were wrong: faces such as ++0-, or the total.",
    ),
    "amend.mods": ("A forgotten bonus or penalty", ""),
    "amend.later_dice": (
        "Dice that nobody rolled at the time",
        "Give the entry's number and the name, as in 12:Ada.",
    ),
    "attack.spread": ("Share the targets out, one each", ""),
    "attack.weapon": ("With", "Another weapon, or hands."),
    "attack.stun": ("Force", ""),
    "boost.use": ("Use it to", ""),
    "boost.dice": ("Real dice, if more are needed", ""),
    "branch.rename": ("New name", ""),
    "call.clear": ("Withdraw the call instead", ""),
    "call.trait": ("Trait", ""),
    "contest.first": ("Who", ""),
    "contest.first_trait": ("With", ""),
    "contest.second": ("Against", ""),
    "contest.second_trait": ("With", ""),
    "edit.name": ("Name", ""),
    "edit.npc": ("Played by", ""),
    "edit.template": ("Use", ""),
    "episode.award": ("Fudge Points for each player", ""),
    "episode.title": ("Title", ""),
    "equip.item": ("Item", ""),
    "equip.shift": (
        "Makes wounds worse by",
        "Only if its kind won't do. Armor is negative: -2 for a hull.",
    ),
    "equip.stun": ("Force", ""),
    "give.count": ("How many each", ""),
    "give.item": ("What", "Such as gold, rope or a letter."),
    "give.who": ("To", ""),
    "mod.amount": ("Bonus or penalty", ""),
    "mod.clear": ("Clear their lasting modifiers instead", ""),
    "mod.reason": ("Clear only the one called", ""),
    "mod.why": ("What it is", "Such as darkness, or high ground."),
    "note.text": ("Note", ""),
    "plugins-disable.name": ("Plugin", ""),
    "raise.by": ("By how many levels", ""),
    "retire.dead": ("They died", ""),
    "roll.trait": ("Trait", ""),
    "round.dice": ("Real dice", ""),
    "spend-on-story.text": ("What goes your way", ""),
    "switch.branch": ("Branch", ""),
    "treat.by": ("Medic", ""),
    "unequip.item": ("Item", ""),
    "undo.to": ("Back to entry number", ""),
    "use.item": ("What", ""),
    "wound.by": ("Dealt by", ""),
    "wound.stun": ("It is a stun", ""),
}

# Optional fields that are in sight from the start. The rest wait under "More options".
_UP_FRONT = {
    "": ("vs", "secret", "skills", "attributes", "story", "gifts", "faults", "count", "cover"),
    "add": ("weapon", "kind", "npc"),
    "amend": ("dice", "mods", "why"),
    "attack": ("stun", "disarm", "critical", "spread"),
    "award": ("points", "why"),
    "boost": ("use",),
    "defend": ("block",),
    "edit": ("name",),
    "episode": ("award",),
    "equip": ("kind",),
    "give": ("giver",),
    "heal": ("levels",),
    "mod": ("rounds", "why"),
    "retire": ("dead",),
    "roll-dice": ("walk_on", "trait", "level"),
    "note": ("secret_to",),
    "round": ("dice",),
    "treat": ("trait",),
    "unwound": ("to",),
    "wound": ("stun",),
}

# Where the command's own order won't do. A reason comes last, though all inherit it first.
_FIRST = {"add": ("name", "count", "side", "skills", "weapon", "kind", "attributes")}

# By `command.field` or by topic: what a list says while nothing is picked, and what that sends.
_BLANKS = {
    "kind": ("likely", "Go by its name"),
    "roll.vs": ("", "None"),
    "call.vs": ("", "None"),
    "boost.use": ("", "Add one level"),
}


def place(command: str, field: Field) -> int:
    first = _FIRST.get(command, ())
    return first.index(field.name) if field.name in first else len(first) + (field.name == "why")


def blank(command: str, field: Field) -> tuple[str, str]:
    own = _BLANKS.get(f"{command}.{field.name}") or _BLANKS.get(field.topic)
    if own and is_known(command):
        return own
    return "", "Choose…" if field.required else "Nobody" if field.names else "As usual"


def label(command: str, field: Field) -> tuple[str, str]:
    """A field's label and its help. A plugin's `count` may not mean what ours does."""
    known = _LABELS.get(f"{command}.{field.name}") or _LABELS.get(field.name)
    if known is None or not (
        is_known(command) or field.name in ("why", "dice", "secret", "secret_to")
    ):
        known = (spoken(field.name), None)
    words, help = known
    return words, plain(field.help) if help is None else help


def is_up_front(command: str, field: Field) -> bool:
    if not is_known(command):
        return field.name not in ("why", "dice", "secret_to")
    return field.positional or field.name in _UP_FRONT[""] + _UP_FRONT.get(command, ())

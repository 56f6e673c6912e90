"""Commands that add, change and retire characters."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fudgelog.events import (
    CharacterAdded,
    CharacterEdited,
    CharacterRetired,
    Event,
    FighterLeft,
    ItemEquipped,
    Trait,
    TraitKind,
    name_key,
)
from fudgelog.events.internal import tight_key
from fudgelog.projections import Character

from .._base import limits
from .._base.errors import Refusal
from .._fight.declarations import lapses_after_retiring
from .._rules.cast import clean_name, free_name, next_number
from .._rules.levels import parse_level
from .._rules.points import points_in_play
from .._rules.traits import listed_trait
from .._table.command import Command, Group, Who, about
from .._table.table import Table
from ._equipment import Equip
from ._options import Level

Skills = Annotated[dict[str, Level], about("A skill.", flag="--skill", metavar="TRAIT=LEVEL")]
Attributes = Annotated[
    dict[str, Level], about("An attribute.", flag="--attr", metavar="TRAIT=LEVEL")
]
Story = Annotated[str | None, about("What sets the character apart.", metavar="TEXT")]


class Add(Command, frozen=True):
    """Add a character, or several numbered mooks."""

    example = "Thug --count 3 --skill Club=Fair --weapon Club"

    name: str
    skills: Skills = {}
    attributes: Attributes = {}
    story: Story = None
    npc: Annotated[bool, about("The Narrator plays this one.")] = False
    count: Annotated[
        Annotated[int, Meta(ge=1, le=limits.COUNT)] | None,
        about("Add this many NPCs, numbered on from the last of that name.", metavar="N"),
    ] = None
    like: Annotated[Who | None, about("Copy this character's sheet and gear.")] = None
    weapon: Annotated[str | None, about("A weapon in hand.", metavar="ITEM")] = None
    kind: Annotated[str | None, about("The weapon's kind, as for `equip`.", metavar="KIND")] = None
    weapon_skill: Annotated[
        str | None, about("The trait that wields it; by default its name.", metavar="TRAIT")
    ] = None
    armor: Annotated[str | None, about("Armor to wear.", metavar="ITEM")] = None

    def decide(self, table: Table) -> Iterator[Event]:
        if (self.kind or self.weapon_skill) and not self.weapon:
            raise Refusal(
                "A kind and a weapon skill describe a weapon.",
                "Name the weapon too.",
                code="weapon-missing",
            )
        model = table.character(self.like) if self.like else Character("", "")
        given = make_traits(model, self.attributes, self.skills)
        traits = tuple({tight_key(one.name): one for one in model.traits + given}.values())
        npc = self.npc or model.npc or self.count is not None
        story = model.story if self.story is None else self.story
        for name in self._names(table):
            who, points = table.clerk.mint_id(), starting_points(table, npc)
            name = free_name(table.state, name)
            if name_key(name) == "party" or name.endswith("*"):
                table.warn(f"'{name}' now means this one character, and no longer a group.")
            yield CharacterAdded(who, name, npc, traits, story, model.notes, points)
            yield from self._gear(table, who, model)

    def _names(self, table: Table) -> list[str]:
        if self.count is None:
            return [self.name]
        stem = clean_name(self.name)
        first = next_number(table.state, stem)
        return [f"{stem} {number}" for number in range(first, first + self.count)]

    def _gear(self, table: Table, who: str, model: Character) -> Iterator[Event]:
        for item in sorted(model.dropped + model.items, key=lambda item: item == model.weapon):
            trait = table.trait(table.character(who), item.skill, item.skill_kind)
            yield ItemEquipped(who, item, trait if item.is_weapon else None)
        if self.armor is not None:
            yield from Equip(who, self.armor, kind="armor").decide(table)
        if self.weapon is not None:
            yield from Equip(who, self.weapon, kind=self.kind, skill=self.weapon_skill).decide(
                table
            )


class Edit(Command, frozen=True):
    """Change a character's name, traits or Story. Their history follows them."""

    example = "Zoë --skill Sword=Superb --name 'Zoë the Bold'"

    who: Who
    name: Annotated[str | None, about("A new name.", metavar="NEW")] = None
    skills: Skills = {}
    attributes: Attributes = {}
    drop: Annotated[tuple[str, ...], about("Take a trait off the sheet.", metavar="TRAIT")] = ()
    story: Story = None
    npc: Annotated[bool | None, about("Who plays them.", flag="--npc/--pc")] = None

    def decide(self, table: Table) -> Iterator[Event]:
        character = table.character(self.who)
        name = None if self.name is None else free_name(table.state, self.name, renaming=self.who)
        edit = CharacterEdited(
            self.who,
            name=name,
            former_name=name and character.name,
            npc=self.npc,
            traits=make_traits(character, self.attributes, self.skills),
            dropped=tuple(dict.fromkeys(_on_sheet(character, trait) for trait in self.drop)),
            story=self.story,
        )
        if edit == CharacterEdited(self.who):
            raise Refusal("No change is named.", code="no-change")
        yield edit


class Retire(Command, frozen=True):
    """Take characters out of the cast, and out of the fight. Their history stays."""

    example = "'Thug*' --dead"

    who: Group
    dead: Annotated[bool, about("They died.")] = False

    def decide(self, table: Table) -> Iterator[Event]:
        for character in table.characters(self.who):
            if fight := table.state.fight:
                if character.id in fight.fighters:
                    yield FighterLeft(character.id)
                yield from lapses_after_retiring(table, character.id)
            yield CharacterRetired(character.id, self.dead)


def starting_points(table: Table, npc: bool) -> int:
    return 0 if npc or not points_in_play(table.rules) else int(table.rules["starting-points"])


def make_traits(
    character: Character, attributes: Mapping[str, Level], skills: Mapping[str, Level]
) -> tuple[Trait, ...]:
    """Traits from names and levels. One that the sheet has keeps its first spelling."""
    traits: dict[str, Trait] = {}
    kinds: dict[TraitKind, Mapping[str, Level]] = {"attribute": attributes, "skill": skills}
    for kind, levels in kinds.items():
        for name, level in levels.items():
            trait = Trait(clean_name(name, "trait"), parse_level(level), kind)
            if tight_key(name) in traits:
                raise Refusal(
                    f"The trait {trait.name} is given twice.", "Give it once.", code="invalid"
                )
            known = listed_trait(character, name)
            traits[tight_key(name)] = replace(trait, name=known.name) if known else trait
    return tuple(traits.values())


def _on_sheet(character: Character, name: str) -> str:
    if trait := listed_trait(character, name):
        return trait.name
    raise Refusal(f"{character.name} has no trait '{name}'.", code="not-on-sheet")

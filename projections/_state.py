"""The state of the story at one moment: the cast, the fight and the house rules."""

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from fudgelog.events import Condition, Declaration, Item, Mark, Trait

STATE_VERSION = "1"
"""Raise this when the shape of the state or any fold changes, so old snapshots are ignored."""


class Character(Struct, frozen=True, gc=False, omit_defaults=True):
    """One character's sheet. `marks` is the wound track, lightest first."""

    id: str
    name: str
    npc: bool = False
    traits: tuple[Trait, ...] = ()
    story: str = ""
    notes: tuple[str, ...] = ()
    points: int = 0
    items: tuple[Item, ...] = ()
    weapon: Item | None = None
    dropped: tuple[Item, ...] = ()
    marks: tuple[Mark, ...] = ()
    conditions: tuple[Condition, ...] = ()
    appeared: bool = False
    retired: bool = False
    dead: bool = False

    @property
    def attributes(self) -> dict[str, int]:
        return {trait.name: trait.level for trait in self.traits if trait.kind == "attribute"}

    @property
    def skills(self) -> dict[str, int]:
        return {trait.name: trait.level for trait in self.traits if trait.kind == "skill"}

    @property
    def helpless(self) -> bool:
        return bool(self.marks) and self.marks[-1].box in ("incapacitated", "near-death")

    @property
    def dying(self) -> bool:
        return bool(self.marks) and self.marks[-1].dying


class Fight(Struct):
    """The fight in progress. `round` is how many rounds have been resolved.

    `unready` says why a fighter will not resist in the next round, and `aims` whom each has
    in their sights for it.
    """

    number: int
    fighters: tuple[str, ...]
    round: int = 0
    departed: tuple[str, ...] = ()
    declarations: dict[str, Declaration] = {}
    unready: dict[str, str] = {}
    aims: dict[str, str] = {}


class State(Struct):
    """Everything that the rules read. Only folds change it.

    `characters` is the active cast by id, and `rules` the house rules that have been set.
    """

    characters: dict[str, Character] = {}
    fight: Fight | None = None
    fights: int = 0
    episode: int = 0
    episode_title: str = ""
    rules: dict[str, str] = {}
    # The rest keeps a command's cost apart from the size of the cast: retired sheets stay
    # encoded until someone asks, and names, mook numbers and attribute names are indexed.
    _retired: dict[str, Raw] = {}
    _ids: dict[str, str] = {}
    _retired_ids: dict[str, str] = {}
    _numbers: dict[str, int] = {}
    _attributes: dict[str, int] = {}

    def character(self, character_id: str) -> Character | None:
        """The character with this id, retired or not."""
        if (stored := self._retired.get(character_id)) is not None:
            return _decode_character(stored)
        return self.characters.get(character_id)

    def retired(self) -> list[Character]:
        """Those who have left the story, in the order in which they left."""
        return [_decode_character(stored) for stored in self._retired.values()]

    def copy(self) -> "State":
        """A state that later folds of this one leave alone."""
        fight = self.fight and replace(
            self.fight,
            declarations=self.fight.declarations.copy(),
            unready=self.fight.unready.copy(),
            aims=self.fight.aims.copy(),
        )
        return replace(
            self,
            characters=self.characters.copy(),
            fight=fight,
            rules=self.rules.copy(),
            _retired=self._retired.copy(),
            _ids=self._ids.copy(),
            _retired_ids=self._retired_ids.copy(),
            _numbers=self._numbers.copy(),
            _attributes=self._attributes.copy(),
        )


_decode_character = msgspec.json.Decoder(Character).decode

"""Events that change who is in the cast and what is on their sheets."""

from ._event import Event
from ._values import Condition, Item, Trait


class CharacterAdded(Event, frozen=True):
    """A character joined the cast."""

    who: str
    name: str
    npc: bool
    traits: tuple[Trait, ...]
    story: str
    notes: tuple[str, ...]
    points: int


class CharacterEdited(Event, frozen=True):
    """A sheet changed. Null leaves a field as it was; `traits` are set and `dropped` removed."""

    who: str
    name: str | None = None
    former_name: str | None = None
    npc: bool | None = None
    traits: tuple[Trait, ...] = ()
    dropped: tuple[str, ...] = ()
    story: str | None = None
    notes: tuple[str, ...] | None = None
    points: int | None = None


class CharacterAppeared(Event, frozen=True):
    """A character took part in something public for the first time."""

    who: str


class CharacterRetired(Event, frozen=True):
    """A character left the story."""

    who: str
    dead: bool


class ItemEquipped(Event, frozen=True):
    """A character took up an item. For a weapon, `trait` is what they would fight with."""

    who: str
    item: Item
    trait: Trait | None


class ItemUnequipped(Event, frozen=True):
    """A character gave up an item."""

    who: str
    item: str


class WeaponDropped(Event, frozen=True):
    """The weapon in hand fell to the ground."""

    who: str
    item: str


class WeaponRecovered(Event, frozen=True):
    """A weapon on the ground is in hand again."""

    who: str
    item: str


class ConditionImposed(Event, frozen=True):
    """A standing modifier began."""

    who: str
    condition: Condition


class ConditionsLifted(Event, frozen=True):
    """Standing modifiers were cleared."""

    who: str
    conditions: tuple[Condition, ...]

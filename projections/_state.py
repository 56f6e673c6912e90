"""The state of the story at one moment: the cast, the fight and the house rules."""

from msgspec import Struct
from msgspec.structs import replace

from fudgelog.events import Declaration

from ._retired import Retired
from ._sheet import Character

STATE_VERSION = "1"
"""Raise this when the shape of the state or any fold changes, so old snapshots are ignored."""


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
    # The rest keeps a command's cost apart from the size of the cast: the retired are
    # packed away, and names, mook numbers and attribute names are indexed.
    _retired: Retired = Retired()
    _ids: dict[str, str] = {}
    _numbers: dict[str, int] = {}
    _attributes: dict[str, int] = {}

    def character(self, character_id: str) -> Character | None:
        """The character with this id, retired or not."""
        return self.characters.get(character_id) or self._retired.with_id(character_id)

    def retired(self) -> list[Character]:
        """Those who have left the story, in the order in which they left."""
        return self._retired.all()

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
            _ids=self._ids.copy(),
            _numbers=self._numbers.copy(),
            _attributes=self._attributes.copy(),
        )

"""The one filter that decides what players see. Every view and export goes through it."""

from functools import cached_property

from msgspec.structs import replace

from fudgelog import events as e
from fudgelog.events import BOXES, Entry, Event, Item, Track
from fudgelog.events.internal import mentions
from fudgelog.projections import Character, State
from fudgelog.projections.internal import screened

from .._engine.names import Names
from .._store.log import Log
from .._store.snapshots import CORE, Snapshots

_SHEET_EVENTS = (
    e.CharacterAdded,
    e.CharacterCopied,
    e.CharacterEdited,
    e.TrackChanged,
    e.ItemEquipped,
    e.ItemUnequipped,
    e.ItemReceived,
    e.ThingCounted,
    e.PointsAwarded,
    e.PointSpent,
)


class Players:
    """Hides secret entries, the sheets of NPCs, and NPCs who have not yet been brought on."""

    def __init__(self, log: Log, snapshots: Snapshots, names: Names, revealed: set[int]) -> None:
        self._log, self._snapshots = log, snapshots
        self._names, self._revealed = names, revealed

    @cached_property
    def _in_revealed_rolls(self) -> set[str]:
        return {who for seq in self._revealed for who in mentions(self._log.entry(seq).events)}

    def knows(self, who: str) -> bool:
        """Whether they are on stage in the story as it stands, so not in an undone rehearsal."""
        character = self._names.character(who)
        return character is None or self._had_appeared(character)

    def _is_npc(self, who: str) -> bool:
        character = self._names.character(who)
        return character is not None and character.npc

    def _had_appeared(self, character: Character) -> bool:
        npc = character.npc or self._is_npc(character.id)
        shown = not npc or character.appeared or character.id in self._in_revealed_rolls
        return shown and not character.template

    def entry(self, entry: Entry) -> Entry:
        """The entry itself if it is all public. Otherwise just its public events."""
        if entry.secret and entry.origin not in self._revealed:
            return _withheld(entry, ())
        match entry.events:
            case [e.Revised(entry=seq)] if self._is_withheld(seq):
                return _withheld(entry, ())
            case [e.Undone(steps) | e.Redone(steps)]:
                # The event is only numbers, but the command's reason may speak of the secret.
                hidden = any(self._is_withheld(seq) for step in steps for seq in step)
                return _withheld(entry, entry.events) if hidden else entry
        events = tuple(event for event in entry.events if not self._is_sheet(event, entry))
        if not all(map(self.knows, mentions((entry.command, events)))):
            # Half a round would say nothing, and half a rest says all that players need.
            rest = () if entry.of(e.Rolled) else filter(self._names_no_stranger, events)
            return _withheld(entry, tuple(rest))
        # A plugin's description can name someone whom its fields don't.
        if any(isinstance(event, e.PluginRecorded) for event in events):
            events = tuple(filter(self._names_no_stranger, events))
        return entry if len(events) == len(entry.events) else _withheld(entry, events)

    def _is_withheld(self, seq: int) -> bool:
        return self.entry(self._log.entry(seq)).withheld

    def _is_sheet(self, event: Event, entry: Entry) -> bool:
        """Whether it is about the sheet of someone who is an NPC now, or was one then."""
        if isinstance(event, e.NarratorNoted):
            return True
        if not isinstance(event, _SHEET_EVENTS):
            return False
        if self._is_npc(event.who):
            return True
        if event.who not in self._changed_hands:
            return False
        then = self._snapshots.replay(CORE, entry.head)[0].character(event.who)
        return then is not None and then.npc

    @cached_property
    def _changed_hands(self) -> set[str]:
        """Those who have ever, on any branch, passed between a player and the Narrator."""
        return {edit.who for edit in self._log.edits() if edit.npc is not None}

    def _names_no_stranger(self, event: Event) -> bool:
        return all(map(self.knows, mentions(event)))

    def character(self, character: Character) -> Character:
        """Of an NPC, only what can be seen across a room."""
        if not (character.npc or self._is_npc(character.id)):
            return replace(character, narrator_note="")
        return replace(
            character,
            npc=True,
            traits=(),
            story="",
            notes=(),
            gifts=(),
            faults=(),
            things=(),
            narrator_note="",
            points=0,
            track=_usual_with_room_for(character),
            items=(_outside_of(character.weapon),) if character.weapon else (),
            weapon=character.weapon and _outside_of(character.weapon),
            dropped=tuple(map(_outside_of, character.dropped)),
        )

    def state(self, state: State) -> State:
        seen, fight = screened(state, self._if_on_stage), state.fight
        if fight and not all(map(self.knows, fight.fighters + fight.departed)):
            seen.fight = None
        return seen

    def _if_on_stage(self, character: Character) -> Character | None:
        return (
            self.character(character)
            if self.knows(character.id) and self._had_appeared(character)
            else None
        )


def _withheld(entry: Entry, events: tuple[Event, ...]) -> Entry:
    events = tuple(event for event in events if not isinstance(event, e.CharacterAppeared))
    return replace(entry, command={}, events=events, withheld=True)


def _usual_with_room_for(character: Character) -> Track:
    """An NPC's wounds can be seen, but not how many more they can take."""
    marked = [mark.box for mark in character.marks]
    boxes = tuple(max(room, marked.count(box)) for box, room in BOXES.items())
    return Track(boxes, hidden=character.track.hidden)


def _outside_of(item: Item) -> Item:
    return Item(item.name, item.kind, item.role)

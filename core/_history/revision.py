"""Going back and deciding the stored commands again with their stored dice."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fudgelog.events import Dice, Entry, Revised
from fudgelog.projections import Line
from fudgelog.projections._differences import differences
from fudgelog.projections._journal import narrate
from fudgelog.projections._wording import Namer

from .._command import Adjustment, Command
from .._dice import Cup, Throw, ThrowKey, throws_in
from .._errors import PluginFault, Refusal
from .._fields import command_json
from .._log.log import Log
from .._log.snapshots import Snapshots
from .._plugins.rulebook import Rulebook
from .._resolve import resolved
from .._world import World
from .draft import Draft
from .play import decide_for_log

Queues = Mapping[str, Iterable[str]]


class Change(Struct, frozen=True):
    """What is different the second time. `spare` dice, by origin, are for rolls newly needed."""

    adjustments: tuple[Adjustment, ...]
    dice: Queues = {}
    spare: Mapping[int, Queues] = {}
    roll_missing: bool = False
    drop_invalid: bool = False


class NoLongerHolds(Refusal):
    """Later commands stand in the way. The caller knows what way forward to offer."""


class MissingDice(Refusal):
    pass


class Revision:
    """Decides again the `tail` of the story, whose first entry is the one that changes."""

    def __init__(
        self, draft: Draft, log: Log, rulebook: Rulebook, tail: Sequence[Entry], name: Namer
    ) -> None:
        self._draft, self._log, self._rulebook = draft, log, rulebook
        self._tail, self._name = tail, name
        self._world = World.at(tail[0].parent or 0, Snapshots(log), rulebook)
        self._copies: list[int] = []
        self._dropped: list[int] = []

    def plan(self, change: Change, closing: Command, who: str | None = None) -> None:
        draft, old_head = self._draft, self._draft.head
        before = self._as_it_was()
        draft.head = self._tail[0].parent or 0
        self._copy_all(change)
        revised = Revised(
            entry=self._tail[0].origin,
            how="boost" if who else "amend",
            who=who,
            replaced=tuple(entry.seq for entry in self._tail),
            copies=tuple(self._copies),
            dropped=tuple(self._dropped),
        )
        draft.add("revision", command_json(closing), [revised], prior=old_head)
        draft.changes = differences(before.state, self._world.state, self._name)
        draft.world = self._world
        self._world.lag += len(draft.entries)

    def _as_it_was(self) -> World:
        """Deciding unchanged must give the stored events, or a revision would change more."""
        world = self._world.copy()
        for entry in (entry for entry in self._tail if entry.kind == "play"):
            cup = Cup(entry.seq, self._draft.rng(), stored=throws_in(entry.events))
            try:
                command = self._command(entry, world)
                same = decide_for_log(world, command, cup, entry.origin)[0] == entry.events
            except PluginFault:
                raise
            except Refusal:
                same = False
            if not same:
                raise Refusal(
                    f"Entry #{entry.seq} would not come out as it did even unchanged: the engine "
                    "or its plugins are not as they were then.",
                    "Put the plugins back, or correct it by hand with `wound` and `unwound`.",
                )
        return world

    def _command(self, entry: Entry, world: World) -> Command:
        """The stored command without its typed dice: the rolls that used them are the record."""
        fields = {name: value for name, value in entry.command.items() if name != "dice"}
        return resolved(self._rulebook.read_command(fields), world.state)

    def _copy_all(self, change: Change) -> None:
        problems: list[str] = []
        for entry in self._tail:
            try:
                self._copy(entry, change)
            except Refusal as refusal:
                if isinstance(refusal, MissingDice):
                    raise MissingDice(
                        "\n".join([*problems, refusal.message]), refusal.hint
                    ) from None
                if entry is self._tail[0] or isinstance(refusal, PluginFault):
                    raise
                summary = narrate(entry, self._name)[0].text
                problem = f"#{entry.seq} ({summary}) no longer holds: {refusal.message}"
                if change.drop_invalid:
                    self._dropped.append(entry.seq)
                    self._draft.retold.append(Line(f"Left out: {problem}", "harm"))
                else:
                    problems.append(problem)
        if problems:
            raise NoLongerHolds("\n".join(problems))

    def _copy(self, entry: Entry, change: Change) -> None:
        draft, stored, events = self._draft, entry.command, entry.events
        if entry.kind == "play":
            world, first = self._world.copy(), entry is self._tail[0]
            command = self._command(entry, world)
            if first:
                command = replace(command, adjustments=command.adjustments + change.adjustments)
            spare = change.spare.get(entry.origin, {})
            cup = Cup(
                draft.next_seq,
                draft.rng(),
                typed=change.dice if first else None,
                stored=self._other_throws(entry, spare) | throws_in(entry.events),
                spare=spare,
                ask=lambda throw: self._missing(entry, throw, change),
            )
            events, _ = decide_for_log(world, command, cup, entry.origin)
            draft.warnings += (
                f"The dice {text} were ignored: no roll of #{entry.seq} needed them."
                for _, text in cup.unused()
            )
            stored, self._world = command_json(command), world
        copy = draft.add(entry.kind, stored, events, origin=entry.origin)
        self._copies.append(copy.seq)
        told = narrate(copy, self._name)
        if entry is self._tail[0] or told != narrate(entry, self._name):
            draft.retold += [Line(f"#{entry.seq} now reads:", "aside"), *told]

    def _other_throws(self, entry: Entry, spare: Queues) -> dict[ThrowKey, Dice]:
        """Dice thrown for any version of the entry count, so undoing a boost is no reroll."""
        throws: dict[ThrowKey, Dice] = {}
        for seq in self._log.versions(entry.origin, self._draft.base.seq):
            if seq != entry.seq:
                throws |= throws_in(self._log.entry(seq).events)
        return {key: dice for key, dice in throws.items() if key[0] not in spare}

    def _missing(self, entry: Entry, throw: Throw, change: Change) -> None:
        who = throw.character.name if throw.character else "nobody"
        need = f"#{entry.seq} now needs a {throw.purpose} roll for {who} that nobody made"
        if not change.roll_missing:
            raise MissingDice(
                f"{need}.",
                f"Give it with --later-dice '{entry.seq}:{who}=DICE', or --roll-missing.",
            )
        self._draft.retold.append(Line(f"{need}, so it is rolled now.", "aside"))

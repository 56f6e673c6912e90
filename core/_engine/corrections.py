"""Planning a boost or an amendment: which entry changes, and how."""

from collections.abc import Callable

from msgspec.structs import replace

from fudgelog.events import Entry, Rolled
from fudgelog.projections import State, listed
from fudgelog.projections.internal import Namer

from .._base.errors import Refusal
from .._plugins.rulebook import Rulebook
from .._rules.cast import find_character
from .._store.log import Log, require_seq
from .._table.command import Adjustment
from .._table.resolve import by_id
from ..commands import Amend, Boost
from .draft import Draft
from .play import queues
from .revision import Change, NoLongerHolds, Revision


def plan_boost(draft: Draft, log: Log, rulebook: Rulebook, name: Namer, command: Boost) -> None:
    tail = _tail(log, draft.head, lambda entry: bool(entry.of(Rolled)))
    if not tail:
        raise Refusal("No dice have been rolled, so there is nothing to boost.", code="invalid")
    if command.who not in _rollers(tail[0]):
        raise Refusal(
            f"{name(command.who)} has no roll in #{tail[0].seq}, the latest command that rolled.",
            "An older roll can be amended.",
            code="not-the-latest-roll",
        )
    change = Change(
        (Adjustment(command.who, +1, boost=True),),
        spare={tail[0].origin: {command.who: [command.dice]} if command.dice else {}},
        roll_missing=True,
    )
    try:
        Revision(draft, log, rulebook, tail, name).plan(change, command, command.who)
    except NoLongerHolds as refusal:
        raise Refusal(
            f"With that boost, {refusal.message}", "Undo it first.", code="no-longer-boostable"
        ) from None


def amendment_as_stored(command: Amend, state: State, log: Log) -> Amend:
    """Its names are today's, and may be those of characters who have since retired."""

    def id_of(name: str) -> list[str]:
        return [find_character(state, name, or_retired=True).id]

    def later(key: str) -> list[str]:
        seq, _, name = key.partition(":")
        if not (name and seq.isdecimal() and len(seq) < 19):
            raise Refusal(
                f"'{key[:80]}' names no entry and character.",
                "Write SEQ:NAME=DICE.",
                code="invalid",
            )
        return [f"{log.entry(require_seq(int(seq), log.tip())).origin}:{id_of(name)[0]}"]

    return replace(
        command,
        dice=by_id(command.dice, id_of),
        mods=by_id(command.mods, id_of),
        later_dice=by_id(command.later_dice, later),
    )


def plan_amend(draft: Draft, log: Log, rulebook: Rulebook, name: Namer, command: Amend) -> None:
    if not (command.dice or command.mods):
        raise Refusal(
            "No correction is named.", "Give the right dice, or a modifier.", code="no-correction"
        )
    origin = log.entry(require_seq(command.seq, draft.base)).origin
    tail = _tail(log, draft.head, lambda entry: entry.origin == origin or entry.seq < origin)
    if not tail or tail[0].origin != origin:
        raise Refusal(
            f"Entry #{command.seq} is not part of the story as it stands.",
            "It was undone, is on another branch, or only moved the head.",
            code="not-in-story",
        )
    rollers = _rollers(tail[0])
    if not rollers:
        raise Refusal(
            f"Entry #{command.seq} rolled no dice.",
            "Name the roll or the round itself.",
            code="invalid",
        )

    def roller(who: str) -> str | None:
        if who in rollers or (not who and len(rollers) == 1):
            return who or rollers[0]
        problem = f"{name(who)} did not roll" if who else "Several characters rolled"
        rolled = listed(name(one) if one else "bare dice" for one in rollers)
        raise Refusal(
            f"{problem} in #{command.seq}.", f"Its rolls are those of {rolled}.", code="invalid"
        )

    spare: dict[int, dict[str, list[str]]] = {}
    for key, texts in queues(command.later_dice).items():
        seq, _, who = key.partition(":")
        if not any(str(entry.origin) == seq for entry in tail):
            raise Refusal(
                f"There are later dice for #{seq}, which this amendment does not reach.",
                code="invalid",
            )
        spare.setdefault(int(seq), {})[who] = list(texts)
    change = Change(
        tuple(Adjustment(roller(who), amount) for who, amount in command.mods.items()),
        {roller(who) or "": texts for who, texts in queues(command.dice).items()},
        spare,
        command.roll_missing,
        command.drop_invalid,
    )
    try:
        Revision(draft, log, rulebook, tail, name).plan(change, command)
    except NoLongerHolds as refusal:
        raise Refusal(
            refusal.message, "The amendment can leave such commands out.", code="no-longer-holds"
        ) from None


def _tail(log: Log, head: int, starts_it: Callable[[Entry], bool]) -> list[Entry]:
    tail = []
    for entry in log.story_back(head):
        tail.append(entry)
        if starts_it(entry):
            return tail[::-1]
    return []


def _rollers(entry: Entry) -> list[str | None]:
    return list(dict.fromkeys(roll.who for roll in entry.of(Rolled)))

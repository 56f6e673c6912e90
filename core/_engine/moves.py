"""Planning undo and redo. They move the head, so no event needs an inverse."""

from collections.abc import Iterator

from fudgelog.events import Redone, RoundBegan, Switched, Undone
from fudgelog.projections import counted

from .._base.errors import Refusal
from .._store.log import Log, Tip
from .._table.fields import command_json
from ..commands import Redo, Undo
from .draft import Draft

Step = tuple[int, ...]


def plan_undo(draft: Draft, log: Log, command: Undo) -> None:
    head, steps = draft.head, list[Step]()
    while len(steps) < command.steps:
        found = _round_back(log, head) if command.round else _command_back(log, head)
        if found is None:
            raise _too_few("undo", len(steps), command.round)
        steps.append(found[0])
        head = found[1]
    draft.add("move", command_json(command), [Undone(tuple(steps))], head=head)


def _command_back(log: Log, head: int) -> tuple[Step, int] | None:
    step = [entry := log.entry(head)]
    # The copy of an old boost's closing entry changes nothing, so it is no step of its own.
    while entry.kind == "revision" and entry.is_copy and entry.prior:
        step.append(entry := log.entry(entry.prior))
    return (tuple(one.seq for one in step), entry.prior) if entry.prior else None


def _round_back(log: Log, head: int) -> tuple[Step, int] | None:
    step = []
    for entry in log.story_back(head):
        step.append(entry.seq)
        if entry.of(RoundBegan) and entry.parent:
            return tuple(step), entry.parent
    return None


def plan_redo(draft: Draft, log: Log, command: Redo) -> None:
    steps, done = [], 0
    for step in _undone_steps(log, draft.base):
        steps.append(step)
        done += not command.round or any(log.entry(seq).of(RoundBegan) for seq in step)
        if done == command.steps:
            draft.add("move", command_json(command), [Redone(tuple(steps))], head=step[0])
            return
    raise _too_few("redo", done, command.round)


def _undone_steps(log: Log, tip: Tip) -> Iterator[Step]:
    """What redo can reach on this branch, next first. A new command ends it."""
    redone = 0
    for entry in log.entries_back(tip.seq):
        if entry.branch != tip.branch:
            continue
        match entry.events:
            case [Redone(steps)]:
                redone += len(steps)
            case [Undone(steps)]:
                yield from steps[::-1][redone:]
                redone = max(0, redone - len(steps))
            case [Switched(created=True)]:
                return
            case _ if entry.kind != "campaign":
                return


def _too_few(verb: str, available: int, rounds: bool) -> Refusal:
    noun = "round" if rounds else "command"
    if available:
        return Refusal(
            f"You can {verb} only {counted(available, noun)}.",
            "Nothing was changed.",
            code="not-found",
        )
    hint = "A new command ends what redo can reach." if verb == "redo" else ""
    return Refusal(f"There is no {noun} to {verb}.", hint, code="not-found")

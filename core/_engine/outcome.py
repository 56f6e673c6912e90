"""What a command did, or would do."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from fudgelog.events import Entry, Event, Revised
from fudgelog.projections import Line
from fudgelog.projections.internal import Lexicon, summarize, tell

from .draft import Draft


class Outcome(Struct, frozen=True):
    """The command's entry, told as `lines` and summed up as `summary`.

    For a boost or an amendment, `entry` is the one that closes it and `changes` says how the
    state differs. `repeated` means that its idempotency key had been used: nothing was written.
    """

    entry: Entry
    lines: tuple[Line, ...]
    summary: dict[str, Any]
    warnings: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    repeated: bool = False

    @property
    def seq(self) -> int:
        return self.entry.seq

    @property
    def events(self) -> tuple[Event, ...]:
        return self.entry.events

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "seq": self.seq,
            "command": self.entry.command["type"],
            "branch": self.entry.branch,
            **self.summary,
            **({"changes": list(self.changes)} if self.entry.kind == "revision" else {}),
            "text": [line.text for line in self.lines],
            "warnings": list(map(str, self.warnings)),
            "events": msgspec.to_builtins(self.events),
        }


class Preview(Struct, frozen=True):
    """A command decided and not yet written. `Campaign.commit` writes exactly this."""

    outcome: Outcome
    _draft: Draft


def outcome_of(draft: Draft, name: Lexicon, look_up: Callable[[int], Entry]) -> Outcome:
    entry = draft.entries[-1]
    # A revision's headline results are those of the roll that it changed.
    revised = {one.entry for one in entry.of(Revised)}
    changed = next((one for one in draft.entries if one.origin in revised), entry)
    lines = [*tell(entry, name, look_up), *draft.retold]
    if entry.kind == "revision":
        lines += changes_told(draft.changes)
    summary = summarize(changed, name)
    return Outcome(entry, tuple(lines), summary, tuple(draft.warnings), tuple(draft.changes))


def changes_told(changes: list[str]) -> list[Line]:
    return [
        Line("What changes" if changes else "No sheet changes.", "heading"),
        *map(Line, changes),
    ]


def draft_of(preview: Preview) -> Draft:
    return preview._draft

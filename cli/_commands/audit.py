"""`fudge audit`: whether the rules were followed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from fudgelog.core import audit_file
from fudgelog.core.results import Audit
from fudgelog.projections import Line, counted

from .._command import command
from .._paths import FILE
from .._session import Session
from .._terminal import story_text

_MOST_LISTED = 12
_NOTES = {
    "rerolled": "Rolled again after an undo",
    "undone": "Undid a roll",
    "amended": "Amendments",
    "branched": "Moves between branches",
    "hidden": "Hidden from the players",
    "typed": "Dice typed in",
    "seeded": "Seeded dice, which could be foreseen",
    "overruled": "The Narrator's modifiers and rulings",
    "rules": "Changes of house rules or plugins",
}


@command("players.jsonl", alone=True)
@click.argument("file", type=FILE, required=False)
def audit(session: Session, file: Path | None) -> None:
    """Check that the rules were followed, in a campaign or a JSONL export.

    Every command is decided again by the rules of its time, undone ones too. It also lists what
    a player should know of, such as rolls that were made again. `log SEQ` shows any entry.
    """
    with session.progress("Auditing") as progress:
        if file is None:
            found = session.campaign.audit(progress=progress)
        else:
            found = audit_file(file, progress=progress)
    session.result(found.as_json, lambda: story_text(list(_told(found))))
    if found.differs:
        raise click.exceptions.Exit(3)


def _told(found: Audit) -> Iterator[Line]:
    checked, wrong = counted(found.checked, "entry", "entries"), len(found.differs)
    verdict = f"{wrong:,} {'differs' if wrong == 1 else 'differ'}" if wrong else "none differs"
    yield Line(f"Checked {checked}: {verdict} from what the rules give.", "heading")
    yield from (Line(f"#{seq} {how}", "harm") for seq, how in found.differs.items())
    if found.unchecked:
        yield Line("Could not be checked", "heading")
    yield from (Line(f"{_numbers(seqs)}. {cause}") for cause, seqs in found.unchecked.items())
    if any(found.notes.values()):
        yield Line("Within the rules, and worth knowing", "heading")
    yield from (Line(f"{_NOTES[kind]}: {_numbers(at)}") for kind, at in found.notes.items() if at)
    if found.limits:
        yield Line("What this audit could not see", "heading")
    yield from map(Line, found.limits)


def _numbers(seqs: Sequence[int]) -> str:
    earlier = len(seqs) - _MOST_LISTED
    latest = ", ".join(f"#{seq}" for seq in seqs[-_MOST_LISTED:])
    return f"{latest} and {earlier:,} earlier" if earlier > 0 else latest

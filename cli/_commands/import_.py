"""`fudge import`: characters from their sheets."""

from collections.abc import Iterator
from pathlib import Path

import click

from fudgelog.core import Outcome, Sheet
from fudgelog.core.commands import Import
from fudgelog.projections import Line, counted

from .._command import command, why_option
from .._paths import FILE, expanded
from .._performing import execute
from .._session import Session
from .._terminal import story_text


@command("marta.md roster.csv --dry-run", name="import")
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--npc", is_flag=True, help="The Narrator plays them, unless a sheet says not.")
@click.option("--template", is_flag=True, help="Keep them out of play, to make NPCs from later.")
@click.option("--only", multiple=True, metavar="NAME", help="Take just this one; * is any text.")
@click.option("--update", is_flag=True, help="Merge a sheet into the character of that name.")
@click.option("--keep-play", is_flag=True, help="Update, but keep wounds and Fudge Points.")
@click.option("--encoding", metavar="NAME", help="That of the files, such as windows-1250.")
@click.option("--dry-run", is_flag=True, help="Show what was understood, and write nothing.")
@why_option
def import_(
    session: Session,
    files: tuple[Path, ...],
    npc: bool,
    template: bool,
    only: tuple[str, ...],
    update: bool,
    keep_play: bool,
    encoding: str | None,
    dry_run: bool,
    why: str,
) -> None:
    """Read character sheets: text, Markdown, HTML, Word, CSV, TOML, JSON or Foundry VTT actors.

    From another campaign's file it takes the templates, or whoever --only names.
    All the files make one entry, so one `undo` removes them.
    """
    files = expanded(files)
    readings = [session.campaign.read_sheets(file, encoding=encoding, only=only) for file in files]
    sheets = tuple(sheet for reading in readings for sheet in reading.sheets)
    unread = [line for reading in readings for line in reading.unread]
    importing = Import(sheets, update, npc, keep_play, template, why=why)
    outcome = (
        session.campaign.preview(importing).outcome if dry_run else execute(session, importing)
    )
    warnings = [*(one for reading in readings for one in reading.warnings), *outcome.warnings]
    facts = {
        "sheets": sheets,
        "unread": unread,
        "dry_run": dry_run,
        "warnings": list(map(str, warnings)),
    }
    session.result(
        lambda: outcome.as_json() | facts | ({"seq": None} if dry_run else {}),
        lambda: story_text(_import_lines(outcome, sheets, unread, dry_run)),
        outcome.entry.branch,
    )
    session.warn(*warnings)


def _import_lines(
    outcome: Outcome, sheets: tuple[Sheet, ...], unread: list[str], dry_run: bool
) -> Iterator[Line]:
    characters = counted(len(sheets), "character")
    yield Line(f"Would import {characters}" if dry_run else f"Imported {characters}", "heading")
    yield from outcome.lines
    for sheet in sheets:
        if sheet.points is not None:
            yield Line(f"{sheet.name} has {counted(sheet.points, 'Fudge Point')}")
        if sheet.story:
            yield Line(f"{sheet.name}'s Story: {sheet.story}")
        for label, lines in (("gifts", sheet.gifts), ("faults", sheet.faults)):
            yield from [Line(f"{sheet.name}'s {label}: {'; '.join(lines)}")] if lines else []
        yield from (Line(f"Kept as a note on {sheet.name}: {note}") for note in sheet.notes)
    if unread:
        yield Line("Not understood", "heading")
        yield from (Line(line, "harm") for line in unread)

"""Commands that bring characters in and send history out."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from fudgelog.core import Campaign, Outcome, Sheet
from fudgelog.core.commands import Import
from fudgelog.projections import Line
from fudgelog.projections._wording import counted

from ._command import command, players_option, why_option
from ._files import FILE, safe_path
from ._parameters import Word
from ._performing import execute
from ._session import Session
from ._terminal import safe, story_text


@command("marta.md roster.csv --dry-run", name="import")
@click.argument("files", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option("--npc", is_flag=True, help="The Narrator plays them, unless a sheet says not.")
@click.option("--update", is_flag=True, help="Merge a sheet into the character of that name.")
@click.option("--dry-run", is_flag=True, help="Show what was understood, and write nothing.")
@why_option
def import_(
    session: Session, files: tuple[Path, ...], npc: bool, update: bool, dry_run: bool, why: str
) -> None:
    """Read character sheets: text, Markdown, CSV, TOML, JSON or Foundry VTT actors.

    All the files make one entry, so one `undo` removes them.
    """
    readings = [session.campaign.read_sheets(file) for file in files]
    sheets = tuple(sheet for reading in readings for sheet in reading.sheets)
    unread = [line for reading in readings for line in reading.unread]
    importing = Import(sheets, update, npc, why=why)
    outcome = (
        session.campaign.preview(importing).outcome if dry_run else execute(session, importing)
    )
    facts = {"sheets": sheets, "unread": unread, "dry_run": dry_run}
    session.result(
        lambda: outcome.as_json() | facts | ({"seq": None} if dry_run else {}),
        lambda: [
            *session.on_branch(outcome.entry.branch),
            *story_text(_import_lines(outcome, sheets, unread, dry_run)),
        ],
    )
    session.warn(*outcome.warnings)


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
        yield from (Line(f"Kept as a note on {sheet.name}: {note}") for note in sheet.notes)
    if unread:
        yield Line("Not understood", "heading")
        yield from (Line(line, "harm") for line in unread)


@command("html --players -o recap.html", alone=True)
@click.argument("format", type=Word("format"))
@click.option(
    "-o", "--output", type=FILE, metavar="PATH", help="A file; a folder for csv and foundry."
)
@players_option
def export(session: Session, format: str, output: Path | None, players: bool) -> None:
    """Write the campaign out as jsonl, csv, markdown, html, sqlite, foundry or schema.

    Without -o, text goes to standard output, and anything else is named after the campaign.
    """
    with ExitStack() as stack:
        if session.has_campaign():
            campaign = session.campaign
        else:
            campaign = stack.enter_context(Campaign.create(None))
            campaign = session.campaign if campaign.exporter(format).needs_campaign else campaign
        exporter = campaign.exporter(format)
        to_stdout = output == Path("-") or not (output or exporter.folder or exporter.binary)
        if to_stdout and exporter.folder:
            raise click.UsageError(f"The {exporter.name} export is a folder; name it with -o.")
        if to_stdout:
            output = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "export"
        stem = campaign.path.stem if campaign.path else "fudgelog"
        output = output or Path(stem + "-players" * players + exporter.suffix)
        before = _files_in(output)
        with session.progress("Exporting") as progress:
            campaign.export(format, output, players=players, progress=progress)
        if players and (kept := before & _files_in(output)):
            names = ", ".join(sorted(name for name, _ in kept)[:5])
            session.warn(f"{output} also has older files, which may hold secrets: {names}")
        facts = {"seq": campaign.seq, "format": exporter.name, "players": players}
        if not to_stdout:
            session.report(facts | {"path": safe_path(output)}, f"Wrote {output}.")
        elif session.json:
            session.report(facts | {"content": output.read_text("utf-8")})
        else:
            _copy_to_stdout(session, output)


def _files_in(folder: Path) -> set[tuple[str, int]]:
    """A file that has been replaced has the same name and another inode."""
    return {(file.name, file.lstat().st_ino) for file in folder.glob("*")}


def _copy_to_stdout(session: Session, path: Path) -> None:
    if sys.stdout.isatty():
        with path.open(encoding="utf-8", errors="replace") as text:
            for line in text:
                session.say(safe(line.rstrip("\n")))
    else:
        with path.open("rb") as data:
            shutil.copyfileobj(data, sys.stdout.buffer)

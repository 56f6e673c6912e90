"""Commands that make, check and copy campaign files."""

from pathlib import Path

import click

from fudgelog.core import Campaign, verify_file
from fudgelog.projections._wording import counted

from ._command import command, why_option
from ._parameters import TEXT, Word
from ._playing import settings
from ._session import Session

FILE = click.Path(path_type=Path, readable=False)


def how_to_use(path: Path) -> str:
    """The start of a command line that finds this campaign."""
    import shlex

    found = [one.resolve() for one in Path().glob("*.fudge")]
    return "fudge" if found == [path.resolve()] else f"fudge -c {shlex.quote(str(path))}"


@command("ferry.fudge --rule wound-table=track", alone=True)
@click.argument("file", type=FILE)
@click.option("--title", type=TEXT, metavar="TEXT", help="By default the file's name.")
@click.option(
    "--rule", multiple=True, type=Word("rule", pair=True), metavar="KEY=VALUE", help="A house rule."
)
@why_option
def new(session: Session, file: Path, title: str | None, rule: tuple[str, ...], why: str) -> None:
    """Make a campaign file. It never replaces one."""
    with Campaign.create(file, title=title, rules=settings(rule), why=why) as campaign:
        fudge = how_to_use(file)
        session.report(
            {"seq": campaign.seq, "file": safe_path(file)},
            f"Created {file}.",
            f"Next: `{fudge} add NAME --skill Sword=Good`, or `{fudge} play`.",
        )


def safe_path(path: Path) -> str:
    """A path for JSON, which can't hold a file name that is not valid Unicode."""
    return click.format_filename(path)


@command()
def receipt(session: Session) -> None:
    """Print a token with which a player can later prove that this past is still there."""
    token = session.campaign.receipt()
    session.report({"seq": int(token.partition("-")[0]), "receipt": token}, token)


@command("--receipt 42-9f2c0e7a5b1d4c3e8a6f0b2d7c9e1a35")
@click.argument("file", type=FILE, required=False)
@click.option("--receipt", metavar="RECEIPT", help="Also prove that this past is in it.")
def verify(session: Session, file: Path | None, receipt: str | None) -> None:
    """Check the hash chain, the events and the caches, of a campaign or a JSONL export."""
    with session.progress("Verifying") as progress:
        if file is None:
            verified = session.campaign.verify(receipt, progress=progress)
        else:
            verified = verify_file(file, receipt, progress=progress)
    counts = [counted(verified.entries, "entry", "entries")]
    counts += [counted(verified.snapshots, "snapshot")] if verified.snapshots else []
    counts += [f"{verified.withheld:,} withheld from players"] if verified.withheld else []
    session.report(
        {
            "ok": True,
            "seq": verified.entries,
            "receipt": verified.receipt,
            "snapshots": verified.snapshots,
            "withheld": verified.withheld,
            "warnings": verified.warnings,
        },
        f"Verified: {', '.join(counts)}.",
        "The receipt matches: that past is here, unchanged."
        if receipt
        else f"Receipt: {verified.receipt}",
    )
    session.warn(*verified.warnings)


@command(alone=True)
def rebuild(session: Session) -> None:
    """Make every cache anew from the log."""
    with session.progress("Checking the log") as progress:
        entries = session.campaign.rebuild(progress=progress).entries
    session.report(
        {"seq": entries}, f"Rebuilt the caches from {counted(entries, 'entry', 'entries')}."
    )


@command("before-the-finale.bak", alone=True)
@click.argument("file", type=FILE)
@click.option("--last-good", is_flag=True, help="Save a damaged log up to its last good entry.")
def backup(session: Session, file: Path, last_good: bool) -> None:
    """Make a consistent copy of the campaign, even while it is being played."""
    with session.progress("Checking the log") as progress:
        seq = session.campaign.backup(file, last_good=last_good, progress=progress)
    session.report({"seq": seq, "file": safe_path(file)}, f"Saved entries #1 to #{seq} in {file}.")


@command("ferry.jsonl ferry.fudge", alone=True)
@click.argument("export", type=FILE)
@click.argument("file", type=FILE)
def restore(session: Session, export: Path, file: Path) -> None:
    """Make a new campaign from a JSONL export, with the same receipt."""
    with session.progress("Restoring") as progress:
        campaign = Campaign.restore(export, file, progress=progress)
    with campaign:
        session.report(
            {"seq": campaign.seq, "file": safe_path(file), "receipt": campaign.receipt()},
            f"Restored {counted(campaign.seq, 'entry', 'entries')} into {file}.",
            f"Receipt: {campaign.receipt()}",
        )

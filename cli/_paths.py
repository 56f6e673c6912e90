"""Files as arguments, and their names in output."""

from pathlib import Path

import click

FILE = click.Path(path_type=Path, readable=False)


def campaigns_here() -> list[Path]:
    """macOS keeps `._NAME` beside each file on a stick or a share."""
    found = Path().glob("*.fudge")
    return sorted(one for one in found if one.is_file() and not one.name.startswith("._"))


def how_to_use(path: Path) -> str:
    """The start of a command line that finds this campaign."""
    import shlex

    found = [one.resolve() for one in campaigns_here()]
    return "fudge" if found == [path.resolve()] else f"fudge -c {shlex.quote(str(path))}"


def safe_path(path: Path) -> str:
    """A path for JSON, which can't hold a file name that is not valid Unicode."""
    return click.format_filename(path)

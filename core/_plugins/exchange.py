"""Running importers and exporters, and the care with files that all of them need."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fudgelog.projections._wording import listed

from .._errors import Refusal
from .._files import draft_beside, file_errors, is_campaign
from .._text_files import read_text
from .guards import blame, revalidated
from .installed import Installed
from .manager import Manager
from .offers import Exporter, Reading

if TYPE_CHECKING:
    from .._views.view import View

MAX_SHEET_BYTES = 10_000_000


def _manager(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], role: str
) -> Manager:
    wanted = (role, "third-party")
    return Manager(one for one in installed.values() if one.role in wanted and one.is_on(switches))


def read_sheets(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], path: Path
) -> Reading:
    text = read_text(path, MAX_SHEET_BYTES)
    manager = _manager(installed, switches, "importers")
    # A plugin that someone chose to enable knows its files better than a bundled one.
    offers = sorted(
        manager.offers("importers"), key=lambda one: (one[1].fallback, installed[one[0]].bundled)
    )
    for fault in manager.faults.values():
        raise fault
    for plugin, importer in offers:
        with blame(plugin, f"reading {path}"):
            if importer.accepts(str(path), text):
                reading = importer.read(str(path), text)
                if not isinstance(reading, Reading):
                    raise TypeError(f"it returned {reading!r:.80}, not a Reading")
                checked: Reading = revalidated(reading)
                return checked
    raise Refusal(f"No enabled importer reads {path}.", "`fudge plugins` lists them.")


def all_exporters(
    installed: Mapping[str, Installed], switches: Mapping[str, bool]
) -> list[Exporter]:
    return [offer for _, offer in _manager(installed, switches, "exporters").offers("exporters")]


def find_exporter(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], name: str
) -> Exporter:
    manager = _manager(installed, switches, "exporters")
    offers = manager.offers("exporters")
    for plugin, exporter in offers:
        if exporter.name == name.lower():
            return _guarded(plugin, exporter)
    names = listed(sorted(exporter.name for _, exporter in offers), "or")
    faults = " ".join(fault.message for fault in manager.faults.values())
    raise Refusal(f"There is no export format '{name[:80]}'.", f"Use {names}. {faults}".strip())


def _guarded(plugin: str, exporter: Exporter) -> Exporter:
    def write(view: "View", path: Path) -> None:
        with blame(plugin, f"exporting {exporter.name}"), file_errors("write to", path.parent):
            exporter.write(view, path)
            if not path.exists():
                raise RuntimeError("it wrote no file")

    return replace(exporter, write=write)


def write_export(exporter: Exporter, view: "View", path: Path) -> None:
    with file_errors("write", path):
        path = path.resolve()
        if path.exists() and not (path.is_dir() if exporter.folder else path.is_file()):
            wanted = "folder" if exporter.folder else "file"
            raise Refusal(f"{path} is not a {wanted}.", f"The {exporter.name} export is one.")
        _require_no_campaign(path)
        draft = draft_beside(path / "any" if path.is_dir() else path)
        try:
            if exporter.folder:
                draft.mkdir()
            exporter.write(view, draft)
            _move_into_place(draft, path)
        finally:
            if draft.is_dir():
                shutil.rmtree(draft)
            draft.unlink(missing_ok=True)


def _move_into_place(draft: Path, path: Path) -> None:
    """A folder that exists keeps its other files."""
    moves = {one: path / one.name for one in draft.iterdir()} if path.is_dir() else {draft: path}
    for target in moves.values():
        _require_no_campaign(target)
    for source, target in moves.items():
        source.replace(target)


def _require_no_campaign(path: Path) -> None:
    if is_campaign(path):
        raise Refusal(f"{path} is a campaign, and an export never replaces one.", "Change -o.")

"""Running exporters, with the care for files that all of them need."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from fudgelog.projections import listed

from .._base.errors import Refusal
from .._base.files import draft_beside, file_errors, is_campaign
from .._plugins.guards import blame
from .._plugins.installed import Installed
from .._plugins.manager import manager_for
from .._table.offers import Exporter
from .._views.view import View


def all_exporters(
    installed: Mapping[str, Installed], switches: Mapping[str, bool]
) -> list[Exporter]:
    return [offer for _, offer in manager_for(installed, switches, "exporters").offers("exporters")]


def find_exporter(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], name: str
) -> Exporter:
    manager = manager_for(installed, switches, "exporters")
    offers = manager.offers("exporters")
    for plugin, exporter in offers:
        if exporter.name == name.lower():
            return _guarded(plugin, exporter)
    names = listed(sorted(exporter.name for _, exporter in offers), "or")
    faults = " ".join(fault.message for fault in manager.faults.values())
    raise Refusal(
        f"There is no export format '{name[:80]}'.",
        f"Use {names}. {faults}".strip(),
        code="not-found",
    )


def _guarded(plugin: str, exporter: Exporter) -> Exporter:
    def write(view: View, path: Path) -> None:
        with blame(plugin, f"exporting {exporter.name}"), file_errors("write to", path.parent):
            exporter.write(view, path)
            if not path.exists():
                raise RuntimeError("it wrote no file")

    def warnings(view: View) -> list[str]:
        with blame(plugin, f"exporting {exporter.name}"):
            return list(map(str, exporter.warnings(view))) if exporter.warnings else []

    return replace(exporter, write=write, warnings=exporter.warnings and warnings)


def write_export(exporter: Exporter, view: View, path: Path) -> None:
    with file_errors("write", path):
        path = path.resolve()
        if path.exists() and not (path.is_dir() if exporter.folder else path.is_file()):
            wanted = "folder" if exporter.folder else "file"
            raise Refusal(
                f"{path} is not a {wanted}.",
                f"The {exporter.name} export is one.",
                code="file-error",
            )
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
        raise Refusal(
            f"{path} is a campaign, and an export never replaces one.",
            "Choose another name.",
            code="would-replace-campaign",
        )

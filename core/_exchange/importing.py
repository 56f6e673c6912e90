"""Running importers."""

from collections.abc import Mapping
from pathlib import Path

from .._base.errors import Refusal
from .._base.text_files import read_text
from .._plugins.guards import blame, revalidated
from .._plugins.installed import Installed
from .._plugins.manager import manager_for
from .._table.offers import Reading

MAX_SHEET_BYTES = 10_000_000


def read_sheets(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], path: Path
) -> Reading:
    text = read_text(path, MAX_SHEET_BYTES)
    manager = manager_for(installed, switches, "importers")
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
    raise Refusal(
        f"No enabled importer reads {path}.",
        "The list of plugins has those that there are.",
        code="no-importer",
    )

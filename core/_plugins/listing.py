"""The state of each plugin, for `fudge plugins`."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from .installed import Installed
from .manager import Manager
from .rulebook import Rulebook


class PluginInfo(Struct, frozen=True):
    """`problem` says what is wrong with one that is broken or missing."""

    name: str
    version: str | None
    state: Literal["enabled", "disabled", "broken", "missing"]
    bundled: bool
    hooks: tuple[str, ...]
    problem: str | None = None


def list_plugins(
    installed: Mapping[str, Installed], switches: Mapping[str, bool]
) -> list[PluginInfo]:
    """This imports every installed plugin, which play never does."""
    everything = Manager(installed.values())
    faults = everything.faults | Rulebook(installed, switches).faults
    listed = [
        PluginInfo(
            name,
            plugin.version(),
            "broken" if name in faults else "enabled" if plugin.is_on(switches) else "disabled",
            plugin.bundled,
            tuple(everything.hooks_of(name)),
            faults[name].message if name in faults else None,
        )
        for name, plugin in installed.items()
    ]
    return listed + [
        PluginInfo(name, None, "missing", False, (), fault.message)
        for name, fault in faults.items()
        if name not in installed
    ]

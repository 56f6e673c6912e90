"""A set of loaded plugins. Each campaign has its own."""

from collections.abc import Iterable, Mapping
from typing import Any

import pluggy

from .._base.errors import FudgeError, PluginFault
from . import hookspecs
from .guards import HOOKS, blame, fault, guarded_plugin
from .installed import Installed


class Manager:
    """Loads each plugin alone, so that one's fault is kept in `faults` and the rest still load."""

    def __init__(self, plugins: Iterable[Installed]) -> None:
        self.faults: dict[str, PluginFault] = {}
        self._pluggy = pluggy.PluginManager(hookspecs.PROJECT)
        self._pluggy.add_hookspecs(hookspecs)
        # pluggy calls the last to be registered first.
        for plugin in reversed(list(plugins)):
            try:
                with blame(plugin.name, "loading"):
                    hooks = guarded_plugin(plugin.name, plugin.load(), bundled=plugin.bundled)
                    self._pluggy.register(hooks, plugin.name)
            except FudgeError as error:
                self.drop(plugin.name, error)
        self._hooks = {name: getattr(self._pluggy.hook, name) for name in HOOKS}
        self._in_use = {name for name, hook in self._hooks.items() if hook.get_hookimpls()}

    def drop(self, plugin: str, error: FudgeError) -> None:
        self.faults[plugin] = (
            error if isinstance(error, PluginFault) else fault(plugin, "loading", error.message)
        )
        if self._pluggy.has_plugin(plugin):
            self._pluggy.unregister(name=plugin)

    def has(self, hook: str) -> bool:
        return hook in self._in_use

    def ask(self, hook: str, **arguments: object) -> list[tuple[str, Any]]:
        """Everything that the plugins return, each with its plugin's name."""
        if hook not in self._in_use:
            return []
        return [item for items in self._hooks[hook](**arguments) for item in items]

    def offers(self, hook: str) -> list[tuple[str, Any]]:
        """As `ask`, for a hook with no arguments. A plugin that fails in it is dropped."""
        found: list[tuple[str, Any]] = []
        for implementation in reversed(self._hooks[hook].get_hookimpls()):
            try:
                found += implementation.function() or []
            except FudgeError as error:
                self.drop(implementation.plugin_name, error)
        return found

    def hooks_of(self, plugin: str) -> list[str]:
        registered = self._pluggy.get_plugin(plugin)
        callers = self._pluggy.get_hookcallers(registered) if registered else None
        return sorted({caller.name for caller in callers or []})


def manager_for(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], role: str
) -> Manager:
    """The enabled importers or exporters, which play never loads."""
    wanted = (role, "third-party")
    return Manager(one for one in installed.values() if one.role in wanted and one.is_on(switches))

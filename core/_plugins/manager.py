"""A set of loaded plugins. Each campaign has its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any

import pluggy

from .._base.errors import FudgeError, PluginFault
from . import hookspecs
from .guards import HOOKS, blame, fault, guarded_plugin
from .installed import Installed

_Picker = Callable[[Mapping[str, object]], Sequence[object]]
_Call = tuple[str, Callable[..., Any], _Picker]
"""A plugin's name, its function for a hook, and what picks the arguments that this takes."""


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
        self._list_calls()

    def _list_calls(self) -> None:
        """pluggy checks and orders them. Its own loop, made for wrappers, is a fifth of a round."""
        self._calls: dict[str, list[_Call]] = {
            hook: [
                (one.plugin_name, one.function, _picker(one.argnames))
                for one in reversed(getattr(self._pluggy.hook, hook).get_hookimpls())
            ]
            for hook in HOOKS
        }

    def drop(self, plugin: str, error: FudgeError) -> None:
        self.faults[plugin] = (
            error if isinstance(error, PluginFault) else fault(plugin, "loading", error.message)
        )
        if self._pluggy.has_plugin(plugin):
            self._pluggy.unregister(name=plugin)
            self._list_calls()

    def has(self, hook: str) -> bool:
        return bool(self._calls[hook])

    def ask(self, hook: str, arguments: Mapping[str, object]) -> list[tuple[str, Any]]:
        """Everything that the plugins return, each with its plugin's name."""
        found = []
        for plugin, function, pick in self._calls[hook]:
            try:
                for item in function(*pick(arguments)) or ():
                    found.append((plugin, item))
            except Exception:
                with blame(plugin, hook):
                    raise
        return found

    def offers(self, hook: str) -> list[tuple[str, Any]]:
        """As `ask`, for a hook with no arguments. A plugin that fails in it is dropped."""
        found: list[tuple[str, Any]] = []
        for plugin, function, _ in self._calls[hook]:
            try:
                with blame(plugin, hook):
                    found += [(plugin, offer) for offer in function() or ()]
            except FudgeError as error:
                self.drop(plugin, error)
        return found

    def hooks_of(self, plugin: str) -> list[str]:
        registered = self._pluggy.get_plugin(plugin)
        callers = self._pluggy.get_hookcallers(registered) if registered else None
        return sorted({caller.name for caller in callers or []})


def _picker(names: Sequence[str]) -> _Picker:
    if len(names) > 1:
        return itemgetter(*names)
    return lambda arguments: (arguments[names[0]],) if names else ()


def manager_for(
    installed: Mapping[str, Installed], switches: Mapping[str, bool], role: str
) -> Manager:
    """The enabled importers or exporters, which play never loads."""
    wanted = (role, "third-party")
    return Manager(one for one in installed.values() if one.role in wanted and one.is_on(switches))

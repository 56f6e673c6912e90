"""Keeping a plugin's faults its own: each is caught, named, and leaves nothing written."""

import functools
import inspect
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from types import SimpleNamespace, TracebackType
from typing import Any, get_args, get_origin

from fudgelog.events import Modifier

from .._base import limits
from .._base.errors import FudgeError, PluginFault, did_you_mean
from . import hookspecs
from .names import KEPT
from .plugin_table import PluginTable
from .plugin_table import revalidated as revalidated

HOOKS = {name: spec for name, spec in vars(hookspecs).items() if hasattr(spec, "fudgelog_spec")}


class blame:
    """Within this, any failure but a refusal is the named plugin's fault.

    Where there is no request to refuse, as in a fold, `may_refuse=False` makes that a fault too.
    """

    def __init__(self, plugin: str, doing: str, *, may_refuse: bool = True) -> None:
        self._plugin, self._doing = plugin, doing
        self._passed = FudgeError if may_refuse else PluginFault

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(error, self._passed):
            raise fault(self._plugin, self._doing, f"{type(error).__name__}: {error}") from error


def fault(plugin: str, doing: str, problem: str) -> PluginFault:
    stop = "" if problem.endswith((".", "?")) else "."
    return PluginFault(
        f"The plugin {plugin} failed in {doing}: {problem}{stop}",
        "Mend it, or disable it and play on.",
        code="plugin-failed",
        plugin=plugin,
    )


class _Hooks(SimpleNamespace):
    def __dir__(self) -> list[str]:
        """pluggy inspects each name, and takes its time over those that every object has."""
        return sorted(vars(self))


def guarded_plugin(name: str, plugin: object, *, bundled: bool) -> SimpleNamespace:
    """A stand-in for pluggy to register, whose hooks check what the plugin's return."""
    hooks = {}
    for attribute in dir(plugin):
        function: Any = getattr(plugin, attribute, None)
        options = getattr(function, "fudgelog_impl", None) if callable(function) else None
        if not isinstance(options, dict):
            # An older plugin may have a function of its own that is named like a newer hook.
            if attribute in KEPT["hook"] and inspect.isroutine(function):
                raise fault(name, "loading", f"{attribute} has a hook's name but no @hookimpl")
            continue
        hook = options.get("specname") or attribute
        if hook not in HOOKS:
            hint = did_you_mean(hook, HOOKS)
            raise fault(name, "loading", f"there is no hook named {hook}. {hint}".strip())
        if options.get("wrapper") or options.get("hookwrapper"):
            raise fault(name, "loading", f"{hook} is a wrapper, and hooks can't be wrapped")
        # Bundled plugins are tested with the engine, and a round calls them dozens of times.
        hooks[attribute] = function if bundled else _guarded_hook(name, hook, function)
    return _Hooks(**hooks)


def _table_position(plugin: str, hook: str, function: Any) -> int | None:
    """Where the hook takes `table`, once its arguments have been found to be the right ones."""
    known = list(inspect.signature(HOOKS[hook]).parameters)
    taken = inspect.signature(function).parameters
    for name, parameter in taken.items():
        if name not in known:
            offered = ", ".join(known) or "none"
            raise fault(plugin, "loading", f"{hook} has no argument {name}; it has {offered}")
        # pluggy would pass nothing for one of these, and not say so.
        if parameter.default is not parameter.empty or parameter.kind >= parameter.VAR_POSITIONAL:
            raise fault(plugin, "loading", f"{name} in {hook} must be plain, with no default or *")
    return list(taken).index("table") if "table" in taken else None


def _guarded_hook(plugin: str, hook: str, function: Any) -> Callable[..., object]:
    [wanted] = get_args(HOOKS[hook].__annotations__["return"])
    guard, table_at = blame(plugin, hook), _table_position(plugin, hook, function)

    @functools.wraps(function)
    def guarded(*arguments: Any) -> list[object] | None:
        if table_at is not None:
            table = PluginTable(plugin, arguments[table_at])
            arguments = (*arguments[:table_at], table, *arguments[table_at + 1 :])
        if hook == "reactions":
            # Left unrun, so that each plugin finds the reactions of those before it applied.
            return [functools.partial(function, *arguments)]
        with guard:
            if (result := function(*arguments)) is None or result == []:
                return None
            if not isinstance(result, list | tuple | Iterator):
                raise TypeError(f"it returned {result!r:.80}, not a list")
            if len(items := list(islice(result, limits.LIST + 1))) > limits.LIST:
                raise ValueError(f"it returned more than {limits.LIST:,} items")
            return [_checked(item, wanted) for item in items]

    return guarded


def _checked(item: object, wanted: Any) -> object:
    if get_origin(wanted) is type:
        [base] = get_args(wanted)
        if not (isinstance(item, type) and issubclass(item, base)):
            raise TypeError(f"it returned {item!r:.80}, not a subclass of {base.__name__}")
    elif not isinstance(item, get_origin(wanted) or wanted):
        raise TypeError(f"it returned {item!r:.80}, not a {wanted.__name__}")
    return revalidated(item) if wanted is Modifier else item


def guarded_items(plugin: str, doing: str, make: Callable[[], Iterable[Any]]) -> Iterator[Any]:
    """Run a plugin's generator a step at a time, blaming it for its own steps alone."""
    guard, done = blame(plugin, doing), object()
    with guard:
        if (made := make()) is None:
            return
        if isinstance(made, str) or not isinstance(made, Iterable):
            raise TypeError(f"it returned {made!r:.80}, and must yield events or return a list")
        items = iter(made)
    for _ in range(limits.REACTIONS + 1):
        with guard:
            item = next(items, done)
        if item is done:
            return
        yield item
    raise fault(plugin, doing, "it keeps yielding events without end")

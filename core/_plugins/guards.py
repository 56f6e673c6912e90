"""Keeping a plugin's faults its own: each is caught, named, and leaves nothing written."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from random import Random
from types import SimpleNamespace, TracebackType
from typing import TYPE_CHECKING, Any, get_args, get_origin

import msgspec

from fudgelog.events import Dice, Modifier

from .._dice import DiceSource
from .._errors import FudgeError, PluginFault, did_you_mean
from . import hookspecs

if TYPE_CHECKING:
    from fractions import Fraction

HOOKS = {name: spec for name, spec in vars(hookspecs).items() if hasattr(spec, "fudgelog_spec")}


class blame:
    """Within this, any failure but a refusal is the named plugin's fault."""

    def __init__(self, plugin: str, doing: str) -> None:
        self._plugin, self._doing = plugin, doing

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(error, FudgeError):
            raise fault(self._plugin, self._doing, f"{type(error).__name__}: {error}") from error


def fault(plugin: str, doing: str, problem: str) -> PluginFault:
    return PluginFault(
        f"The plugin {plugin} failed in {doing}: {problem.rstrip('.')}.",
        f"Mend it, or play on without it: `fudge plugins disable {plugin}`.",
    )


def guarded_plugin(name: str, plugin: object) -> SimpleNamespace:
    """A stand-in for pluggy to register, whose hooks check and sign what the plugin's return."""
    hooks = {}
    for attribute in dir(plugin):
        function = getattr(plugin, attribute, None)
        options = getattr(function, "fudgelog_impl", None) if callable(function) else None
        if not isinstance(options, dict):
            continue
        hook = options.get("specname") or attribute
        if hook not in HOOKS:
            hint = did_you_mean(hook, HOOKS)
            raise fault(name, "loading", f"there is no hook named {hook}{hint and '. '}{hint}")
        if options.get("wrapper") or options.get("hookwrapper"):
            raise fault(name, "loading", f"{hook} is a wrapper, and hooks can't be wrapped")
        hooks[attribute] = _guarded_hook(name, hook, function)
    return SimpleNamespace(**hooks)


def _guarded_hook(plugin: str, hook: str, function: Any) -> Callable[..., object]:
    [wanted] = get_args(HOOKS[hook].__annotations__["return"])
    guard = blame(plugin, hook)

    @functools.wraps(function)
    def guarded(*arguments: object) -> list[tuple[str, object]] | None:
        with guard:
            if (result := function(*arguments)) is None or result == []:
                return None
            if hook == "reactions":
                # Left unrun, since each event is checked and applied before the next is made.
                return [(plugin, result)]
            if not isinstance(result, list | tuple | Iterator):
                raise TypeError(f"it returned {result!r:.80}, not a list")
            return [(plugin, _checked(item, wanted)) for item in result]

    return guarded


def _checked(item: object, wanted: Any) -> object:
    if get_origin(wanted) is type:
        [base] = get_args(wanted)
        if not (isinstance(item, type) and issubclass(item, base)):
            raise TypeError(f"it returned {item!r:.80}, not a subclass of {base.__name__}")
    elif not isinstance(item, get_origin(wanted) or wanted):
        raise TypeError(f"it returned {item!r:.80}, not a {wanted.__name__}")
    return revalidated(item) if wanted in (Modifier, Dice) else item


def revalidated(value: Any) -> Any:
    """The value as it would be read back. A Struct's constructor checks no types."""
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value))


def guarded_items(plugin: str, doing: str, make: Callable[[], Iterable[Any]]) -> Iterator[Any]:
    """Run a plugin's generator a step at a time, blaming it for its own steps alone."""
    guard, done = blame(plugin, doing), object()
    with guard:
        items = iter(make() or ())
    while True:
        with guard:
            item = next(items, done)
        if item is done:
            return
        yield item


class GuardedDice(DiceSource):
    def __init__(self, plugin: str, source: DiceSource) -> None:
        self._source, self._guard = source, blame(plugin, "its dice source")
        with self._guard:
            self.name, self.hint = source.name, source.hint

    def count(self, rules: Mapping[str, str]) -> int:
        with self._guard:
            return msgspec.convert(self._source.count(rules), int)

    def roll(self, count: int, rng: Random) -> Dice:
        with self._guard:
            return self._throw(self._source.roll(count, rng))

    def parse(self, text: str, count: int, rng: Random) -> Dice:
        with self._guard:
            return self._throw(self._source.parse(text, count, rng))

    def distribution(self, count: int) -> "Mapping[int, Fraction]":
        from fractions import Fraction

        with self._guard:
            chances = self._source.distribution(count)
            exact = {int(total): Fraction(chances[total]) for total in sorted(chances)}
            if sum(exact.values()) != 1:
                raise ValueError("its chances don't add up to exactly 1")
            return {total: chance for total, chance in exact.items() if chance}

    def _throw(self, dice: Dice) -> Dice:
        _checked(dice, Dice)
        if dice.faces and sum(dice.faces) != dice.total:
            raise ValueError(f"the faces {dice.faces} don't add up to {dice.total}")
        return dice

"""The names and traits of a campaign, by which to tell where one word of a line ends."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from fudgelog.core import View
from fudgelog.events import name_key

_MOST_WORDS = 50
_NUMBERS = re.compile(r"\d*\*|\d+[-–]\d+|\d+")


class Known:
    """Nothing is read until it is needed, since most lines of a long script need nothing."""

    def __init__(self, view: Callable[[], View | None]) -> None:
        self._open = view

    @cached_property
    def _view(self) -> View | None:
        return self._open()

    def _keys(self, topic: str) -> set[str]:
        return set(map(name_key, self._view.choices(topic))) if self._view else set()

    @cached_property
    def _names(self) -> set[str]:
        return self._keys("name")

    @cached_property
    def _in_play(self) -> set[str]:
        cast = self._view.state().characters.values() if self._view else ()
        return {name_key(one.name) for one in cast if not one.template}

    @cached_property
    def _traits(self) -> set[str]:
        return self._keys("trait")

    @cached_property
    def _levels(self) -> set[str]:
        return self._keys("difficulty")

    def is_name(self, text: str) -> bool:
        return name_key(text) in self._names

    def is_somebody(self, text: str) -> bool:
        """Whether it is a whole name, or surely a group."""
        text = text.rstrip(",")
        spans = re.fullmatch(r"(.*?\d+)[-–]\d+", text)
        if text in ("party", "foes") or "*" in text or self.is_name(spans[1] if spans else text):
            return True
        key = name_key(text)
        # A surname, or the plural of some numbered mooks.
        ends = key.isalpha() and text.istitle() and any(n.endswith(f" {key}") for n in self._names)
        return ends or (key.endswith("s") and self.has_numbered(key[:-1]))

    def has_numbered(self, stem: str) -> bool:
        pattern = re.compile(rf"{re.escape(name_key(stem))} \d+")
        return any(map(pattern.fullmatch, self._names))

    def spelling(self, name: str) -> str:
        """As the cast has it, if it does."""
        names = self._view.choices("name") if self._view else ()
        return next((one for one in names if name_key(one) == name_key(name)), name)

    def is_kind(self, text: str) -> bool:
        return text in self._keys("kind")

    def is_trait(self, text: str) -> bool:
        return name_key(text) in self._traits

    def is_attribute(self, text: str) -> bool:
        return name_key(text) in self._keys("attribute")

    def is_level(self, text: str) -> bool:
        return name_key(re.sub(r"([+-]\d+)?,?$", "", text)) in self._levels

    def begins_name(self, text: str) -> bool:
        key = name_key(text)
        return any(name.startswith(key) for name in self._names) or self.is_somebody(text)

    def name_size(self, run: Sequence[str]) -> int:
        """How many of these words are one name or group."""
        names = self._names
        for size in range(min(len(run), _MOST_WORDS), 1, -1):
            stem = name_key(" ".join(run[: size - 1]))
            last = name_key(run[size - 1].partition("=")[0].rstrip(","))
            whole = f"{stem} {last}"
            if whole in names or any(name.startswith(f"{whole} ") for name in names):
                return size
            if stem not in names and any(name.startswith(whole) for name in names):
                return size
            if last.endswith("s") and self.has_numbered(whole[:-1]):
                return size
            if "," in stem and self.name_size([stem.rpartition(",")[2], last]) == 2:
                return size
            numbered = stem not in self._in_play and any(n.startswith(f"{stem} ") for n in names)
            if (numbered and _NUMBERS.fullmatch(last.partition(",")[0])) or (
                last.endswith("*") and any(name.startswith(whole[:-1]) for name in names)
            ):
                return size
        return 1

    def trait_size(self, run: Sequence[str]) -> int:
        """`Sword Good` is a forgotten --vs, and must not be rolled as an unlisted skill."""
        whole = name_key(" ".join(run))
        if len(run) == 1 or any(trait.startswith(whole) for trait in self._traits):
            return len(run)
        for size in range(len(run) - 1, 0, -1):
            if self.is_trait(" ".join(run[:size])):
                return size
        ends = (at for at in range(1, len(run)) if self._is_no_trait(run[at]))
        return next(ends, self.trait_start(run) or len(run))

    def _is_no_trait(self, word: str) -> bool:
        return (
            bool(re.fullmatch(r"[-+−–—0-9]+", word))
            or self.is_level(word)
            or self.is_name(word)
            or word == "for"
        )

    def trait_start(self, run: Sequence[str]) -> int | None:
        """Where a trait that ends these words begins, if it is one that somebody has."""
        return next((at for at in range(1, len(run)) if self.is_trait(" ".join(run[at:]))), None)

"""Events about the campaign and its history, which only the engine writes."""

from typing import Literal

from ._event import Event


class HistoryEvent(Event, frozen=True):
    """No rule or plugin may emit one of these."""


class CampaignCreated(HistoryEvent, frozen=True):
    """The campaign began, playing with these rule plugins."""

    title: str
    plugins: tuple[str, ...]


class PluginEnabled(HistoryEvent, frozen=True):
    """A plugin was switched on for this campaign."""

    plugin: str


class PluginDisabled(HistoryEvent, frozen=True):
    """A plugin was switched off for this campaign."""

    plugin: str


class Revealed(HistoryEvent, frozen=True):
    """The entry with this origin was shown to the players. `shown` is its copy in the story."""

    entry: int
    shown: int


class Hidden(HistoryEvent, frozen=True):
    """The entry with this origin was withdrawn from the players, until it is revealed."""

    entry: int


class Undone(HistoryEvent, frozen=True):
    """The story went back. Each step lists the entries that it took away, latest first."""

    steps: tuple[tuple[int, ...], ...]


class Redone(HistoryEvent, frozen=True):
    """Undone steps came back, in this order."""

    steps: tuple[tuple[int, ...], ...]


class Switched(HistoryEvent, frozen=True):
    """Play moved to a branch, perhaps a new one, and left another at the head `left_at`."""

    branch: str
    created: bool
    left: str
    left_at: int


class BranchRenamed(HistoryEvent, frozen=True):
    """A branch took another name. Its earlier entries keep the old one."""

    branch: str
    name: str


class BranchDropped(HistoryEvent, frozen=True):
    """A branch left the list, with its story ending at `head`."""

    branch: str
    head: int


class Revised(HistoryEvent, frozen=True):
    """The story was decided again from the entry with the origin `entry`.

    `replaced` are the entries that left the story and `copies` those that took their place.
    The `dropped` ones have no copy. The first of `replaced` is among them if it was struck.
    """

    entry: int
    how: Literal["boost", "amend"]
    who: str | None
    replaced: tuple[int, ...]
    copies: tuple[int, ...]
    dropped: tuple[int, ...] = ()

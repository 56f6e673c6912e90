"""What belongs to the campaign and not to its story, so that undo leaves it alone."""

from collections.abc import Iterable

from msgspec import Struct

from fudgelog import events as e

MAIN = "main"


class Ledger(Struct):
    """`plugins` is whether each was last switched on; `branches` the head each was left at."""

    title: str = ""
    plugins: dict[str, bool] = {}
    revealed: set[int] = set()
    branches: dict[str, int] = {}


def fold_ledger(before: Ledger, events: Iterable[e.Event]) -> Ledger:
    """Fold events in the order of their writing. Views share a ledger, so this makes a new one."""
    ledger = Ledger(before.title, {**before.plugins}, {*before.revealed}, {**before.branches})
    for event in events:
        match event:
            case e.CampaignCreated():
                ledger.title = event.title
                ledger.plugins = dict.fromkeys(event.plugins, True)
            case e.PluginEnabled() | e.PluginDisabled():
                ledger.plugins[event.plugin] = isinstance(event, e.PluginEnabled)
            case e.Revealed():
                ledger.revealed.add(event.entry)
            case e.Switched():
                ledger.branches[event.left] = event.left_at
    return ledger

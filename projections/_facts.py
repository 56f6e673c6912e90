"""What belongs to the campaign and not to its story, so that undo leaves it alone."""

from collections.abc import Iterable
from copy import copy

from msgspec import Struct
from msgspec.structs import astuple

from fudgelog import events as e

MAIN_BRANCH = "main"


class CampaignFacts(Struct):
    """`plugins` is whether each was last switched on; `branches` the head each was left at."""

    title: str = ""
    plugins: dict[str, bool] = {}
    revealed: set[int] = set()
    branches: dict[str, int] = {}
    hidden: set[int] = set()


def fold_facts(before: CampaignFacts, events: Iterable[e.Event]) -> CampaignFacts:
    """Fold events in the order of their writing. Views share the facts, so this makes new ones."""
    facts = CampaignFacts(*map(copy, astuple(before)))
    for event in events:
        match event:
            case e.CampaignCreated():
                facts.title = event.title
                facts.plugins = dict.fromkeys(event.plugins, True)
            case e.PluginEnabled() | e.PluginDisabled():
                facts.plugins[event.plugin] = isinstance(event, e.PluginEnabled)
            case e.Revealed():
                facts.revealed.add(event.entry)
                facts.hidden.discard(event.entry)
            case e.Hidden():
                facts.hidden.add(event.entry)
                facts.revealed.discard(event.entry)
            case e.Switched():
                facts.branches[event.left] = event.left_at
            case e.BranchRenamed() if event.branch in facts.branches:
                facts.branches[event.name] = facts.branches.pop(event.branch)
            case e.BranchDropped():
                facts.branches.pop(event.branch, None)
    return facts

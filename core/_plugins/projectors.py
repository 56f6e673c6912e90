"""A plugin's events to and from the log, and its projection as a fold that can be cached."""

from collections.abc import Mapping
from typing import Any

import msgspec

from fudgelog.events import Event, PluginEvent, PluginRecorded
from fudgelog.events._codec import tag_of

from .._log.snapshots import Projector
from .guards import blame, revalidated
from .offers import Projection

Owners = Mapping[type[PluginEvent], str]


def stored_form(event: Event, owners: Owners) -> Event:
    if not isinstance(event, PluginEvent):
        return event
    data = msgspec.json.decode(msgspec.json.encode(event))
    name = data.pop("type")
    description = " ".join(event.describe().split())
    return PluginRecorded(owners[type(event)], name, event.version, description, data)


def projector_for(
    plugin: str, version: str, projection: Projection[Any], owners: Owners
) -> Projector[Any]:
    guard, folds = blame(plugin, "its projection"), projection.folds
    with guard:
        revalidated(projection.state())
        kinds = {
            f"{owners[kind]}.{tag_of(kind)}"
            if issubclass(kind, PluginEvent)
            else tag_of(kind): kind
            for kind in folds
        }

    def fold(state: Any, events: list[Event]) -> Any:
        with guard:
            for event in events:
                if isinstance(event, PluginRecorded):
                    event = revived(event, kinds[f"{event.owner}.{event.name}"])
                if step := folds.get(type(event)):
                    state = step(state, event)
                    if not isinstance(state, projection.state):
                        raise TypeError(f"a fold returned {state!r:.80}, not the state")
        return state

    name = f"{plugin}:{projection.state.__name__}"
    return Projector(name, version, projection.state, list(kinds), fold)


def revived(stored: PluginRecorded, kind: Any) -> Event:
    if stored.data_version > kind.version:
        raise ValueError(f"a newer version of it wrote a {stored.name} event")
    data = stored.data
    if stored.data_version < kind.version:
        data = kind.upcast(stored.data_version, dict(data))
    event: Event = msgspec.json.decode(msgspec.json.encode(data), type=kind)
    return event

"""What every event is, core's own or a plugin's."""

import re
from typing import Any, ClassVar, Literal

from msgspec import Struct

Secrecy = Literal["none", "sheet", "narrator"]


def kebab_case(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Event(Struct, frozen=True, gc=False, tag=kebab_case):
    """A fact, named in the past tense. Characters are named by id.

    It is stored under its tag. A class that is renamed must pass the old `tag=`.
    """

    version: ClassVar[int] = 1


class PluginEvent(Event, frozen=True):
    """The base of a plugin's own events."""

    secrecy: ClassVar[Secrecy] = "none"
    """With `sheet`, players don't see one that names an NPC. With `narrator`, they see none."""

    def describe(self) -> str:
        """One line for the log. Character ids in it are shown as the characters' names."""
        raise NotImplementedError(f"{type(self).__name__} has no describe() method")

    @classmethod
    def upcast(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turn the fields stored by an older `version` into today's."""
        return data


class PluginRecorded(Event, frozen=True, omit_defaults=True):
    """A plugin's event as it is stored, so that it can be read without the plugin."""

    owner: str
    name: str
    data_version: int
    description: str
    data: dict[str, Any]
    secrecy: Secrecy = "none"

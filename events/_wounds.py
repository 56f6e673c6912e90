"""Events that change a wound track."""

from typing import Literal

from ._event import Event
from ._values import Mark, Severity, Track

MoveCause = Literal["rest", "heal", "shrug", "overruled"]


class Wounded(Event, frozen=True):
    """A blow landed. `mark` is the box that it took, or null if none was free."""

    who: str
    severity: Severity
    stun: bool
    mark: Mark | None
    by: str | None = None
    replaced: Mark | None = None


class WoundMoved(Event, frozen=True):
    """A mark moved to another box, or left the track if `to` is null."""

    who: str
    mark: Mark
    to: Mark | None
    cause: MoveCause


class MarksErased(Event, frozen=True):
    """Marks left the track, as Scratches and stuns do after a fight."""

    who: str
    marks: tuple[Mark, ...]


class Treated(Event, frozen=True):
    """A medic promised so many levels of healing. `marks` are the wounds as they now stand."""

    who: str
    by: str
    levels: int
    marks: tuple[Mark, ...]


class TrackChanged(Event, frozen=True):
    """A character's wound track got other boxes or penalties."""

    who: str
    track: Track


class Rested(Event, frozen=True):
    """These characters rested. Nobody named means everyone."""

    who: tuple[str, ...]

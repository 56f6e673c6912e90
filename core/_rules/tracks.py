"""Giving a character another wound track."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from fudgelog.events import SEVERITIES, Event, Severity, Track, TrackChanged, WoundMoved
from fudgelog.events.internal import tight_key
from fudgelog.projections import Character, counted, listed, severity_word

from .._base import limits
from .._base.errors import Refusal
from .wounds import new_mark

MOST_BOXES = 20
_BY_SPELLING = {severity.replace("-", ""): severity for severity in SEVERITIES}


def altered(
    track: Track, boxes: Mapping[str, int], penalties: Mapping[str, int], hidden: bool | None
) -> Track:
    """The track with these changes, which are by severity in any spelling."""
    return replace(
        track,
        boxes=_with(track.boxes, boxes),
        penalties=_with(track.penalties, penalties),
        hidden=track.hidden if hidden is None else hidden,
    )


def _with(numbers: tuple[int, ...], changes: Mapping[str, int]) -> tuple[int, ...]:
    given = {_severity(word): number for word, number in changes.items()}
    return tuple(given.get(box, was) for box, was in zip(SEVERITIES, numbers, strict=True))


def _severity(word: str) -> Severity:
    if severity := _BY_SPELLING.get(tight_key(word).replace("-", "")):
        return severity
    hint = f"Use {listed(SEVERITIES, 'or')}, one at a time."
    raise Refusal(f"The wound track has no '{word[:80]}'.", hint, code="invalid")


def change_track(character: Character, track: Track) -> Iterator[Event]:
    """Marks keep their boxes, and take the penalties that those now have."""
    if track == character.track:
        return
    _require_sound(track)
    for box, marked in Counter(mark.box for mark in character.marks).items():
        if marked > track.room(box):
            raise Refusal(
                f"{character.name} has {counted(marked, f'{severity_word(box)} mark')}, "
                "which that track has no room for.",
                "Heal or erase the wound first.",
                code="against-the-rules",
            )
    yield TrackChanged(character.id, track)
    for mark in character.marks:
        fresh = new_mark(track, mark.box, stun=mark.stun)
        if fresh.penalty != mark.penalty:
            now = replace(mark, penalty=fresh.penalty, rounds=min(mark.rounds, fresh.rounds))
            yield WoundMoved(character.id, mark, now, "overruled")


def _require_sound(track: Track) -> None:
    if not all(0 <= number <= MOST_BOXES for number in track.boxes):
        raise Refusal(f"A severity has from 0 to {MOST_BOXES} boxes.", code="invalid")
    if not (track.room("incapacitated") or track.room("near-death")):
        raise Refusal(
            "A track needs an Incapacitated or a Near Death box, or nothing could end a fight.",
            code="invalid",
        )
    if not all(-limits.LEVEL <= penalty <= 0 for penalty in track.penalties):
        raise Refusal(
            f"A wound's penalty is from -{limits.LEVEL} to 0.", "Write -1, not 1.", code="invalid"
        )

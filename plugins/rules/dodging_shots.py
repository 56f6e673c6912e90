"""Shots are harder to dodge than blows, unless there is cover."""

from fudgelog.core import Strike, hookimpl
from fudgelog.events import Modifier

_BY_COVER = {
    None: [Modifier("dodging a shot", -2)],
    "partial": [Modifier("dodging a shot in partial cover", -1)],
    "total": [],
}


@hookimpl
def opposition_modifiers(strike: Strike) -> list[Modifier]:
    dodge = strike.target.action
    return _BY_COVER[dodge.cover] if dodge and strike.is_shot and strike.target.is_dodging else []

"""What is said of an entry beside its story."""

from fudgelog.events import Entry, Rolled
from fudgelog.projections import MAIN_BRANCH

from .vantage import Vantage


def remarks(vantage: Vantage, entry: Entry) -> list[str]:
    elsewhere = entry.branch not in (vantage.tip.branch, MAIN_BRANCH)
    said = {
        "secret": vantage.is_secret(entry),
        f"first written as #{entry.origin}": entry.is_copy,
        "with newer dice": any(roll.dice.entry != entry.origin for roll in entry.of(Rolled)),
        f"on branch {entry.branch}": elsewhere,
        "not in the story now": entry.parent and not vantage.in_story(entry.seq),
    }
    return [remark for remark, holds in said.items() if holds]

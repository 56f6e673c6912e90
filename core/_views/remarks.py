"""What is said of an entry beside its story."""

from fudgelog.events import Entry, KeptSecret, Rolled
from fudgelog.projections import MAIN_BRANCH, listed

from .._engine.secrecy import addressees
from .vantage import Vantage


def remarks(vantage: Vantage, entry: Entry) -> list[str]:
    in_story = vantage.in_story(entry.seq)
    elsewhere = not in_story and entry.branch not in (vantage.tip.branch, MAIN_BRANCH)
    rolls = entry.of(Rolled)
    thrown_at = {roll.dice.entry for roll in rolls if not roll.dice.typed}
    said = {
        _secrecy(vantage, entry): True,
        f"first written as #{entry.origin}": entry.is_copy,
        "with newer dice": any(roll.dice.entry != entry.origin for roll in rolls),
        "seeded dice": any(
            vantage.log.stamp(seq).seeded for seq in thrown_at if 0 < seq <= entry.seq
        ),
        _whose(entry.seat or ""): entry.seat,
        f"on branch {entry.branch}": elsewhere,
        "not in the story now": entry.parent and not in_story,
    }
    return [remark for remark, holds in said.items() if remark and holds]


def _secrecy(vantage: Vantage, entry: Entry) -> str:
    if not vantage.is_secret(entry):
        partly = entry.of(KeptSecret) and entry.origin not in vantage.facts.revealed
        return "partly secret" if partly else ""
    if entry.origin in vantage.facts.hidden:
        return "hidden"
    told = addressees(entry)
    return f"secret, for {listed(map(vantage.name, told))}" if told else "secret"


def _whose(seat: str) -> str:
    role, _, name = seat.partition(" ")
    if name:
        return f"from the seat of {name}"
    return "from the Narrator's seat" if role == "narrator" else f"from a {role}'s seat"

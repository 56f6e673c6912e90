"""The arithmetic that an entry shows by itself, for one that can't be decided again."""

from collections.abc import Iterable

from fudgelog import events as e
from fudgelog.events import Entry, Modifier
from fudgelog.projections import signed

from .findings import Differs, require


def check_sums(entry: Entry) -> None:
    rolls = entry.of(e.Rolled)
    for roll in rolls:
        base = (roll.trait.level if roll.trait else 0) + roll.dice.total
        _adds_up("A performance", base, roll.modifiers, roll.performance)
        if needed := roll.difficulty:
            _adds_up("A difficulty", needed.base, needed.modifiers, needed.total)
        success = needed and roll.performance >= needed.total
        require(roll.success == success, "A success or failure does not follow from its roll.")
    for contest in entry.of(e.ContestDecided):
        if len(sides := [roll for roll in rolls if roll.purpose == "contest"]) == 2:
            _check_contest(contest, *sides)
    for attack in entry.of(e.AttackResolved):
        _check_attack(attack, [roll for roll in rolls if roll.purpose == "combat"])


def _adds_up(what: str, base: int, modifiers: Iterable[Modifier], total: int) -> None:
    if (right := base + sum(modifier.amount for modifier in modifiers)) != total:
        raise Differs(f"{what} is {signed(total)}, and its parts add up to {signed(right)}.")


def _check_contest(contest: e.ContestDecided, first: e.Rolled, second: e.Rolled) -> None:
    gap = abs(first.performance - second.performance)
    higher = max(first, second, key=lambda roll: roll.performance)
    won = (higher.who, gap) if gap and higher.success is not False else (None, 0)
    require(
        (contest.winner, contest.degree, contest.standoff) == (*won, not gap),
        "The contest's winner or degree does not follow from its rolls.",
    )


def _check_attack(attack: e.AttackResolved, rolls: list[e.Rolled]) -> None:
    minimum, opposition = attack.minimum, attack.opposition
    _adds_up("An attack's minimum", minimum.base, minimum.modifiers, minimum.total)
    _adds_up("An attack's opposition", opposition.base, opposition.modifiers, opposition.total)
    _adds_up("An attack's degree", attack.performance - opposition.total, (), attack.degree)
    own = [roll.performance for roll in rolls if roll.who == attack.who]
    require(attack.performance in own, "An attack's performance is not the one that was rolled.")
    opposing = [roll.performance for roll in rolls if roll.who == attack.target]
    require(
        opposition.base in (*opposing, minimum.total),
        "An attack's opposition is neither its target's roll nor its minimum.",
    )
    lands = attack.degree > 0 and attack.performance >= minimum.total
    require(
        lands == (attack.result not in ("miss", "tie", "below-minimum")),
        "An attack's result does not follow from its degree and its minimum.",
    )

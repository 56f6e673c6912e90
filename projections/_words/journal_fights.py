"""The journal's lines for a fight."""

from collections.abc import Iterator

from msgspec.structs import replace

from fudgelog import events as e
from fudgelog.events import Entry

from .journal_sheets import blow_of, wound_words
from .line import Line
from .values import (
    Lexicon,
    action_words,
    counted,
    declaration_words,
    listed,
    modifier_words,
    score_words,
    signed,
)


def tell_fight(event: e.Event, entry: Entry, name: Lexicon, detail: bool) -> Iterator[Line]:
    match event:
        case e.FightStarted():
            fighters = listed(map(name, event.fighters))
            yield Line(f"Fight {event.number} begins: {fighters}", "heading")
        case e.FighterJoined():
            yield Line(f"{name(event.who)} joins the fight")
        case e.FighterLeft():
            yield Line(f"{name(event.who)} leaves the fight")
        case e.FightEnded():
            rounds = counted(event.rounds, "round")
            yield Line(f"Fight {event.number} ends after {rounds}", "heading")
        case e.Declared() if entry.of(e.RoundBegan):
            doing = declaration_words(event.declaration, name)
            yield Line(f"From now on {name(event.who)} {doing}", "aside")
        case e.Declared():
            declaration = replace(event.declaration, range=event.declaration.range or event.range)
            yield Line(f"{name(event.who)} {declaration_words(declaration, name)}")
        case e.Undeclared():
            yield Line(f"{name(event.who)} has nothing declared: {event.reason}", "aside")
        case e.SurpriseAttempted(surprised=True):
            yield Line(f"{name(event.who)} surprises {name(event.victim)}", "harm")
        case e.SurpriseAttempted():
            yield Line(f"{name(event.who)} fails to surprise {name(event.victim)}")
        case e.FighterOccupied():
            yield Line(f"{name(event.who)} is {event.reason} for the next round", "aside")
        case e.RoundBegan():
            yield Line(f"Round {event.number}", "heading")
            for action in event.actions:
                if detail or _is_news(action):
                    yield Line(action_words(action, name), "aside")
            idlers = [name(action.who) for action in event.actions if _does_nothing(action)]
            if idlers and not detail:
                yield Line(f"{listed(idlers)} {'do' if idlers[1:] else 'does'} nothing", "aside")
            if event.actions and not entry.of(e.AttackResolved):
                yield Line("Nobody attacks")
        case e.TurnBegan():
            yield Line(f"{listed(map(name, event.who))}'s turn", "aside")
        case e.AttackResolved():
            yield from _tell_attack(event, entry, name, detail)
        case e.AimTaken(held=True):
            yield Line(f"{name(event.who)} has {name(event.target)} lined up for the next round")
        case e.AimTaken():
            yield Line(f"{name(event.who)}'s aim is spoiled")


def _does_nothing(action: e.Action) -> bool:
    return action.declaration.kind == "idle" if action.declaration else not action.unresisting


def _is_news(action: e.Action) -> bool:
    """Whether the table would miss this: it was assumed, or it overrode a declaration."""
    overridden = action.unresisting not in (None, "helpless") and action.declaration is None
    return action.assumed or overridden


def _tell_attack(
    attack: e.AttackResolved, entry: Entry, name: Lexicon, detail: bool
) -> Iterator[Line]:
    who, target = name(attack.who), name(attack.target)
    if attack.opposition.modifiers and not detail:
        yield Line(
            f"Against {who}, {target} counts as {score_words(attack.opposition, name.ladder)}",
            "aside",
        )
    if attack.result == "hit":
        yield Line(_hit_words(attack, entry, who, target), "harm")
    elif detail or not _goes_without_saying(attack, entry):
        needs = f"{attack.range} range needs {score_words(attack.minimum, name.ladder)}"
        words = {
            "miss": f"{who} misses {target}",
            "tie": f"{who} ties with {target}: no effect",
            "below-minimum": f"{who} misses {target}: {needs}",
            "critical-missed": f"{who} goes for {target}'s {attack.spot} and misses entirely",
            "disarmed": f"{who} disarms {target} by {attack.degree}",
            "disarm-failed": f"{who} fails to disarm {target}, winning by only {attack.degree}",
            "manoeuvre": f"{who}'s {attack.manoeuvre} on {target} works, by {attack.degree}",
        }
        failed = attack.manoeuvre and attack.result in ("miss", "tie")
        told = f"{who}'s {attack.manoeuvre} on {target} fails" if failed else words[attack.result]
        yield Line(told + ("" if attack.result == "below-minimum" else _range_words(attack)))
    if detail:
        yield Line(
            f"performance {signed(attack.performance)} against {signed(attack.opposition.total)}, "
            f"{score_words(attack.opposition, name.ladder)}: degree {attack.degree}; "
            f"minimum at {attack.range} range {score_words(attack.minimum, name.ladder)}",
            "aside",
        )
    elif attack.hit and attack.minimum.modifiers:
        yield Line(f"the minimum was {score_words(attack.minimum, name.ladder)}", "aside")


def _goes_without_saying(attack: e.AttackResolved, entry: Entry) -> bool:
    """A miss needs no line beside the target's own hit, nor a tie beside the same tie."""
    attacks = [] if entry.of(e.TurnBegan) else entry.of(e.AttackResolved)
    for reply in attacks:
        if (reply.who, reply.target) == (attack.target, attack.who):
            if attack.shot and (attack.range != reply.range or not reply.shot):
                return False
            tied = attack.result == reply.result == "tie" and not attack.manoeuvre
            second = attacks.index(reply) < attacks.index(attack)
            return (attack.result == "miss" and reply.hit) or (tied and second)
    return False


def _hit_words(attack: e.AttackResolved, entry: Entry, who: str, target: str) -> str:
    spot = f" in the {attack.spot}" if attack.spot else ""
    damage, wound = attack.damage, blow_of(attack, entry)
    words = f"{who} hits {target}{spot} by {attack.degree}"
    words += f" for damage {damage.total}" if damage else ""
    if modifiers := damage.modifiers if damage else attack.shifts:
        words += f" ({modifier_words(modifiers)})"
    # Damage that marks no box may be hit points, which the plugin's own line tells.
    if wound or not damage or damage.total < 1:
        words += f": {wound_words(wound) if wound else 'no wound'}"
    return words + _range_words(attack)


def _range_words(attack: e.AttackResolved) -> str:
    return f", at {attack.range} range" if attack.shot else ""

"""Carrying out a command, with real dice if they are wanted, and printing what it did."""

import sys
from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from fudgelog.core import Command, Outcome, PluginFault, Refusal, Throw
from fudgelog.core.commands import Add, Equip
from fudgelog.events import KeptSecret, RoundBegan, Wounded, WoundMoved
from fudgelog.projections import Character, listed, trait_words

from ._session import Session
from ._sheets import track_table
from ._terminal import paint, story_text


def perform(session: Session, command: Command, *, ask: bool | None = False) -> Outcome:
    outcome = execute(session, command, ask=ask)
    session.result(outcome.as_json, lambda: outcome_text(session, outcome), outcome.entry.branch)
    session.warn(*outcome.warnings)
    return outcome


def execute(session: Session, command: Command, *, ask: bool | None = False) -> Outcome:
    """With `ask` unset, the house rule of that name says whose dice to ask for."""
    campaign = session.campaign
    if session.why and not command.why:
        command = replace(command, why=session.why)
    in_person = session.at_prompt and not session.in_script and sys.stdin.isatty()
    if in_person and isinstance(command, Add | Equip):
        command = _with_kind_confirmed(session, command)
    if ask:
        session.not_in_script("--ask")
        asker = _DiceAsker(session, lambda character: True)
    elif ask is None and not session.in_script and (session.at_prompt or sys.stdin.isatty()):
        view = campaign.view()
        if not any(map(view.asks_for, [None, *view.state().characters.values()])):
            return campaign.execute(command)
        asker = _DiceAsker(session, view.asks_for)
    else:
        return campaign.execute(command)
    return campaign.commit(campaign.preview(command, ask=asker))


def _with_kind_confirmed(session: Session, command: Add | Equip) -> Add | Equip:
    """Ask about a Pistol before it becomes a melee weapon."""
    for warning in session.campaign.preview(command).outcome.warnings:
        details = getattr(warning, "details", {})
        if getattr(warning, "code", "") == "kind-assumed":
            question = f"Is {details['item']} of the kind {details['kind']}? [Y/n, or another kind]"
            answer = session.ask(question).lower()
            kinds = dict.fromkeys(("", "y", "yes"), details["kind"]) | {"n": "melee", "no": "melee"}
            return replace(command, kind=kinds.get(answer, answer))
    return command


def outcome_text(session: Session, outcome: Outcome) -> list[str]:
    text = list(_whole_text(session, outcome))
    if session.fits(text) or not outcome.entry.of(RoundBegan):
        return text
    from ._rounds import short_round

    view = session.campaign.view()
    forms = [list(short_round(outcome, view, terse=terse)) for terse in (False, True)]
    return next(filter(session.fits, forms), min(text, *forms, key=len))


def _whole_text(session: Session, outcome: Outcome) -> Iterator[str]:
    yield from story_text(outcome.lines)
    if outcome.entry.secret or outcome.entry.of(KeptSecret):
        told = outcome.entry.command.get("secret_to", ()) if outcome.entry.secret else ()
        whom = f" from all but {listed(map(session.campaign.view().name, told))}" if told else ""
        how = f"Secret{whom}" if outcome.entry.secret else "Partly secret"
        yield paint(f"{how} until `reveal {outcome.seq}`.", "aside")
    marked = [event.who for event in outcome.events if isinstance(event, Wounded | WoundMoved)]
    if marked:
        yield from track_table(session.campaign.view().overview(marked).characters, "  ")


def _occasion(throw: Throw) -> str:
    """What the throw is for, where someone may have several in one command."""
    if throw.purpose == "critical":
        return "second test"
    if throw.purpose == "combat" and throw.turn:
        return "attack" if throw.who in throw.turn else "defense"
    is_a_rules = throw.trait is None and throw.purpose != "dice"
    return throw.purpose if is_a_rules or throw.purpose == "initiative" else ""


class _DiceAsker:
    def __init__(self, session: Session, wanted: Callable[[Character | None], bool]) -> None:
        self._session, self._wanted, self._explained = session, wanted, ""
        self._ladder = session.campaign.view().ladder

    def __call__(self, throw: Throw) -> str | None:
        character = throw.character
        if not self._wanted(character):
            return None
        if self._explained != throw.source.name:
            self._session.tell(f"Type {throw.source.hint}. Enter rolls.", "aside")
            self._explained = throw.source.name
        subject = f"{throw.count} dice"
        if character:
            thrown = trait_words(throw.trait, self._ladder) if throw.trait else subject
            subject = f"{character.name}, {thrown}"
        occasion = _occasion(throw)
        while text := self._session.ask(f"{subject}, {occasion}:" if occasion else f"{subject}:"):
            try:
                throw.source.parse(text, throw.count, Random())
            except PluginFault:
                raise
            except Refusal as refusal:
                self._session.tell(str(refusal), "warning")
            else:
                return text
        return None

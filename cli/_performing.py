"""Carrying out a command, with real dice if they are wanted, and printing what it did."""

import sys
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from fudgelog.core import Command, Outcome, PluginFault, Refusal, Throw
from fudgelog.events import Wounded, WoundMoved
from fudgelog.projections._wording import trait_words

from ._session import Session
from ._sheets import track_table
from ._terminal import paint, story_text


def perform(session: Session, command: Command, *, ask: bool | None = False) -> Outcome:
    outcome = execute(session, command, ask=ask)
    session.result(outcome.as_json, lambda: outcome_text(session, outcome))
    session.warn(*outcome.warnings)
    return outcome


def execute(session: Session, command: Command, *, ask: bool | None = False) -> Outcome:
    """With `ask` unset, the house rule of that name says whose dice to ask for."""
    campaign = session.campaign
    if session.why and not command.why:
        command = replace(command, why=session.why)
    whose = "all" if ask else "nobody"
    if ask:
        session.not_in_script("--ask")
    elif ask is None and not session.in_script and (session.at_prompt or sys.stdin.isatty()):
        whose = next(value for rule, value in campaign.view().house_rules() if rule.key == "ask")
    if whose == "nobody":
        return campaign.execute(command)
    return campaign.commit(campaign.preview(command, ask=_DiceAsker(session, whose)))


def outcome_text(session: Session, outcome: Outcome) -> Iterator[str]:
    yield from session.on_branch(outcome.entry.branch)
    yield from story_text(outcome.lines)
    if outcome.entry.secret:
        yield paint(f"Secret until `reveal {outcome.seq}`.", "aside")
    marked = [event.who for event in outcome.events if isinstance(event, Wounded | WoundMoved)]
    if marked:
        yield from track_table(session.campaign.view().overview(marked).characters, "  ")


class _DiceAsker:
    def __init__(self, session: Session, whose: str) -> None:
        self._session, self._whose, self._explained = session, whose, False

    def __call__(self, throw: Throw) -> str | None:
        character = throw.character
        if self._whose == "party" and (character is None or character.npc):
            return None
        if not self._explained:
            self._session.tell(f"Type {throw.source.hint}. Enter rolls.", "aside")
            self._explained = True
        subject = f"{throw.count} dice"
        if character and throw.trait:
            subject = f"{character.name}, {trait_words(throw.trait)}"
        second_test = ", second test" if throw.purpose == "critical" else ""
        while text := self._session.ask(f"{subject}{second_test}:"):
            try:
                throw.source.parse(text, throw.count, Random())
            except PluginFault:
                raise
            except Refusal as refusal:
                self._session.tell(str(refusal), "warning")
            else:
                return text
        return None

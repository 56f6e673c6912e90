"""Writing a command once: whole or not at all, and only on the log that its sender expected."""

from typing import Any

from msgspec.structs import replace

from fudgelog.events.internal import tag_of

from ._base import limits
from ._base.errors import Conflict, Refusal
from ._engine.draft import Draft
from ._engine.engine import Engine
from ._engine.names import lexicon
from ._engine.outcome import Outcome, Preview, draft_of, outcome_of
from ._table.command import Command
from ._table.dice import Ask
from ._views.vantage import Vantage


class Writer:
    """What stands behind the `Campaign` methods of the same names. It takes checked commands."""

    def __init__(self, engine: Engine, logger: Any) -> None:
        self._engine, self._logger = engine, logger

    def execute(self, command: Command, expect_seq: int | None, key: str | None) -> Outcome:
        engine = self._engine
        with engine.transaction():
            tip = engine.catch_up()
            if key is not None and (entry := engine.already_written(command, checked_key(key))):
                return replace(self._outcome(engine.as_written(entry)), repeated=True)
            if expect_seq is not None and expect_seq != tip.seq:
                raise _moved_on(expect_seq, tip.seq)
            draft = engine.plan(command, None, in_place=True)
            outcome = self._outcome(draft)
            self._write(draft, key)
        return self._logged(outcome)

    def preview(self, command: Command, ask: Ask | None) -> Preview:
        self._engine.catch_up()
        draft = self._engine.plan(command, ask, in_place=False)
        return Preview(self._outcome(draft), draft)

    def commit(self, preview: Preview, key: str | None) -> Outcome:
        engine, draft = self._engine, draft_of(preview)
        with engine.transaction():
            if key is not None and (seq := engine.log.seq_of_key(checked_key(key))):
                if engine.log.entry(seq) == preview.outcome.entry:
                    return replace(preview.outcome, repeated=True)
                raise Conflict(f"The key '{key}' was used for #{seq}.", "Use a new one.")
            if (tip := engine.catch_up()) != draft.base:
                raise _moved_on(draft.base.seq, tip.seq)
            self._write(replace(draft, game=draft.game and draft.game.copy()), key)
        return self._logged(preview.outcome)

    def _write(self, draft: Draft, key: str | None) -> None:
        self._engine.write(draft, key)
        if (game := draft.game) and game.plugin_states and not game.lag:
            # The engine has just saved its snapshots, and the players' states keep step.
            Vantage(self._engine, False, None).save_plugin_states()

    def _outcome(self, draft: Draft) -> Outcome:
        log = self._engine.log
        state = draft.game.state if draft.game else self._engine.state()
        return outcome_of(draft, lexicon(log, state), log.entry)

    def _logged(self, outcome: Outcome) -> Outcome:
        if self._logger and not self._engine.author.on_trial:
            bound = self._logger.bind(command=outcome.entry.command["type"], seq=outcome.seq)
            bound.info("entry written", branch=outcome.entry.branch, events=len(outcome.events))
            for event in outcome.events:
                bound.debug("event", type=tag_of(type(event)))
        return outcome


def checked_key(key: str) -> str:
    if not (isinstance(key, str) and 0 < len(key) <= 2 * limits.NAME and key.isprintable()):
        raise Refusal(
            f"An idempotency key is 1 to {2 * limits.NAME} printable characters.", code="invalid"
        )
    return key


def _moved_on(expected: int, found: int) -> Conflict:
    return Conflict(
        f"The log was expected to end at #{expected}, but it ends at #{found}.",
        "Nothing was written. Look at what has happened, and try again.",
    )

"""A seat at the table: the Narrator's, a player's or a spectator's."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import Any, get_args

from fudgelog.events import CharacterAdded, Rolled, to_json
from fudgelog.events.internal import ID_PATTERN

from .. import commands as c
from .._base.errors import Conflict, FudgeError, Refusal
from .._base.progress import Progress
from .._campaign import Campaign, engine_of
from .._engine.draft import Author
from .._engine.outcome import Outcome
from .._rules.cast import clean_name, find_character
from .._table.command import Command, Question
from .._table.fields import Field
from .._table.resolve import checked, resolved
from .._views.branch_names import Pin
from .._views.questions import answer
from .._views.view import View, vantage_of
from .._writer import checked_key
from . import screen
from .permissions import Forbidden, Permissions, Role
from .staleness import require_timely


class Seat:
    """A way into a campaign for someone who must not have all of it.

    A player acts for their `characters`, given by name or id. One who has none may add one while
    the sheets are open. `name` tells people apart in the log. A player or spectator stays on
    `branch`, by default the campaign's at the time.
    """

    def __init__(
        self,
        campaign: Campaign,
        role: Role,
        characters: str | Iterable[str] = (),
        *,
        name: str | None = None,
        branch: str | None = None,
    ) -> None:
        named = [characters] if isinstance(characters, str) else list(characters)
        if role not in get_args(Role):
            raise Refusal(
                f"There is no seat '{role}'.", "Use narrator, player or spectator.", code="invalid"
            )
        if named and role != "player":
            raise Refusal("Only a player's seat has characters.", code="invalid")
        self._campaign, self._name = campaign, name and clean_name(name)
        self.role = role
        self._pin = None if role == "narrator" else Pin(engine_of(campaign), branch)
        self.characters: tuple[str, ...] = ()
        self.characters = tuple(
            who if ID_PATTERN.fullmatch(who) else find_character(self.view().state(), who).id
            for who in named
        )
        self._key_scope = (role, self._name or self.characters[:1])

    @property
    def branch(self) -> str:
        """The branch that it is shown."""
        return self._pin.branch() if self._pin else engine_of(self._campaign).catch_up().branch

    def view(self, *, progress: Progress | None = None) -> View:
        """The campaign as this seat may see it."""
        if self.role == "narrator":
            return self._campaign.view(progress=progress)
        return self._campaign.view(
            players=True, progress=progress, characters=self.characters, branch=self.branch
        )

    def commands(self) -> dict[str, tuple[Field, ...]]:
        """The commands that it may give now, by their `type`, with the fields that it may set."""
        permissions, in_play = self._permissions(self.view()), self._campaign.commands()
        allowed = {name: permissions.fields(kind) for name, kind in in_play.items()}
        return {name: fields for name, fields in allowed.items() if fields is not None}

    def read_command(self, data: str | bytes | Mapping[str, Any]) -> Command:
        """The command in a JSON object, as `Campaign.read_command` reads it."""
        if self.role == "spectator":
            raise self._permissions(self.view()).refusal(Command)
        return self._campaign.read_command(data)

    def execute(
        self, command: Command, *, key: str | None = None, seen: int | None = None
    ) -> Outcome:
        """Carry out a command if the seat may, or raise `Forbidden`.

        `key` is an idempotency key, which no other seat shares. `seen` is the `seq` that the
        sender was looking at: if the command would now mean something else, it is a `Conflict`.
        """
        command = checked(command)
        if isinstance(command, Question):
            return self._answer(command)
        if key is not None:
            key = sha256(to_json((self._key_scope, checked_key(key))).encode()).hexdigest()
        with self._campaign.transaction():
            if key and (seq := engine_of(self._campaign).log.seq_of_key(key)):
                outcome = self._again(command, key, seq)
            else:
                outcome = self._first_time(command, key, seen)
        if self.role == "player" and not self.characters:
            self.characters = tuple(added.who for added in outcome.entry.of(CharacterAdded))
        return outcome

    def preview(self, command: Command) -> Outcome:
        """What a command would do. A player may ask only what a Fudge Point would change."""
        command = checked(command)
        if self.role == "narrator":
            self._permissions(self.view()).require(command)
            return self._campaign.preview(command).outcome
        if not isinstance(command, c.Boost | c.Shrug):
            raise Forbidden("Only the use of a Fudge Point can be previewed.")
        try:
            # The players' filter reads the log, so the entries are written and taken back.
            with self._campaign.transaction():
                before = self._campaign.seq
                outcome = self._first_time(command, None, None, trial=True)
                rolls = (r for one in self._campaign.view().entries(before) for r in one.of(Rolled))
                thrown = any(roll.dice.entry > before for roll in rolls)
                raise _TakeBack(screen.without_new_dice(outcome) if thrown else outcome)
        except _TakeBack as trial:
            return trial.outcome

    def _answer(self, question: Question) -> Outcome:
        view = self.view()
        permissions = self._permissions(view)
        permissions.require(question)
        if self.role != "narrator":
            permissions.require_own(resolved(question, view.state()))
        return answer(vantage_of(view), question)

    def _first_time(
        self, command: Command, key: str | None, seen: int | None, *, trial: bool = False
    ) -> Outcome:
        view = self.view()
        permissions = self._permissions(view)
        permissions.require(command)
        if self.role == "narrator":
            require_timely(command, view, seen)
            return self._write(command, key, view)
        if engine_of(self._campaign).tip.branch != view.branch:
            raise Conflict("The Narrator is away from this story.", "Wait until they are back.")
        require_timely(command, view, seen)
        command = resolved(command, view.state())
        permissions.require_own(command)
        warnings = screen.rehearse(command, view)
        command = screen.by_open_sheets(command, view.state(), view)
        try:
            outcome = self._write(command, key, view, trial)
        except FudgeError as error:
            raise screen.without_reason(error, command) from error
        return screen.as_seen(outcome, self.view(), warnings)

    def _again(self, command: Command, key: str, seq: int) -> Outcome:
        """A retry gets the first answer, although the round has ended or the sheets have closed."""
        view = self.view()
        try:
            if self.role == "narrator":
                return self._write(command, key, view)
            then = view.state(view.entry(seq).prior)
            command = screen.by_open_sheets(resolved(command, then), then, view)
            return screen.as_seen(self._write(command, key, view), view)
        except Refusal as error:
            words = f"That key was used for another command, #{seq}."
            raise Conflict(words, "Use a new one.") from error

    def _permissions(self, view: View) -> Permissions:
        return Permissions(self.role, self.characters, view)

    def _write(self, command: Command, key: str | None, view: View, trial: bool = False) -> Outcome:
        name = self._name or ", ".join(map(view.name, self.characters))
        author = Author(
            f"{self.role} {name}".strip(), lambda seq: bool(view.entry(seq).of(Rolled)), trial
        )
        with engine_of(self._campaign).acting_for(author):
            return self._campaign.execute(command, key=key)


class _TakeBack(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome

"""Given, when, then: test a rule with scripted dice, on a campaign in memory."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

from fudgelog.events import Event, PluginEvent, PluginRecorded
from fudgelog.events.internal import tag_of
from fudgelog.projections import Character

from ._base.errors import Refusal
from ._campaign import Campaign, engine_of
from ._engine.outcome import Outcome
from ._plugins.projectors import revived
from ._rules.cast import find_character
from ._table.command import Command, Question
from ._table.dice import Throw
from ._views.overview import Standing
from .commands import EnablePlugin, SetRules

__all__ = ["Scenario"]

_E = TypeVar("_E", bound=Event)
_S = TypeVar("_S")
Script = Mapping[str, str | Sequence[str]]


class Scenario:
    """A campaign in which no die is ever rolled: a throw that is not scripted fails the test.

    `enable` names installed plugins to play with. `plugins` gives plugin objects by name, which
    need not be installed.
    """

    def __init__(
        self,
        *enable: str,
        plugins: Mapping[str, object] | None = None,
        rules: Mapping[str, str] | None = None,
    ) -> None:
        self.campaign = Campaign.create(None, plugins=plugins, seed=0)
        self._outcome: Outcome | None = None
        self.given(*map(EnablePlugin, [*enable, *(plugins or ())]))
        if rules:
            self.given(SetRules(dict(rules)))

    def command(self, name: str, /, **fields: Any) -> Command:
        """A command by its name. A manoeuvre's has no class to import."""
        return self.campaign.read_command({"type": name, **fields})

    def given(self, *commands: Command) -> Self:
        """Set the scene."""
        for command in commands:
            self.when(command)
        return self

    def when(self, command: Command, dice: Script | None = None) -> Outcome:
        """Play a command. `dice` gives each character's throw, or throws, as they are typed.

        The name "" stands for bare dice.
        """
        if isinstance(command, Question):
            return self.campaign.execute(command)
        script = {
            name and self.character(name).id: [texts] if isinstance(texts, str) else list(texts)
            for name, texts in (dice or {}).items()
        }

        def scripted(throw: Throw) -> str:
            if not script.get(throw.who or ""):
                who = throw.character.name if throw.character else "nobody"
                raise Refusal(
                    f"No dice are scripted for the {throw.purpose} roll of {who}.", code="invalid"
                )
            return script[throw.who or ""].pop(0)

        preview = self.campaign.preview(command, ask=scripted)
        if unused := [text for texts in script.values() for text in texts]:
            raise AssertionError(f"no roll needed the scripted dice {unused}")
        self._outcome = self.campaign.commit(preview)
        return self._outcome

    def then(self, kind: type[_E], **fields: Any) -> _E:
        """Assert that the latest command caused such an event. A name may stand for an id."""
        if found := self._matching(kind, fields):
            return found[0]
        raise AssertionError(f"no {kind.__name__} with {fields} among:\n{self._listing()}")

    def then_no(self, kind: type[Event], **fields: Any) -> None:
        """Assert that the latest command caused no such event."""
        if self._matching(kind, fields):
            raise AssertionError(f"a {kind.__name__} with {fields} among:\n{self._listing()}")

    def refuses(self, command: Command, because: str, dice: Script | None = None) -> Refusal:
        """Assert that a command is refused, with these words in the reason."""
        try:
            outcome = self.when(command, dice)
        except Refusal as refusal:
            if because.casefold() not in str(refusal).casefold():
                raise AssertionError(f"refused for another reason: {refusal}") from refusal
            return refusal
        raise AssertionError(f"not refused:\n{outcome.text}")

    def character(self, name: str) -> Character:
        return find_character(self.campaign.view().state(), name, or_retired=True)

    def sheet(self, name: str) -> Standing:
        """The character as `fudge show` has them, with their penalty and the plugins' lines."""
        return self.campaign.view().overview([name]).characters[0]

    def projection(self, kind: type[_S]) -> _S:
        """The state of the plugin projection that has this type."""
        engine = engine_of(self.campaign)
        engine.catch_up()
        return engine.game().table().projection(kind)

    def _matching(self, kind: type[_E], fields: Mapping[str, Any]) -> list[_E]:
        if unknown := [name for name in fields if not hasattr(kind, name)]:
            raise AssertionError(f"{kind.__name__} has no field {unknown[0]}")
        name = self.campaign.view().name

        def equal(found: object, wanted: object) -> bool:
            return found == wanted or (isinstance(found, str) and name(found) == wanted)

        return [
            event
            for event in (self._as(kind, stored) for stored in self._events())
            if isinstance(event, kind)
            and all(equal(getattr(event, field), wanted) for field, wanted in fields.items())
        ]

    def _as(self, kind: type[Event], event: Event) -> Event:
        """Two plugins may each have an event of one name, so the owner must match too."""
        if isinstance(event, PluginRecorded) and issubclass(kind, PluginEvent):
            owner = engine_of(self.campaign).rulebook().event_owners.get(kind)
            if (event.owner, event.name) == (owner, tag_of(kind)):
                return revived(event, kind)
        return event

    def _events(self) -> tuple[Event, ...]:
        return self._outcome.events if self._outcome else ()

    def _listing(self) -> str:
        return "\n".join(f"  {event!r}" for event in self._events())

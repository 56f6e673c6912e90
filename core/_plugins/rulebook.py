"""The rules that one campaign plays by: core's, and those of the plugins that it has enabled."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, cast

import msgspec

from fudgelog.events import AttackResolved, Event, Rolled, RuleChanged
from fudgelog.events.internal import tag_of
from fudgelog.projections import State, listed

from .._base.errors import PluginFault, Refusal, did_you_mean
from .._table.command import Command
from .._table.dice import DiceSource
from .._table.resolve import checked, invalid
from .._table.table import Table
from .catalogue import Catalogue
from .guards import blame, guarded_items
from .installed import Installed
from .plugin_table import PluginTable
from .vetting import vetted


class Rulebook(Catalogue):
    """The way to a plugin's rules. Each event that comes back has been vetted."""

    def __init__(self, installed: Mapping[str, Installed], switches: Mapping[str, bool]) -> None:
        plugins = [
            plugin
            for plugin in installed.values()
            if plugin.is_on(switches) and plugin.role not in ("importers", "exporters")
        ]
        super().__init__(plugins)
        for name, on in switches.items():
            if on and name not in installed:
                self.faults[name] = PluginFault(
                    f"This campaign plays with the plugin {name}, which is not installed.",
                    "Install it, or disable it and play on.",
                    code="plugin-missing",
                    plugin=name,
                )
        self.versions = {one.name: one.version() for one in plugins if not one.bundled}
        dice = self.house_rules["dice"]
        self.house_rules["dice"] = msgspec.structs.replace(dice, choices=tuple(self.dice_sources))
        self.defaults = {key: rule.default for key, rule in self.house_rules.items()}

    def require_sound(self) -> "Rulebook":
        """Play by only some of a campaign's rules would write a wrong history."""
        for name in sorted(self.faults):
            raise self.faults[name].with_traceback(None)
        return self

    def rules_in(self, state: State) -> dict[str, str]:
        """Every house rule's value: as the story has set it, or else its default."""
        return self.defaults | state.rules

    def dice_source(self, name: str) -> DiceSource:
        """Disabling a plugin must let play go on, so the default stands in for its dice."""
        if source := self.dice_sources.get(name) or self.dice_sources.get(self.defaults["dice"]):
            return source
        others = listed(self.dice_sources, "or")
        raise Refusal(
            f"No enabled plugin offers the dice '{name}'.",
            f"Enable it, or set the house rule dice to {others}."
            if others
            else "Enable one that does.",
            code="invalid",
        )

    def change_rule(self, key: str, value: str) -> RuleChanged:
        rule = self.house_rules.get(key) or self.house_rules.get(key.strip().lower())
        if rule is None:
            hint = (
                did_you_mean(key[:80], self.house_rules) or f"There are {listed(self.house_rules)}."
            )
            raise Refusal(f"There is no house rule '{key[:80]}'.", hint, code="not-found")
        with blame(self.owners.get(("house rule", rule.key), "core"), f"checking {rule.key}"):
            return RuleChanged(rule.key, msgspec.convert(rule.accept(value), str))

    def read_command(self, fields: Mapping[str, Any]) -> Command:
        """The command that a JSON object describes."""
        name = fields.get("type")
        if not isinstance(name, str) or name not in self.commands:
            hint = did_you_mean(str(name)[:80], self.commands)
            raise Refusal(
                f"No command of the type {name!r:.80} is in play.", hint, code="no-such-command"
            )
        try:
            return checked(msgspec.convert(fields, self.commands[name]))
        except msgspec.ValidationError as error:
            raise invalid(self.commands[name], error) from error

    def decide(self, command: Command, table: Table) -> Iterable[Event]:
        name = tag_of(type(command))
        if self.commands.get(name) is not type(command):
            raise Refusal(
                f"The command {name} is not in play.",
                "Enable the plugin that has it.",
                code="no-such-command",
            )
        # The command that declares a manoeuvre is core's own code.
        if (plugin := self.owners.get(("command", name))) and name not in self.manoeuvres:
            decide = partial(command.decide, cast(Table, PluginTable(plugin, table)))
            return self._vetted(plugin, f"its command {name}", decide, table)
        return command.decide(table)

    def manoeuvre_effect(self, attack: AttackResolved, table: Table) -> Iterable[Event]:
        name = attack.manoeuvre or ""
        plugin = self.owners["command", name]
        effect = partial(
            self.manoeuvres[name].effect, attack, cast(Table, PluginTable(plugin, table))
        )
        return self._vetted(plugin, f"its manoeuvre {name}", effect, table)

    def reactions(self, event: Event, table: Table) -> Iterator[tuple[str, Iterator[Event]]]:
        for plugin, react in self.ask("reactions", event=event, table=table):
            yield plugin, self._vetted(plugin, "reactions", react, table)

    def _vetted(
        self, plugin: str, doing: str, make: Callable[[], Iterable[Any]], table: Table
    ) -> Iterator[Event]:
        for event in guarded_items(plugin, doing, make):
            # `Table.roll` has recorded its roll already, but yielding it is a natural thing to do.
            if isinstance(event, Rolled) and any(
                event is seen for seen in table.clerk.events[::-1]
            ):
                continue
            if event is None or event is not table.clerk.ruled:
                with blame(plugin, f"{doing}, with an invalid event", may_refuse=False):
                    event = vetted(event, table.state, self.event_owners)
            yield event

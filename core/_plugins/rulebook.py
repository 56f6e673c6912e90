"""The rules that one campaign plays by: core's, and those of the plugins that it has enabled."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import msgspec

from fudgelog.events import AttackResolved, Event, PluginEvent, Rolled, RuleChanged
from fudgelog.events._codec import tag_of
from fudgelog.projections._wording import listed

from .._command import Command
from .._dice import DiceSource
from .._errors import FudgeError, PluginFault, Refusal, did_you_mean
from .._fields import fields_of
from .._log.snapshots import Projector
from .._resolve import checked, invalid
from .._rules.house_rules import CORE_RULES, HouseRule
from .._table import Table
from ..commands import _CORE_COMMANDS
from ..commands._declarations import manoeuvre_command
from .guards import GuardedDice, blame, fault, guarded_items
from .installed import Installed
from .manager import Manager
from .offers import ItemKind, Manoeuvre, Projection
from .projectors import projector_for
from .vetting import vetted

_CORE_KINDS = (
    ItemKind("melee", "melee"),
    ItemKind("missile", "ranged"),
    ItemKind("shield", "shield"),
)


class Rulebook(Manager):
    """What the plugins in play offer, by name. `owners` says whose each offer is."""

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
                    f"Install it, or play on without it: `fudge plugins disable {name}`.",
                )
        self.versions = {one.name: one.version() for one in plugins if not one.bundled}
        self.commands: dict[str, type[Command]] = dict(_CORE_COMMANDS)
        self.house_rules: dict[str, HouseRule] = {rule.key: rule for rule in CORE_RULES}
        self.item_kinds: dict[str, ItemKind] = {kind.name: kind for kind in _CORE_KINDS}
        self.dice_sources: dict[str, DiceSource] = {}
        self.manoeuvres: dict[str, Manoeuvre] = {}
        self.event_owners: dict[type[PluginEvent], str] = {}
        self.projectors: dict[str, Projector[Any]] = {}
        self.projections: dict[str, Projection[Any]] = {}
        self.owners: dict[tuple[str, str], str] = {}
        self._gather(installed)
        dice = self.house_rules["dice"]
        self.house_rules["dice"] = msgspec.structs.replace(dice, choices=tuple(self.dice_sources))
        self.defaults = {key: rule.default for key, rule in self.house_rules.items()}

    def _gather(self, installed: Mapping[str, Installed]) -> None:
        def house_rule(plugin: str, rule: HouseRule) -> None:
            msgspec.convert((rule.default, rule.help, rule.choices), tuple[str, str, list[str]])
            self._claim(plugin, "house rule", self.house_rules, rule.key, rule)

        def dice_source(plugin: str, source: DiceSource) -> None:
            self._claim(plugin, "dice", self.dice_sources, source.name, GuardedDice(plugin, source))

        def item_kind(plugin: str, kind: ItemKind) -> None:
            checked_kind = msgspec.convert(msgspec.to_builtins(kind), ItemKind)
            self._claim(plugin, "item kind", self.item_kinds, kind.name, checked_kind)

        def command(plugin: str, kind: type[Command]) -> None:
            fields_of(kind)
            self._claim(plugin, "command", self.commands, tag_of(kind), kind)

        def manoeuvre(plugin: str, offer: Manoeuvre) -> None:
            command(plugin, manoeuvre_command(offer))
            self.manoeuvres[offer.name] = offer

        def event_type(plugin: str, kind: type[PluginEvent]) -> None:
            self.event_owners[kind] = plugin

        def projection(plugin: str, offer: Projection[Any]) -> None:
            made = projector_for(plugin, installed[plugin].version(), offer, self.event_owners)
            self.projectors[made.name], self.projections[made.name] = made, offer

        takers: dict[str, Callable[[str, Any], None]] = {
            "house_rules": house_rule,
            "dice_sources": dice_source,
            "item_kinds": item_kind,
            "commands": command,
            "manoeuvres": manoeuvre,
            "event_types": event_type,
            "projections": projection,
        }
        for hook, take in takers.items():
            for plugin, offer in self.offers(hook):
                try:
                    with blame(plugin, hook):
                        take(plugin, offer)
                except FudgeError as error:
                    self.drop(plugin, error)

    def _claim(self, plugin: str, what: str, taken: dict[str, Any], name: str, offer: Any) -> None:
        if not re.fullmatch(r"\w[\w-]*", name):
            raise fault(plugin, "loading", f"'{name}' can't name a {what}; use letters and dashes")
        if name in taken:
            holder = self.owners.get((what, name), "fudgelog itself")
            raise fault(plugin, "loading", f"the {what} {name} already belongs to {holder}")
        taken[name] = offer
        self.owners[what, name] = plugin

    def require_sound(self) -> "Rulebook":
        """Play by only some of a campaign's rules would write a wrong history."""
        for name in sorted(self.faults):
            raise PluginFault(self.faults[name].message, self.faults[name].hint)
        return self

    def dice_source(self, name: str) -> DiceSource:
        if name not in self.dice_sources:
            raise Refusal(
                f"No enabled plugin offers the dice '{name}'.",
                f"Enable it, or set `rule dice=` to {listed(self.dice_sources, 'or')}.",
            )
        return self.dice_sources[name]

    def change_rule(self, key: str, value: str) -> RuleChanged:
        rule = self.house_rules.get(key) or self.house_rules.get(key.strip().lower())
        if rule is None:
            hint = (
                did_you_mean(key[:80], self.house_rules) or f"There are {listed(self.house_rules)}."
            )
            raise Refusal(f"There is no house rule '{key[:80]}'.", hint)
        with blame(self.owners.get(("house rule", rule.key), "core"), f"checking {rule.key}"):
            return RuleChanged(rule.key, msgspec.convert(rule.accept(value), str))

    def read_command(self, fields: Mapping[str, Any]) -> Command:
        """The command that a JSON object describes."""
        name = fields.get("type")
        if not isinstance(name, str) or name not in self.commands:
            hint = did_you_mean(str(name)[:80], self.commands)
            raise Refusal(f"No command of the type {name!r:.80} is in play.", hint)
        try:
            return checked(msgspec.convert(fields, self.commands[name]))
        except msgspec.ValidationError as error:
            raise invalid(self.commands[name], error) from error

    def decide(self, command: Command, table: Table) -> Iterable[Event]:
        name = tag_of(type(command))
        if self.commands.get(name) is not type(command):
            raise Refusal(f"The command {name} is not in play.", "Enable the plugin that has it.")
        if plugin := self.owners.get(("command", name)):
            return self._vetted(
                plugin, f"its command {name}", partial(command.decide, table), table
            )
        return command.decide(table)

    def manoeuvre_effect(self, attack: AttackResolved, table: Table) -> Iterable[Event]:
        name = attack.manoeuvre or ""
        effect = partial(self.manoeuvres[name].effect, attack, table)
        return self._vetted(self.owners["command", name], f"its manoeuvre {name}", effect, table)

    def reactions(self, event: Event, table: Table) -> Iterator[tuple[str, Event]]:
        for plugin, events in self.ask("reactions", event=event, table=table):
            for reaction in self._vetted(plugin, "reactions", partial(iter, events), table):
                yield plugin, reaction

    def _vetted(
        self, plugin: str, doing: str, make: Callable[[], Iterable[Any]], table: Table
    ) -> Iterator[Event]:
        for event in guarded_items(plugin, doing, make):
            # `Table.roll` has recorded its roll already, but yielding it is a natural thing to do.
            if isinstance(event, Rolled) and any(event is seen for seen in table._events):
                continue
            with blame(plugin, f"{doing}, with an invalid event"):
                sound = vetted(event, table.state, self.event_owners)
            yield sound

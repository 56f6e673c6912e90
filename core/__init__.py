"""The engine: `Campaign` for programs, and the hooks and their types for plugins.

The commands are in `fudgelog.core.commands`, and a test helper in `fudgelog.core.testing`.
"""

from ._campaign import Campaign, verify_file
from ._command import Command, DiceByName, Fighters, Group, TypedDice, Who, about
from ._dice import Ask, DiceSource, Throw
from ._errors import Conflict, DamagedLog, FudgeError, PluginFault, Refusal
from ._log.archive import export_schema
from ._log.audit import Progress
from ._outcome import Outcome, Preview
from ._plugins.hookspecs import hookimpl
from ._plugins.offers import Exporter, Importer, ItemKind, Manoeuvre, Projection, Reading, Sheet
from ._rules.house_rules import HouseRule
from ._rules.levels import parse_level
from ._rules.round import Fighter, Round, Strike
from ._table import Table
from ._views.overview import Overview, Standing
from ._views.view import View

__all__ = [
    "Ask",
    "Campaign",
    "Command",
    "Conflict",
    "DamagedLog",
    "DiceByName",
    "DiceSource",
    "Exporter",
    "Fighter",
    "Fighters",
    "FudgeError",
    "Group",
    "HouseRule",
    "Importer",
    "ItemKind",
    "Manoeuvre",
    "Outcome",
    "Overview",
    "PluginFault",
    "Preview",
    "Progress",
    "Projection",
    "Reading",
    "Refusal",
    "Round",
    "Sheet",
    "Standing",
    "Strike",
    "Table",
    "Throw",
    "TypedDice",
    "View",
    "Who",
    "about",
    "export_schema",
    "hookimpl",
    "parse_level",
    "verify_file",
]

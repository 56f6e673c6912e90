"""The commands of Basic Fudge, for `Campaign.execute`."""

from ._cast import Add, Edit, Retire
from ._declarations import Aim, Attack, Defend, Dodge, Idle, Pickup, Undeclare
from ._equipment import Equip, Unequip
from ._fights import EndFight, JoinFight, LeaveFight, PlayRound, StartFight, Surprise
from ._history import Amend, Boost, Branch, DisablePlugin, EnablePlugin, Redo, Reveal, Switch, Undo
from ._imports import Import
from ._rolls import Contest, Mod, Roll, RollDice
from ._story import Award, Episode, Note, SetRules, Shrug, SpendOnStory
from ._wounds import Heal, Rest, Treat, Unwound, Wound

__all__ = [
    "Add",
    "Aim",
    "Amend",
    "Attack",
    "Award",
    "Boost",
    "Branch",
    "Contest",
    "Defend",
    "DisablePlugin",
    "Dodge",
    "Edit",
    "EnablePlugin",
    "EndFight",
    "Episode",
    "Equip",
    "Heal",
    "Idle",
    "Import",
    "JoinFight",
    "LeaveFight",
    "Mod",
    "Note",
    "Pickup",
    "PlayRound",
    "Redo",
    "Rest",
    "Retire",
    "Reveal",
    "Roll",
    "RollDice",
    "SetRules",
    "Shrug",
    "SpendOnStory",
    "StartFight",
    "Surprise",
    "Switch",
    "Treat",
    "Undeclare",
    "Undo",
    "Unequip",
    "Unwound",
    "Wound",
]

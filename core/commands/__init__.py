"""The commands of Basic Fudge, for `Campaign.execute`."""

from ._bare_dice import RollDice
from ._calls import Call
from ._cast import Add, Retire
from ._declarations import Aim, Attack, Defend, Dodge, Idle, Pickup, Undeclare
from ._equipment import Equip, Unequip
from ._fights import EndFight, JoinFight, LeaveFight, PlayRound, StartFight, Surprise
from ._hands import Draw, Stow
from ._history import (
    Amend,
    Boost,
    Branch,
    DisablePlugin,
    EnablePlugin,
    Hide,
    Redo,
    Reveal,
    Switch,
    Undo,
)
from ._imports import Import
from ._modifiers import Mod
from ._rolls import Contest, Roll
from ._sheets import Edit, Raise
from ._story import Award, Episode, Note, SetRules, Shrug, SpendOnStory
from ._things import Give, Use
from ._wounds import Heal, Rest, Treat, Unwound, Wound

__all__ = [
    "Add",
    "Aim",
    "Amend",
    "Attack",
    "Award",
    "Boost",
    "Branch",
    "Call",
    "Contest",
    "Defend",
    "DisablePlugin",
    "Dodge",
    "Draw",
    "Edit",
    "EnablePlugin",
    "EndFight",
    "Episode",
    "Equip",
    "Give",
    "Heal",
    "Hide",
    "Idle",
    "Import",
    "JoinFight",
    "LeaveFight",
    "Mod",
    "Note",
    "Pickup",
    "PlayRound",
    "Raise",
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
    "Stow",
    "Surprise",
    "Switch",
    "Treat",
    "Undeclare",
    "Undo",
    "Unequip",
    "Unwound",
    "Use",
    "Wound",
]

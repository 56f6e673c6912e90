"""`fudge fight`: start, join, leave or end one."""

from fudgelog.core import commands as c

from .._command import FudgeGroup
from .._derive import derive

fight = FudgeGroup(
    "fight", help="Start, join, leave or end a fight.", example='start party "Thug*"'
)


for _name, _kind in (
    ("start", c.StartFight),
    ("join", c.JoinFight),
    ("leave", c.LeaveFight),
    ("end", c.EndFight),
):
    fight.add_command(derive(_kind, _name))

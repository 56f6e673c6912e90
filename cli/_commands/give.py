"""`fudge give`: loot, money and supplies."""

from fudgelog.core import commands as c

from .._counting import counting

give = counting(c.Give, "give")

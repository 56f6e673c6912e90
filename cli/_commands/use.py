"""`fudge use`: using something up."""

from fudgelog.core import commands as c

from .._counting import counting

use = counting(c.Use, "use")

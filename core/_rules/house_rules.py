"""House rules: the settings of a campaign."""

from collections.abc import Callable

from msgspec import Struct

from fudgelog.events.internal import LADDER, ladder_text
from fudgelog.projections import listed

from .._base import limits
from .._base.errors import Refusal
from .cast import clean_name
from .levels import checked_ladder


class HouseRule(Struct, frozen=True):
    """A setting for `fudge rule KEY=VALUE`. Values are text.

    Give either `choices`, or a `check` that returns the value to store or raises `Refusal`.
    """

    key: str
    default: str
    help: str
    choices: tuple[str, ...] = ()
    check: Callable[[str], str] | None = None

    def accept(self, value: str) -> str:
        if not self.choices:
            return self.check(value) if self.check else value
        for choice in self.choices:
            if choice.casefold() == value.strip().casefold():
                return choice
        raise Refusal(
            f"{self.key} can't be '{value[:80]}'.",
            f"Use {listed(self.choices, 'or')}.",
            code="invalid",
        )


def _points(value: str) -> str:
    digits = value.strip()
    if not digits.isdecimal() or len(digits) > 9 or int(digits) > limits.POINTS:
        raise Refusal(
            f"starting-points must be a whole number from 0 to {limits.POINTS:,}.", code="invalid"
        )
    return str(int(digits))


def _names(value: str) -> str:
    return ",".join(clean_name(name, "attribute") for name in value.split(",") if name.strip())


_ATTRIBUTES = (
    "Coordination,Luck,Strength,Fitness,Health,Agility,"
    "Intelligence,Reasoning,Perception,Willpower,Charisma"
)

CORE_RULES = (
    HouseRule("dice", "4dF", "The dice source."),
    HouseRule("ask", "nobody", "Whose real dice are asked for.", ("nobody", "party", "all")),
    HouseRule("wound-table", "chart", "Which table turns degrees to wounds.", ("chart", "track")),
    HouseRule("damage", "degree", "How a hit wounds. Plugins offer other ways."),
    HouseRule("turn-order", "simultaneous", "Who attacks when. Plugins offer other ways."),
    HouseRule("penalties", "worst", "How wound penalties combine.", ("worst", "sum")),
    HouseRule("defense-floor", "off", "Nobody opposes with less than the minimum.", ("off", "on")),
    HouseRule(
        "mobbed-shooters",
        "penalised",
        "Whether being outnumbered spoils a shot.",
        ("penalised", "exempt"),
    ),
    HouseRule("fudge-points", "on", "Whether Fudge Points are in play.", ("on", "off")),
    HouseRule("starting-points", "1", "A new player character's Fudge Points.", check=_points),
    HouseRule("sheets", "closed", "Whether players may write their own.", ("closed", "open")),
    HouseRule("ladder", ladder_text(LADDER), "The word for each level.", check=checked_ladder),
    HouseRule("attributes", _ATTRIBUTES, "Traits that are Fair when unlisted.", check=_names),
)

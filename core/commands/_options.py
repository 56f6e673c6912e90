"""Fields that several commands share."""

from typing import Annotated

from fudgelog.events import TraitKind

from .._table.command import Amount, about

Level = int | str

Mod = Annotated[Amount, about("A bonus or penalty to the performance.", metavar="N")]
DifficultyMod = Annotated[Amount, about("Raise or lower the difficulty.", metavar="N")]
As = Annotated[
    TraitKind | None, about("What an unlisted trait is; also insists on its spelling.", flag="--as")
]
NoWoundPenalty = Annotated[bool, about("Waive the wound penalty.")]
Secret = Annotated[bool, about("Keep it from the players until `reveal`.")]
TraitName = Annotated[str, about("A skill or attribute.", metavar="TRAIT")]
Versus = Annotated[
    Level | None,
    about("The difficulty: a level, or incidental, limited, major or utmost.", metavar="LEVEL"),
]

"""Ordinary six-sided dice as Fudge dice: 1-2 is minus, 3-4 blank and 5-6 plus."""

import re
from random import Random

from fudgelog.core import DiceSource, Refusal, hookimpl
from fudgelog.events import Dice


class SixSided(DiceSource):
    name = "4d6"
    hint = "the pips such as 1356, or a signed total such as +1"

    def roll(self, count: int, rng: Random) -> Dice:
        return _read([rng.randint(1, 6) for _ in range(count)])

    def parse(self, text: str, count: int, rng: Random) -> Dice:
        pips = re.sub(r"[\s,]", "", text)
        if re.fullmatch("[1-6]+", pips):
            # A bare 3 may be a lone die or a total, so a total must have its sign.
            if len(pips) == count:
                return _read([int(pip) for pip in pips])
        elif total := self.parse_total(text, count):
            return total
        raise Refusal(f"'{text[:40]}' is not {count} six-sided dice.", f"Type {self.hint}.")


def _read(pips: list[int]) -> Dice:
    faces = tuple((pip - 1) // 2 - 1 for pip in pips)
    return Dice(sum(faces), faces, f"pips {' '.join(map(str, pips))}")


@hookimpl
def dice_sources() -> list[DiceSource]:
    return [SixSided()]

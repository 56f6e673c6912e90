"""Deciding a command with every possible throw, or with random ones."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod
from random import Random

from fudgelog.events import Dice, Event

from .._engine.decide import decide
from .._engine.game import Game
from .._table.command import Command
from .._table.dice import DiceSource, Throw

BUDGET = 14_000
"""Throws that an exact answer may take, about a second's worth.

Counting work and not time gives the same answer on every machine.
"""


class TooMany(Exception):
    """An exact answer would take too long."""


class Enumerator:
    def __init__(self, origin: int, budget: float = BUDGET) -> None:
        self._origin, self._budget = origin, budget
        self._distribution = cache(_distribution)

    def outcomes(
        self, game: Game, command: Command
    ) -> Iterator[tuple[Fraction, list[Event], Game]]:
        """Each way that the command can go, with its chance and the game that it leaves."""
        scripts: list[list[int]] = [[]]
        while scripts:
            yield self._follow(game.copy(), command, scripts.pop(), scripts)

    def _follow(
        self, game: Game, command: Command, script: list[int], others: list[list[int]]
    ) -> tuple[Fraction, list[Event], Game]:
        """Play a script of totals. Past its end, take the first total and queue the rest."""
        chances: list[Fraction] = []
        first_try, ways = not script, 1

        def cup(throw: Throw) -> Dice:
            nonlocal ways
            totals = self._distribution(throw.source, throw.count)
            if len(chances) == len(script):
                first, *rest = totals
                others.extend([*script, total] for total in rest)
                script.append(first)
            total = script[len(chances)]
            chances.append(totals[total])
            ways *= len(totals)
            return Dice(total, count=throw.count, source=throw.source.name)

        events, _ = decide(game, command, cup, self._origin)
        self._budget -= max(len(chances), 1)
        if self._budget < (len(chances) * (ways - 1) if first_try else 0):
            raise TooMany
        chance = Fraction(prod(c.numerator for c in chances), prod(c.denominator for c in chances))
        return chance, events, game


def _distribution(source: DiceSource, count: int) -> dict[int, Fraction]:
    return dict(source.distribution(count))


def play_at_random(game: Game, command: Command, origin: int, rng: Random) -> list[Event]:
    return decide(game, command, lambda throw: throw.source.roll(throw.count, rng), origin)[0]

"""A chance or a mean: exact, or estimated with an interval."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from statistics import fmean, stdev

from msgspec import Struct

_Z95 = 1.96


class Figure(Struct, frozen=True):
    """Either `exact` is set, or `interval` is the 95% interval of a simulation."""

    value: float
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None


def exactly(value: Fraction | int) -> Figure:
    return Figure(float(value), Fraction(value))


def share(hits: int, trials: int) -> Figure:
    """Wilson's interval, which stays honest for an outcome that never or always came up."""
    z2 = _Z95**2
    middle = (hits + z2 / 2) / (trials + z2)
    half = _Z95 * sqrt(hits * (trials - hits) / trials + z2 / 4) / (trials + z2)
    return Figure(hits / trials, None, (round(max(0.0, middle - half), 6), round(middle + half, 6)))


def mean(samples: Sequence[int]) -> Figure:
    middle, half = fmean(samples), _Z95 * stdev(samples) / sqrt(len(samples))
    return Figure(middle, None, (round(middle - half, 6), round(middle + half, 6)))

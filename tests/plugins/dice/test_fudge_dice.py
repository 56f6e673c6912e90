from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from fudgelog.core import Refusal
from fudgelog.plugins.dice.fudge_dice import FudgeDice


@pytest.mark.parametrize(
    ("typed", "total", "faces"),
    [
        ("++0-", 1, (1, 1, 0, -1)),
        (" + + 0 - ", 1, (1, 1, 0, -1)),
        ("−−0+", -1, (-1, -1, 0, 1)),
        ("0000", 0, (0, 0, 0, 0)),
        ("+1", 1, ()),
        ("4", 4, ()),
        ("0", 0, ()),
        ("−3", -3, ()),
    ],
)
def test_a_throw_is_four_faces_or_a_total(typed, total, faces):
    dice = FudgeDice().parse(typed, 4, Random(0))
    assert (dice.total, dice.faces) == (total, faces)


@pytest.mark.parametrize("typed", ["", "++0", "000", "+++++", "+5", "-5", "1.5", "WLT", "++0x"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="throw of"):
        FudgeDice().parse(typed, 4, Random(0))


def test_every_one_of_the_81_throws_can_be_rolled():
    rng = Random(0)
    throws = [FudgeDice().roll(4, rng) for _ in range(1000)]
    assert {dice.faces for dice in throws} == set(product((-1, 0, 1), repeat=4))
    assert all(dice.total == sum(dice.faces) for dice in throws)


def test_the_distribution_is_that_of_counting_every_throw():
    ways = Counter(map(sum, product((-1, 0, 1), repeat=4)))
    assert FudgeDice().distribution(4) == {total: Fraction(n, 81) for total, n in ways.items()}


@pytest.mark.parametrize(("option", "typed"), [("--dice --0+", True), ("", False)])
def test_the_log_tells_typed_dice_from_rolled_ones(fudge, option, typed):
    assert fudge.json(f"roll 4dF {option}")["events"][0]["dice"]["typed"] is typed

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from fudgelog_six_sided import SixSided

from fudgelog.core.commands import Add, Amend, Roll
from fudgelog.core.testing import Scenario
from fudgelog.events import Rolled

CLIMB = Roll("Ada", "Climbing")


@pytest.fixture
def scenario():
    return Scenario("six-sided", rules={"dice": "4d6"}).given(
        Add("Ada", skills={"Climbing": "Fair"})
    )


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("1234", (-1, -1, 0, 0), -2),
        ("5 6 5 3", (1, 1, 1, 0), 3),
        ("6,1,4,2", (1, -1, 0, -1), -1),
        ("+2", (), 2),
        ("0", (), 0),
    ],
)
def test_typed_pips_are_read_as_faces(scenario, typed, faces, total):
    scenario.when(CLIMB, dice={"Ada": typed})
    assert scenario.then(Rolled, performance=total).dice.faces == faces


@pytest.mark.parametrize("typed", ["3", "123", "12345", "1237", "0123", "++0-", ""])
def test_anything_else_is_refused(scenario, typed):
    scenario.refuses(CLIMB, "six-sided dice", dice={"Ada": typed})


def test_the_engine_rolls_pips_and_keeps_them_in_the_log(scenario):
    [roll] = scenario.campaign.execute(CLIMB).entry.of(Rolled)
    again = SixSided().parse(roll.dice.detail.removeprefix("pips"), 4, Random())
    assert (roll.dice.source, roll.dice.faces) == ("4d6", again.faces)


def test_an_amendment_takes_pips(scenario):
    wrong = scenario.when(CLIMB, dice={"Ada": "1111"})
    assert "pips 6 6 6 6" in scenario.when(Amend(wrong.seq, dice={"": "6666"})).text


def test_the_odds_are_those_of_every_throw_counted(scenario):
    throws = ["".join(pips) for pips in product("123456", repeat=4)]
    totals = Counter(SixSided().parse(throw, 4, Random()).total for throw in throws)
    expected = {total: Fraction(ways, len(throws)) for total, ways in totals.items()}
    assert scenario.campaign.odds().roll(CLIMB).performances == expected

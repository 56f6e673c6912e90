from itertools import product

import pytest
from support.skirmish import cast

from fudgelog.core import commands as c
from fudgelog.events import Rolled

THROWS = ("rock", "paper", "scissors")
WINS = {("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")}


def playing(games=3):
    return cast({"dice": "rps", "rps-games": str(games)}, Ann="")


def thrown(typed, games=3):
    game = playing(games)
    game.when(c.Roll("Ann", "Sword"), {"Ann": typed})
    return game.then(Rolled).dice


def result(own, other):
    return ((own, other) in WINS) - ((other, own) in WINS)


def games_in(detail):
    return [tuple(game.split("/")) for game in detail.split(",")]


@pytest.mark.parametrize(("own", "other"), list(product(THROWS, repeat=2)))
def test_a_win_is_plus_one_and_a_loss_minus_one(own, other):
    assert thrown(f"{own}/{other}", games=1).total == result(own, other)


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("L", (-1,)),
        ("w t", (1, 0)),
        ("WLT", (1, -1, 0)),
        ("W,W,W,L", (1, 1, 1, -1)),
        ("rock/scissors,paper/paper,rock/paper", (1, 0, -1)),
        ("R / s, P/p", (1, 0)),
    ],
)
def test_one_to_four_games_can_be_typed(typed, faces):
    dice = thrown(typed, games=len(faces))
    assert (dice.faces, dice.total, dice.source) == (faces, sum(faces), "rps")


def test_both_sides_throws_are_recorded_in_full():
    assert thrown("r/s p/p r/p").detail == "rock/scissors,paper/paper,rock/paper"


def test_a_total_will_do():
    assert thrown("-3").total == -3


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("WL", "not 3 games"),
        ("++0-", "not 3 games"),
        ("+4", "can't total"),
        ("rock/lizard,r/p,r/p", "'lizard' is not rock"),
        ("rock/,r/p,r/p", "is not rock"),
    ],
)
def test_anything_else_is_refused(typed, reason):
    playing().refuses(c.Roll("Ann", "Sword", dice=typed), reason)


@pytest.mark.parametrize("games", ["0", "5"])
def test_there_are_one_to_four_games(games):
    playing().refuses(c.SetRules({"rps-games": games}), "1, 2, 3 or 4")


@pytest.mark.parametrize("games", [1, 2, 3, 4])
def test_with_nothing_typed_the_computer_plays_both_sides(games):
    [roll] = playing(games).campaign.execute(c.Roll("Ann", "Sword")).entry.of(Rolled)
    assert roll.dice.faces == tuple(result(*game) for game in games_in(roll.dice.detail))
    assert (len(roll.dice.faces), roll.dice.typed) == (games, False)


def test_at_the_prompt_the_computer_answers_the_players_throws(fudge):
    fudge.script("rule dice=rps\nadd Ann")
    outcome = fudge.json("roll Ann Luck --ask", stdin="spock\nr paper s\n")
    detail = outcome["events"][0]["dice"]["detail"]
    assert tuple(own for own, _ in games_in(detail)) == THROWS
    assert outcome["performance"] == sum(result(*game) for game in games_in(detail))
    assert detail in fudge(f"log {outcome['seq']}").out


def test_the_computers_throws_vary_and_a_boost_keeps_them():
    game = playing(4)
    rolls = [game.when(c.Roll("Ann", "Sword"), {"Ann": "rrrr"}) for _ in range(5)]
    played = {pair for roll in rolls for pair in games_in(roll.entry.of(Rolled)[0].dice.detail)}
    assert played == {("rock", other) for other in THROWS}
    assert rolls[-1].entry.of(Rolled)[0].dice.detail in game.when(c.Boost("Ann")).text


def test_disabling_it_removes_only_this_way_to_throw():
    game = cast(Ann="").given(c.DisablePlugin("rock-paper-scissors"))
    game.refuses(c.SetRules({"dice": "rps"}), "rps")
    assert game.when(c.Roll("Ann", "Sword", dice="++00")).summary["performance"] == 2

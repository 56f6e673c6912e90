import pytest
from support.skirmish import cast, declared, fight

from fudgelog.core import commands as c


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (c.Attack("Down", "Ann"), "Down is helpless"),
        (c.Defend("Down"), "helpless"),
        (c.Dodge("Down"), "helpless"),
        (c.Aim("Down", "Ann"), "helpless"),
        (c.Pickup("Down"), "helpless"),
        (c.Surprise("Down", "Ann"), "helpless"),
        (c.Attack("Ann", "Bo", range="long"), "at long range with Sword"),
        (c.Attack("Ann", "Bo", range="point-blank"), "at point-blank range"),
        (c.Attack("Bo", "Ann", range="close"), "bare hand"),
        (c.Attack("Ann", "Out"), "Out is not in the fight"),
        (c.Attack("Out", "Ann"), "Out is not in the fight"),
        (c.Aim("Ann", "Out"), "Out is not in the fight"),
        (c.Surprise("Ann", "Out"), "Out is not in the fight"),
        (c.Attack("Ann", ("Bo", "Ann")), "can't attack themselves"),
        (c.Aim("Ann", "Ann"), "can't aim at themselves"),
        (c.Surprise("Ann", "Ann"), "other than the attacker"),
        (c.Surprise("Ann", "Bo", mods={"Down": 1}), "does not roll here"),
        (c.Attack("Ann", ()), "needs a target"),
        (c.Attack("Ann", "Bo", disarm=True), "no weapon in hand"),
        (c.Attack("Ann", ("Bo", "Down"), disarm=True), "only one target"),
        (c.Attack("Ann", ("Bo", "Down"), critical="eye"), "only one target"),
        (c.Attack("Bo", "Ann", disarm=True, critical="hand"), "not both"),
        (c.Attack("Ann", "Bo", trait="Swrod"), "Did you mean Sword"),
        (c.Pickup("Ann"), "no weapon on the ground"),
        (c.StartFight("Out"), "already on"),
        (c.JoinFight("Ann"), "already in the fight"),
        (c.LeaveFight("Out"), "not in the fight"),
    ],
)
def test_it_is_refused_when_made_and_the_earlier_declaration_stands(command, reason):
    game = fight(Ann="Sword", Bo="", Down="")
    game.given(c.Add("Out"), c.Wound("Down", "incapacitated"), c.Defend("Ann"))
    game.refuses(command, reason)
    assert declared(game, "Ann") == ("defend",)


@pytest.mark.parametrize(
    "command",
    [c.Attack("Ann", "Bo"), c.Idle("party"), c.PlayRound(), c.JoinFight("Ann"), c.EndFight()],
)
def test_there_must_be_a_fight(command):
    cast(Ann="", Bo="").refuses(command, "There is no fight")


def test_one_illegal_member_refuses_a_whole_groups_declaration():
    game = fight(Ann="Bow", Bo="Sword", Cy="")
    game.refuses(c.Attack(("Ann", "Bo"), "Cy", range="long"), "Bo can't attack")
    assert declared(game, "Ann") is None

import pytest
from support.skirmish import blow, cast, declared, fight, modifiers, play, track, wounds

from fudgelog.core import commands as c
from fudgelog.events import Rolled


@pytest.mark.parametrize(
    "line",
    [
        "wound Ann scratch",
        "unwound Ann hurt",
        "mod Ann -1",
        "undeclare Ann",
        "roll Ann Strength --no-wound-penalty",
        "surprise Ann Bo --automatic",
    ],
)
def test_the_narrators_reason_is_logged(fudge, line):
    fudge.script("add Ann\nadd Bo\nwound Ann hurt\nfight start party\nattack Ann Bo")
    seq = fudge.json(f"{line} --why 'the roof fell in'")["seq"]
    assert "the roof fell in" in fudge(f"log {seq}").out


@pytest.mark.parametrize(
    ("to", "left", "dying"),
    [(None, [], False), ("hurt", ["hurt"], False), ("near-death", ["near-death"], True)],
)
def test_a_mark_can_be_erased_or_moved(to, left, dying):
    game = cast(Ann="").given(c.Wound("Ann", "very-hurt"))
    game.when(c.Unwound("Ann", "very-hurt", to))
    assert (track(game, "Ann"), game.sheet("Ann").dying) == (left, dying)


def test_only_a_marked_box_can_be_erased_and_only_a_free_one_filled():
    game = cast(Ann="").given(*wounds("Ann", "hurt", "very-hurt"))
    game.refuses(c.Unwound("Ann", "scratch"), "no Scratch box marked")
    game.refuses(c.Unwound("Ann", "very-hurt", "hurt"), "no free Hurt box")


def test_modifiers_add_up_on_every_roll_until_they_are_cleared():
    game = fight(Ann="").given(c.Mod("Ann", -2, why="dark"), c.Mod("Ann", 1), c.EndFight())
    game.when(c.Roll("Ann", "Luck", dice="0"))
    assert modifiers(game, "Ann") == {"dark": -2, "Narrator": 1}
    game.given(c.Mod("Ann", clear=True), c.Roll("Ann", "Luck", dice="0"))
    game.then(Rolled, performance=0)


def test_a_timed_modifier_runs_out_with_its_rounds():
    game = fight(Ann="", Bo="").given(c.Mod("Ann", -1, rounds=2), c.Attack("Ann", "Bo"))
    assert [play(game, Ann=0, Bo=-1)["Ann"] for _ in range(3)] == [-1, -1, 0]


def test_a_timed_modifier_ends_with_the_fight():
    game = fight(Ann="").given(c.Mod("Ann", -1, rounds=9), c.EndFight())
    assert game.sheet("Ann").conditions == ()


def test_a_modifier_against_shots_counts_only_against_them():
    game = fight(Ann="", Bo="Bow", Cy="").given(c.Mod("Ann", 2, against="shots"))
    game.given(c.Attack(("Bo", "Cy"), "Ann"))
    assert play(game, Ann=0, Bo=0, Cy=0)["Ann"] == 0
    assert [blow(game, name).opposition.total for name in ("Bo", "Cy")] == [2, 0]


def test_a_modifier_needs_a_size():
    cast(Ann="").refuses(c.Mod("Ann"), "size is missing")


def test_a_withdrawn_declaration_gives_way_to_the_obvious():
    game = fight(Ann="", Bo="").given(c.Idle("Ann"), c.Attack("Bo", "Ann"), c.Undeclare("Ann"))
    assert declared(game, "Ann") is None
    play(game, Ann=0, Bo=0)
    blow(game, "Ann", target="Bo")

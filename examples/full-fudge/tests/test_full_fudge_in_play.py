"""With every rule on, the engine's own features still give the right values."""

import csv
import json
import sqlite3
from contextlib import closing
from fractions import Fraction

import pytest
from fudgelog_full_fudge import FullFudge
from fudgelog_full_fudge.damage import Factors, Scale
from fudgelog_full_fudge.experience import Experience, Train
from fudgelog_full_fudge.postures import Posture

from fudgelog.core import Campaign, Forbidden, Seat
from fudgelog.core import commands as c
from fudgelog.core.testing import Scenario
from fudgelog.events import AttackResolved

# Initiative, and then: Ada attacks and rolls damage, and defends; the Ogre defends, and attacks.
DICE = {"Ada": ["+1", "0", "0", "0"], "Ogre": ["0", "+2", "+3"]}
WAYS = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))


@pytest.fixture
def ready():
    """Ada's offense is 5, and the Ogre's defense 2."""
    return Scenario("full-fudge").given(
        FullFudge(),
        c.Add("Ada", {"Sword": "Legendary"}, {"Strength": "Great"}, gifts=("Sturdy",)),
        c.Add("Ogre", {"Club": "Fair"}, npc=True, weapon="Club"),
        c.Equip("Ada", "Sword", shift=3),
        Scale("Ogre", 2),
        Experience(("Ada", "Ogre"), 7),
        c.StartFight(("Ada", "Ogre")),
        c.Attack("Ada", "Ogre"),
    )


@pytest.fixture
def fought(ready):
    """By 2 degrees for damage 5: Very Hurt."""
    ready.when(c.PlayRound(), DICE)
    return ready


def wounds(scenario):
    return [mark.box for mark in scenario.character("Ogre").marks]


def the_round(view):
    return next(entry for entry in view.story() if entry.of(AttackResolved))


def test_undo_takes_back_the_whole_round_and_then_the_training(fought):
    assert wounds(fought) == ["very-hurt"]
    assert wounds(fought.given(c.Undo())) == []
    assert fought.given(Train("Ada", "Luck")).sheet("Ada").extras == ("1 experience point",)
    sheet = fought.given(c.Undo()).sheet("Ada")
    assert (sheet.extras, sheet.attributes) == (("7 experience points",), {"Strength": 2})


def test_two_boosts_fell_the_ogre_before_its_turn(fought):
    fought.given(c.Undo(), c.Award("Ada"))
    fought.when(c.PlayRound(), DICE)
    assert wounds(fought.given(c.Boost("Ada"))) == ["very-hurt"]
    assert wounds(fought.given(c.Boost("Ada"))) == ["incapacitated"]
    [attack] = the_round(fought.campaign.view()).of(AttackResolved)
    assert (attack.damage.total, fought.character("Ada").points) == (7, 0)


def test_a_reroll_is_for_the_attack_and_keeps_the_damage_roll(fought):
    assert wounds(fought.given(c.Boost("Ada", use="reroll", dice="-1"))) == ["hurt"]


def test_an_amendment_changes_the_damage_roll_and_shows_what_follows(fought):
    outcome = fought.when(c.Amend(fought.campaign.seq, dice={"Ada": ("+1", "0", "-2")}))
    assert outcome.changes == ("Ogre, wounds: Very Hurt (-2) → Hurt (-1)",)


def test_an_amendment_shows_the_plugins_state(ready):
    seq = ready.when(Experience("Ada", 2)).seq
    again = {"type": "experience", "who": ["Ada"], "points": 5}
    assert ready.campaign.preview(c.Amend(seq, replace=again)).outcome.changes == (
        "Ada, full-fudge: 9 experience points → 12 experience points",
    )


def test_the_odds_of_a_round_are_exact(ready):
    chances = ready.given(c.Dodge("Ogre")).campaign.odds().round().wounds["Ogre"]
    # Legendary against Fair, plus 5, less 2, plus the damage roll.
    ways = sum(
        WAYS[ada] * WAYS[ogre] * WAYS[roll]
        for ada in WAYS
        for ogre in WAYS
        for roll in WAYS
        if (degree := 4 + ada - ogre) > 0 and degree + 3 + roll in (5, 6)
    )
    assert chances["very-hurt"].exact == Fraction(ways, 81**3)


def test_the_odds_of_a_fight_go_by_scale(ready):
    def ada_wins():
        return ready.campaign.odds(seed=1).fight(trials=50).sides[0].wins.value

    assert ada_wins() > 0.9
    ready.given(Scale("Ogre", 40))
    assert ada_wins() == 0


def test_the_audit_decides_it_all_again_even_once_the_plugin_is_off(fought):
    fought.given(Posture("Ada", "defensive"), c.Boost("Ada", use="reroll", dice="+1"))
    audit = fought.given(Train("Ada", "Luck"), c.DisablePlugin("full-fudge")).campaign.audit()
    assert (audit.differs, audit.unchecked) == ({}, {})
    assert audit.checked >= 12


def test_players_see_the_blow_and_nothing_of_the_ogres_sheet(fought):
    view = fought.given(Posture("Ogre", "offensive")).campaign.view(players=True)
    told = "\n".join(line.text for entry in view.entries() for line in view.tell(entry))
    assert "Ada hits Ogre by 2 for damage 5 (offense +5, defense -2): Very Hurt" in told
    assert not [word for word in ("Scale", "posture is", "Ogre gains") if word in told]
    assert [one.extras for one in view.overview().characters] == [("7 experience points",), ()]


def test_a_player_acts_and_asks_only_for_their_own_character(ready):
    seat = Seat(ready.campaign, "player", "Ada")
    assert seat.execute(Factors("Ada")).text.startswith("Offense +5")
    assert seat.execute(Posture("Ada", "offensive")).text == "Ada's posture is now offensive"
    for command in (Factors("Ogre"), Posture("Ogre", "defensive"), Experience("Ada", 9)):
        with pytest.raises(Forbidden):
            seat.execute(command)


def test_the_exports(fought, tmp_path):
    paths = {
        name: tmp_path / name for name in ["markdown", "html", "csv", "sqlite", "foundry", "jsonl"]
    }
    for name, path in paths.items():
        fought.campaign.export(name, path)

    for text in (paths[name].read_text("utf-8") for name in ("markdown", "html")):
        assert all(words in text for words in ("for damage 5", "Legendary", "7 experience points"))
    with (paths["csv"] / "rolls.csv").open(encoding="utf-8-sig") as rolls:
        purposes = [row["purpose"] for row in csv.DictReader(rolls)]
    assert purposes == ["initiative"] * 2 + ["combat"] * 2 + ["damage"] + ["combat"] * 2
    with closing(sqlite3.connect(paths["sqlite"])) as db:
        attacks = db.execute("SELECT degree, damage, severity FROM attacks").fetchall()
    assert attacks == [(2, 5, "very-hurt"), (-3, None, None)]
    actor = json.loads((paths["foundry"] / "Ada.json").read_text("utf-8"))
    assert actor["system"]["wounds"]["hurt"]["max"] == 2
    with Campaign.restore(paths["jsonl"], tmp_path / "again.fudge") as again:
        assert again.view().overview() == fought.campaign.view().overview()

"""Damage and turn order, replaced by a plugin."""

import re
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from msgspec import Struct
from support.plugin_kit import boom, fault_of, plugin
from support.random_game import play

from fudgelog.core import Campaign, Damage, Harm, Manoeuvre, Projection, Refusal, TurnOrder
from fudgelog.core import commands as c
from fudgelog.core._plugins import installed
from fudgelog.core.testing import Scenario
from fudgelog.events import (
    SEVERITIES,
    AttackResolved,
    Condition,
    ConditionImposed,
    FighterOccupied,
    Modifier,
    PluginEvent,
    PointSpent,
    Rolled,
    TurnBegan,
    WeaponDropped,
    Wounded,
)

IN_ORDER = TurnOrder("in-order", lambda round, table: [[who] for who in round.fighters])


def fight(*strategies, names=("Ada", "Bo"), **hooks):
    rules = {one.rule: one.name for one in strategies}
    scenario = Scenario(plugins={"mine": plugin(strategies=list(strategies), **hooks)}, rules=rules)
    scenario.given(*(c.Add(name, skills={"Brawling": "Fair"}) for name in names))
    return scenario.given(c.StartFight("party"), c.Attack(names[:-1], names[-1]))


def rolls(scenario, events):
    name = scenario.campaign.view().name
    return [(name(one.who), one.performance) for one in events if isinstance(one, Rolled)]


def last_round(scenario):
    return [one for one in scenario.campaign.view().story() if one.of(AttackResolved)][-1]


class Bled(PluginEvent, frozen=True):
    who: str
    points: int

    def describe(self):
        return f"{self.who} loses {self.points} hit points"


class Blood(Struct):
    lost: dict[str, int] = {}


def bleed(blood, event):
    blood.lost[event.who] = blood.lost.get(event.who, 0) + event.points
    return blood


def lose_hit_points(attack, table):
    yield Bled(attack.target, attack.damage.total)
    if table.projection(Blood).lost[attack.target] >= 5:
        yield from table.decide(c.Wound(attack.target, "incapacitated", by=attack.who))


HIT_POINTS = Damage("hit-points", lambda attack, strike, table: Harm(None), lose_hit_points)
BLOOD = {"event_types": [Bled], "projections": [Projection(Blood, {Bled: bleed})]}


class TestDamage:
    def test_it_knows_the_degree_with_other_plugins_modifiers_and_may_roll(self):
        def harm(attack, strike, table):
            assert (attack.degree, attack.severity) == (3, "scratch")
            return Harm(
                "near-death", [Modifier("luck", table.throw(attack.who, "harm").performance)]
            )

        scenario = fight(
            Damage("grim", harm),
            opposition_modifiers=lambda strike: [Modifier("mud", -1)],
        )
        scenario.given(c.Equip("Bo", "Mail", "armor"), c.Dodge("Bo"))
        outcome = scenario.when(c.PlayRound(), {"Ada": ["+2", "-1"], "Bo": "0"})
        assert "Ada hits Bo by 3 for damage 2 (luck -1): Near Death (dying)" in outcome.text
        assert "Ada: harm [-1] typed = -1" in outcome.text
        assert scenario.then(AttackResolved).damage.modifiers[0].source == "mine"

    def test_it_does_nothing_until_it_is_chosen_and_undo_takes_the_choice_back(self):
        scenario = fight(HIT_POINTS, **BLOOD).given(c.SetRules({"damage": "degree"}))
        scenario.when(c.PlayRound(), {"Ada": "+3", "Bo": "0"})
        scenario.then(Wounded, severity="hurt")
        scenario.given(c.Undo(), c.Undo()).when(c.PlayRound(), {"Ada": "+3", "Bo": "0"})
        scenario.then_no(Wounded)
        scenario.then(Bled, points=3)

    def test_a_plugins_wound_names_who_dealt_it(self):
        scenario = fight(HIT_POINTS, **BLOOD)
        text = scenario.when(c.PlayRound(), {"Ada": "+4", "Bo": "-1"}).text
        assert "Ada hits Bo by 5 for damage 5\n" in text
        assert "Bo is wounded by Ada: Incapacitated" in text
        ada = scenario.campaign.view().statistics().characters[0]
        assert ada.wounds_dealt == {"incapacitated": 1}

    def test_odds_are_exact_under_it(self):
        scenario = fight(Damage("lethal", lambda *_: Harm("near-death")))
        chances = scenario.campaign.odds().round().wounds["Bo"]
        ways = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
        hits = sum(ways[a] * ways[b] for a in ways for b in ways if a > b and a >= -2)
        assert chances["near-death"].exact == Fraction(hits, 81**2)


class TestTurns:
    def test_whoever_falls_first_does_not_strike_back(self):
        scenario = fight(IN_ORDER)
        outcome = scenario.when(c.PlayRound(), {"Ada": "+4", "Bo": "-1"})
        assert [type(one) for one in outcome.events].count(TurnBegan) == 1
        assert scenario.character("Bo").helpless

    def test_a_wound_hampers_the_reply_and_a_miss_is_told(self):
        scenario = fight(IN_ORDER)
        outcome = scenario.when(c.PlayRound(), {"Ada": ["+3", "0"], "Bo": ["0", "0"]})
        assert rolls(scenario, outcome.events) == [("Ada", 3), ("Bo", 0), ("Ada", 0), ("Bo", -1)]
        assert "Bo's turn" in outcome.text and "Bo misses Ada" in outcome.text

    def test_nobody_strikes_one_who_fell_earlier_in_the_round(self):
        scenario = fight(IN_ORDER, names=("Ada", "Cy", "Bo"))
        scenario.when(c.PlayRound(), {"Ada": "+4", "Bo": "0"})
        scenario.then_no(AttackResolved, who="Cy")

    def test_hit_points_run_out_within_the_round(self):
        scenario = fight(IN_ORDER, HIT_POINTS, **BLOOD)
        scenario.when(c.PlayRound(), {"Ada": "+4", "Bo": "-1"})
        scenario.then_no(AttackResolved, who="Bo")

    def test_a_stun_lasts_through_the_next_round_and_no_longer(self):
        scenario = fight(IN_ORDER).given(c.Attack("Ada", "Bo", stun=True), c.Dodge("Bo"))
        penalties = []
        for ada in ("+3", "-4", "-4"):
            scenario.when(c.PlayRound(), {"Ada": ada, "Bo": "0"})
            penalties.append(scenario.sheet("Bo").penalty)
        assert penalties == [-1, 0, 0]

    def test_timers_run_down_once_a_round_and_what_a_hit_causes_outlasts_it(self):
        def effect(attack, table):
            yield ConditionImposed(attack.target, Condition("dazed", -1, rounds=1))
            yield FighterOccupied(attack.target, "reeling")

        scenario = fight(IN_ORDER, Damage("dazing", lambda *_: Harm(None), effect))
        scenario.given(c.Mod("Ada", 0, rounds=3))
        scenario.when(c.PlayRound(), {"Ada": ["+1", "+4"], "Bo": ["0", "0"]})
        left = [scenario.character(name).conditions[0].rounds for name in ("Ada", "Bo")]
        assert (left, scenario.sheet("Bo").next_round) == ([2, 1], "is reeling")

    def test_a_manoeuvre_counts_from_the_next_round_as_ever(self):
        def trip(attack, table):
            yield ConditionImposed(attack.target, Condition("tripped", -1, rounds=1))

        scenario = fight(IN_ORDER, manoeuvres=[Manoeuvre("trip", "", trip)])
        scenario.given(scenario.command("trip", who="Ada", target="Bo"))
        scenario.when(c.PlayRound(), {"Ada": ["+1", "+4"], "Bo": ["0", "0"]})
        assert scenario.character("Bo").conditions == (Condition("tripped", -1, rounds=1),)

    def test_whoever_is_disarmed_loses_their_turn(self):
        scenario = fight(IN_ORDER).given(c.Equip("party", "Club", skill="Brawling"))
        scenario.given(c.Attack("Ada", "Bo", disarm=True))
        outcome = scenario.when(c.PlayRound(), {"Ada": "+3", "Bo": "0"})
        assert len(outcome.entry.of(WeaponDropped)) == len(outcome.entry.of(AttackResolved)) == 1

    def test_whoever_borrows_the_skill_of_one_who_has_fallen_loses_their_turn(self):
        scenario = fight(IN_ORDER, names=("Ada", "Ship", "Bo"))
        scenario.given(c.Attack("Ship", "Ada", trait="Brawling", using="Bo"))
        scenario.when(c.PlayRound(), {"Ada": "+4", "Bo": "-2"})
        scenario.then_no(AttackResolved, who="Ship")

    def test_a_critical_hit_is_not_spoiled_by_one_who_attacks_later(self):
        scenario = fight(IN_ORDER, names=("Ada", "Cy", "Bo"))
        scenario.given(c.Attack("Ada", "Bo", critical="eye"), c.Attack("Cy", "Ada"), c.Dodge("Bo"))
        scenario.when(c.PlayRound(), {"Ada": ["+1", "+4", "0"], "Bo": "0", "Cy": "0"})
        scenario.then(AttackResolved, who="Ada", spot="eye", result="hit")

    def test_one_point_raises_attack_and_defense_and_not_initiative(self):
        def turns(round, table):
            return [[who] for who in round.fighters if table.roll(who, "Agility", "initiative")]

        scenario = fight(TurnOrder("rolled", turns))
        scenario.when(c.PlayRound(), {"Ada": ["0"] * 3, "Bo": ["0"] * 3})
        scenario.given(c.Boost("Ada"))
        entry = last_round(scenario)
        assert [level for name, level in rolls(scenario, entry.events) if name == "Ada"] == [
            0,
            1,
            1,
        ]
        assert len(entry.of(PointSpent)) == 1

    def test_someone_who_rolled_only_initiative_has_nothing_to_boost(self):
        def turns(round, table):
            return [[who] for who in round.fighters if table.throw(who, "initiative")]

        scenario = fight(TurnOrder("rolled", turns), names=("Ada", "Cy", "Bo"))
        scenario.when(c.PlayRound(), {"Ada": ["0", "+4"], "Cy": "0", "Bo": ["0", "0"]})
        scenario.refuses(c.Boost("Cy"), "no roll to boost")

    def test_a_defense_keeps_its_dice_when_a_boost_takes_away_an_earlier_turn(self):
        scenario = fight(IN_ORDER, names=("Ada", "Cy", "Bo"))
        scenario.given(c.Attack(("Cy", "Bo"), "Ada"), c.Attack("Ada", "Cy"))
        dice = {"Ada": ["+4", "+1", "+3"], "Cy": ["-1", "0"], "Bo": "0"}
        scenario.when(c.PlayRound(), dice)
        scenario.given(c.Boost("Ada"))
        assert scenario.character("Cy").helpless
        thrown = [roll.dice.total for roll in last_round(scenario).of(Rolled)]
        assert thrown == [4, -1, 3, 0]

    def test_the_replay_tells_each_roll_under_its_turn(self, tmp_path):
        scenario = fight(IN_ORDER)
        scenario.when(c.PlayRound(), {"Ada": ["+3", "0"], "Bo": ["0", "0"]})
        scenario.campaign.export("html", tmp_path / "recap.html")
        step = (tmp_path / "recap.html").read_text("utf-8").partition("<h4>Round 1</h4>")[2]
        told = step.partition("</section>")[0].partition('class="outcome"')[2]
        marks = re.findall(r"s turn|Brawling|hits Bo", told)[:7]
        assert marks == ["s turn", *["Brawling"] * 2, "hits Bo", "s turn", *["Brawling"] * 2]

    def test_going_first_is_worth_something_in_the_odds(self):
        scenario = fight(IN_ORDER, Damage("lethal", lambda *_: Harm("near-death")))
        ways = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
        hit = sum(ways[a] * ways[b] for a in ways for b in ways if a > b and a >= -2) / 81**2
        low, high = scenario.campaign.odds(seed=1).fight(trials=400).sides[0].wins.interval
        assert 0.5 < low < 1 / (2 - hit) < high


def by_initiative(round, table):
    able = [who for who, fighter in round.fighters.items() if not fighter.unresisting]
    rolled = {who: table.roll(who, "Agility", "initiative").performance for who in able}
    return [[who for who in able if rolled[who] == best] for best in sorted({*rolled.values()})]


def with_a_throw(attack, strike, table):
    return Harm(attack.severity, [Modifier("throw", table.throw(attack.who, "damage").performance)])


ROLLED = [TurnOrder("rolled", by_initiative), Damage("rolled", with_a_throw)]


def test_real_dice_are_asked_for_by_what_they_are_for(fudge, monkeypatch):
    found = installed.installed_plugins({"mine": plugin(strategies=ROLLED)})
    monkeypatch.setattr(installed, "_entry_points", lambda: found)
    fudge.script("plugins enable mine\nrule damage=rolled turn-order=rolled\nadd Ada\nadd Bo")
    fudge.script("fight start party\nattack Ada Bo\ndodge Bo")
    asked = fudge("round --ask", stdin="0\n0\n+4\n0\n-1\n").err
    assert re.findall(r"(Ada|Bo), .*, (\w+):", asked) == [
        ("Ada", "initiative"),
        ("Bo", "initiative"),
        ("Ada", "attack"),
        ("Bo", "defense"),
        ("Ada", "damage"),
    ]
    assert "<small>damage</small>" in fudge("export html").out


@pytest.mark.parametrize("seed", range(2))
def test_random_play_in_turns_on_odd_tracks_verifies_audits_and_reads(seed):
    rng = Random(seed)
    with Campaign.create(None, plugins={"mine": plugin(strategies=ROLLED)}, seed=seed) as campaign:
        campaign.execute(c.EnablePlugin("mine"))
        turns = 0
        for _ in range(12):
            campaign.execute(c.SetRules({"damage": "rolled", "turn-order": "rolled"}))
            turns += sum(len(one.entry.of(TurnBegan)) for one in play(campaign, rng, 15))
            for who in campaign.view().state().characters:
                with suppress(Refusal):
                    campaign.execute(c.Edit(who, boxes={rng.choice(SEVERITIES): rng.randrange(3)}))
        audit = campaign.audit()
        assert (turns > 5, audit.differs, audit.unchecked) == (True, {}, {})
        assert campaign.verify().entries == campaign.seq
        view = campaign.view(players=True)
        assert all(map(view.tell, view.entries())) and list(view.fights())


@pytest.mark.parametrize("strategy", [IN_ORDER, HIT_POINTS], ids=lambda one: one.rule)
def test_a_missing_one_refuses_the_round_until_another_is_chosen(strategy):
    scenario = fight(strategy, **BLOOD).given(c.DisablePlugin("mine"))
    scenario.refuses(c.PlayRound(), f"No enabled plugin offers the {strategy.rule} rule")
    scenario.refuses(c.SetRules({strategy.rule: strategy.name}), "can't be")
    scenario.given(c.SetRules({"damage": "degree", "turn-order": "simultaneous"}))
    scenario.when(c.PlayRound(), {"Ada": "0", "Bo": "0"})


@pytest.mark.parametrize(
    ("strategy", "words"),
    [
        (Damage("bad", boom), "damage rule bad: RuntimeError"),
        (Damage("bad", lambda *_: "hurt"), "not a Harm"),
        (Damage("bad", lambda *_: Harm("dead")), "'dead'"),
        (Damage("bad", lambda *_: Harm(None), lambda *_: [TurnBegan(())]), "must come from"),
        (TurnOrder("bad", lambda round, _: list(round.fighters)), "not one id"),
        (TurnOrder("bad", lambda round, _: [round.fighters] * 2), "two turns"),
        (TurnOrder("bad", lambda *_: [["Ada"]]), "no fighter's id"),
    ],
)
def test_a_fault_is_named_and_writes_nothing(strategy, words):
    message = fault_of(fight(strategy).campaign, c.PlayRound(dice={"Ada": "+2", "Bo": "0"}))
    assert "plugin mine" in message and words in message


@pytest.mark.parametrize("offers", [[Damage("degree", boom)], [IN_ORDER] * 2, [Damage("a", None)]])
def test_one_that_cannot_be_chosen_is_not_enabled(offers):
    with Campaign.create(None, plugins={"mine": plugin(strategies=offers)}) as campaign:
        assert "plugin mine" in fault_of(campaign, c.EnablePlugin("mine"))

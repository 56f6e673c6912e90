"""What a plugin can do with dice besides offering some."""

from fractions import Fraction

from msgspec import Struct
from support.plugin_kit import fault_of, plugin

from fudgelog.core import Campaign, Command, Deck, DiceSource, Projection, Who
from fudgelog.core.commands import Add, Amend, EnablePlugin, Note, Roll, Undo, Wound
from fudgelog.core.testing import Scenario
from fudgelog.events import Dice, Modifier, Noted, Rolled


class Drawn(Struct):
    names: list[str] = []


def draw(drawn, roll):
    return Drawn([*drawn.names, roll.dice.detail][-2:]) if roll.dice.source == "cards" else drawn


class Cards(Deck):
    name, hint, state = "cards", "a card", Drawn
    cards = (Dice(-1, detail="moon"), Dice(+1, detail="sun"), Dice(+1, detail="star"))

    def remaining(self, state):
        return [card for card in self.cards if card.detail not in state.names]


class SixSided(DiceSource):
    name, hint = "d6", "the pips"

    def count(self, rules):
        return 1

    def parse(self, text, count, rng):
        return Dice(int(text))


class Fall(Command, frozen=True):
    who: Who

    def decide(self, table):
        yield Noted(f"{table.throw(self.who, 'fall', dice='d6').performance} yards")


class Leap(Command, frozen=True):
    who: Who

    def decide(self, table):
        yield from table.decide(Roll(self.who, "Agility", dice="+3"))
        yield from table.decide(Roll(self.who, "Luck"))


def with_cards(**hooks):
    hooks = {"projections": [Projection(Drawn, {Rolled: draw})]} | hooks
    cards = plugin(dice_sources=[Cards()], **hooks)
    return Scenario(plugins={"cards": cards}, rules={"dice": "cards"}).given(Add("Ada"))


def test_a_deck_runs_out_card_by_card_and_undo_puts_one_back():
    campaign = with_cards().campaign
    cards = [campaign.execute(Roll("Ada", "Luck")).events[0].dice.detail for _ in range(3)]
    assert sorted(cards) == ["moon", "star", "sun"]
    for _ in range(5):
        campaign.execute(Undo())
        assert campaign.execute(Roll("Ada", "Luck")).events[0].dice.detail == cards[-1]


def test_odds_and_typing_go_by_the_cards_that_are_left():
    scenario = with_cards()
    assert scenario.campaign.odds().roll(Roll("Ada", "Luck")).success == Fraction(2, 3)
    scenario.when(Roll("Ada", "Luck"), {"Ada": "Sun"})
    assert scenario.campaign.odds().roll(Roll("Ada", "Luck")).success == Fraction(1, 2)
    scenario.refuses(Roll("Ada", "Luck", dice="sun"), "It has moon and star")


def test_a_deck_with_no_projection_is_the_plugins_fault():
    assert "cards failed in its deck" in fault_of(
        with_cards(projections=[]).campaign, Roll("Ada", "Luck")
    )


def test_other_dice_for_no_trait_take_no_penalty():
    scenario = Scenario(plugins={"falls": plugin(dice_sources=[SixSided()], commands=[Fall])})
    scenario.given(Add("Ada"), Wound("Ada", "incapacitated"))
    outcome = scenario.when(Fall("Ada"), {"Ada": "6"})
    assert scenario.then(Rolled, trait=None, performance=6).dice.source == "d6"
    assert "5 yards" in scenario.campaign.execute(Amend(outcome.seq, dice={"Ada": "5"})).text


def test_a_nested_roll_takes_its_own_dice_and_an_amendment_can_change_them():
    scenario = Scenario(plugins={"leaps": plugin(commands=[Leap])}).given(Add("Ada"))
    outcome = scenario.when(Leap("Ada"), {"Ada": "-1"})
    assert [roll.dice.total for roll in outcome.entry.of(Rolled)] == [3, -1]
    scenario.given(Amend(outcome.seq, dice={"Ada": "+1"}))
    *_, leap, _ = scenario.campaign.view().story()
    assert [roll.dice.total for roll in leap.of(Rolled)] == [1, -1]


def test_a_rule_that_reads_faces_has_the_odds_simulated():
    def roll_modifiers(table):
        table.simulate_odds()
        return [Modifier("blanks", +9 * (0 in table.throw(None, "omen").dice.faces))]

    scenario = Scenario(plugins={"omens": plugin(roll_modifiers=roll_modifiers)})
    odds = scenario.given(Add("Ada")).campaign.odds(seed=1).roll(Roll("Ada", "Luck", vs=5))
    assert odds.trials == 4000
    assert abs(odds.success - (1 - Fraction(2, 3) ** 4)) < 0.03


class Hoard(Struct):
    gold: int = 2**200


def test_a_state_that_json_can_hold_outlives_a_snapshot(tmp_path):
    double = Projection(
        Hoard, {Noted: lambda hoard, _: Hoard(hoard.gold * 2)}, lambda h, _: [f"{h.gold}"]
    )
    plugins = {"hoard": plugin(projections=[double])}
    with Campaign.create(tmp_path / "a.fudge", plugins=plugins) as campaign, campaign.transaction():
        for command in (EnablePlugin("hoard"), Add("Ada"), *[Note("more")] * 60):
            campaign.execute(command)
    with Campaign(tmp_path / "a.fudge", plugins=plugins) as campaign:
        assert campaign.view().overview().characters[0].extras == (str(2**260),)
        assert campaign.verify().snapshots >= 2

"""What holds in any game, whatever is declared and whatever the dice do."""

from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from support.random_fights import NAMES, Director
from support.referee import Illegal, Referee
from support.skirmish import KINDS, cast, fight, gear

from fudgelog.core import Campaign, Refusal
from fudgelog.core import commands as c
from fudgelog.events import SEVERITIES, AttackResolved, Rolled

severities = st.sampled_from(SEVERITIES)
to_the_track = st.one_of(
    st.builds(c.Wound, st.just("Ann"), severities, st.booleans()),
    st.builds(c.Wound, st.just("Ann"), severities, st.just(False)),
    st.builds(c.Unwound, st.just("Ann"), severities, st.none() | severities),
    st.builds(c.Heal, st.just("Ann"), st.integers(1, 3)),
    st.builds(c.Treat, st.just("Ann"), st.just("Doc"), dice=st.sampled_from("0123")),
    st.sampled_from([c.Shrug("Ann"), c.Rest()]),
)


@settings(max_examples=40)
@given(st.lists(to_the_track, min_size=12, max_size=30))
def test_no_box_is_overfilled(commands):
    game = cast({"starting-points": "30"}, Ann="", Doc="")
    room = Counter([*SEVERITIES, "scratch", "scratch"])
    for command in commands:
        with suppress(Refusal):
            game.when(command)
        assert Counter(box.level for box in game.sheet("Ann").wounds) <= room


@st.composite
def declarations(draw):
    def of(who):
        others = st.sampled_from([name for name in NAMES[:4] if name != who])
        return st.one_of(
            st.builds(c.Attack, st.just(who), st.tuples(others, others), stun=st.booleans()),
            st.builds(c.Attack, st.just(who), others, critical=st.sampled_from([None, "eye"])),
            st.builds(c.Aim, st.just(who), others),
            st.sampled_from([c.Defend(who), c.Dodge(who), c.Idle(who), c.Undeclare(who)]),
        )

    made = [draw(of(who)) for who in NAMES[:4]]
    return made, draw(st.permutations(made))


def four(values):
    return st.fixed_dictionaries(dict.fromkeys(NAMES[:4], values))


throws = st.integers(-4, 4).map(str)


@settings(max_examples=25)
@given(declarations(), four(st.sampled_from(list(KINDS))), four(st.tuples(throws, throws)))
def test_the_order_of_declaring_changes_nothing(orders, items, dice):
    def after(order):
        game = fight(**dict.fromkeys(items, "")).given(*map(gear, items, items.values()), *order)
        return game.when(c.PlayRound(dice)).events, game.campaign.view().overview()

    assert after(orders[0]) == after(orders[1])


def events_of_a_random_game(seed):
    rng, referee = Random(seed), Referee()
    with Campaign.create(None, seed=seed) as campaign:
        for command in Director(rng, referee).commands(80):
            # The model only steers the choice of commands here, so its dice need not match.
            with suppress(Illegal):
                referee.play(command, {name: [0, 0] for name in NAMES})
            with suppress(Refusal):
                yield from campaign.execute(command).events


def total(base, modifiers):
    return base + sum(modifier.amount for modifier in modifiers)


@settings(max_examples=10)
@given(st.integers(0, 10_000))
def test_every_performance_is_the_sum_of_its_recorded_parts(seed):
    for event in events_of_a_random_game(seed):
        if isinstance(event, Rolled):
            assert event.performance == total(
                event.trait.level + sum(event.dice.faces), event.modifiers
            )
            assert all(modifier.reason and modifier.source for modifier in event.modifiers)
        elif isinstance(event, AttackResolved):
            assert event.degree == event.performance - event.opposition.total
            for score in (event.minimum, event.opposition):
                assert score.total == total(score.base, score.modifiers)

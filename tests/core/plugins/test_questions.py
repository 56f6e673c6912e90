"""A plugin's state as it is read: by a command that only answers, and in what differs."""

import pytest
from msgspec import Struct
from support.plugin_kit import fault_of, plugin

from fudgelog.core import Campaign, Command, Forbidden, Projection, Question, Seat, Who, secretly
from fudgelog.core._plugins import installed
from fudgelog.core.commands import Add, Amend, EnablePlugin, Roll
from fudgelog.core.testing import Scenario
from fudgelog.events import CharacterCopied, PluginEvent, Rolled


class Drained(PluginEvent, frozen=True):
    who: str
    points: int

    def describe(self):
        return f"{self.who} is drained"


class Health(Struct):
    lost: dict[str, int] = {}


class Drain(Command, frozen=True):
    who: Who

    def decide(self, table):
        yield Drained(self.who, 4 - table.throw(self.who, "drain").performance)


class Pulse(Question, frozen=True):
    """Take a pulse."""

    for_players = ("who",)

    who: Who

    def answer(self, table):
        return [f"{self.who} has lost {table.projection(Health).lost.get(self.who, 0)}"]


HEALTH = Projection(
    Health,
    {
        Drained: lambda health, event: Health(health.lost | {event.who: event.points}),
        CharacterCopied: lambda health, event: Health(
            health.lost | {event.who: health.lost.get(event.model, 0)}
        ),
    },
    lambda health, who: ["mortal", f"{10 - health.lost.get(who, 0)} hit points"],
)
VITALS = plugin(commands=[Drain, Pulse], event_types=[Drained], projections=[HEALTH])


@pytest.fixture
def drained():
    scenario = Scenario(plugins={"vitals": VITALS}).given(Add("Ada"), Add("Bo"))
    scenario.when(Drain("Ada"), {"Ada": "0"})
    return scenario


def test_a_question_is_typed_like_any_command_and_writes_nothing(fudge, monkeypatch):
    found = installed.installed_plugins({"vitals": VITALS})
    monkeypatch.setattr(installed, "_entry_points", lambda: found)
    fudge.script("plugins enable vitals\nadd Ada\nnote dusk")
    before = fudge("receipt").out
    assert fudge("pulse ada").out == fudge.script("pulse Ada").out == "Ada has lost 0\n"
    assert fudge.json("pulse ada")["answer"] == ["Ada has lost 0"]
    assert fudge("receipt").out == before
    assert "--secret" not in fudge("pulse --help").out
    fudge.refused('amend 4 --replace "pulse Ada"', "only answers")


def test_a_players_question_is_answered_from_what_they_may_see(drained):
    drained.when(secretly(Drain("Ada")), {"Ada": "-3"})
    assert drained.when(Pulse("Ada")).text == "Ada has lost 7"
    seat = Seat(drained.campaign, "player", "Ada")
    assert seat.execute(Pulse("Ada")).text == "Ada has lost 4"
    with pytest.raises(Forbidden):
        seat.execute(Pulse("Bo"))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda self, table: "one line", "not a list"),
        (lambda self, table: [3], "Expected `str`"),
        (lambda self, table: [str(table.throw(None, "peek"))], "can't roll"),
    ],
)
def test_a_bad_answer_is_the_plugins_fault(answer, words):
    bad = type("Bad", (Question,), {"answer": answer})
    campaign = Scenario(plugins={"bad": plugin(commands=[bad])}).campaign
    assert words in fault_of(campaign, bad())


def test_a_question_must_have_an_answer():
    mute = plugin(commands=[type("Mute", (Question,), {})])
    with Campaign.create(None, plugins={"mute": mute}) as campaign:
        assert "no answer()" in fault_of(campaign, EnablePlugin("mute"))


def test_an_amendment_and_its_repeat_show_the_state_that_changes(drained):
    amend, changes = Amend(5, dice={"Ada": "+3"}), ("Ada, vitals: 6 hit points → 9 hit points",)
    assert drained.campaign.preview(amend).outcome.changes == changes
    assert [drained.campaign.execute(amend, key="k").changes for _ in range(2)] == [changes] * 2


def test_diff_shows_it_and_the_players_see_neither_a_secret_nor_an_npcs(drained):
    drained.given(Add("Ogre", npc=True)).when(Roll("Ogre", "Luck"), {"Ogre": "0"})
    drained.when(Drain("Ogre"), {"Ogre": "0"})
    drained.when(Drain("Bo"), {"Bo": "+3"})
    drained.when(secretly(Drain("Ada")), {"Ada": "-1"})
    narrators, players = (drained.campaign.view(players=one).diff(7, 10) for one in (False, True))
    assert [line.partition(",")[0] for line in narrators] == ["Ada", "Bo", "Ogre"]
    assert players == ["Bo, vitals: 10 hit points → 9 hit points"]


def test_a_state_with_no_lines_is_still_said_to_differ():
    count = Projection(Health, {Rolled: lambda health, roll: Health({"dice": roll.dice.total})})
    scenario = Scenario(plugins={"counter": plugin(projections=[count])}).given(Add("Ada"))
    seq = scenario.when(Roll("Ada", "Luck"), {"Ada": "0"}).seq
    assert "counter keeps a state that differs" in scenario.when(Amend(seq, {"Ada": "+1"})).text


def test_a_plugins_entry_can_be_struck_beside_a_projection_that_does_not_fold_it():
    other = plugin(projections=[Projection(type("Idle", (Struct,), {}), {})])
    scenario = Scenario(plugins={"vitals": VITALS, "other": other}).given(Add("Ada"))
    seq = scenario.when(Drain("Ada"), {"Ada": "0"}).seq
    assert "6 hit points → 10 hit points" in scenario.when(Amend(seq, strike=True)).text


def test_like_copies_it(drained):
    assert drained.given(Add("Cy", like="Ada")).sheet("Cy").extras == ("mortal", "6 hit points")

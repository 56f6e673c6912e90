"""Play, undo, redo, boost, branch and switch, against a model that is just lists.

In the model a story is a list of steps, and its state comes from playing those steps in a
new campaign that has no history to get wrong.
"""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from fudgelog.core import Campaign, Refusal
from fudgelog.core import commands as c

NAMES = ("Ann", "Bo")
SETUP = (
    c.SetRules({"starting-points": "3"}),
    *(c.Add(name, {"Brawling": 0}) for name in NAMES),
    c.StartFight(NAMES),
    c.Attack("Ann", "Bo", stun=True),
    c.Attack("Bo", "Ann"),
)
names = st.sampled_from(NAMES)


def played(steps):
    """The sheets after these steps, or None if one is refused. A boost is a higher throw."""
    commands = []
    for step in steps:
        if isinstance(step, c.Boost):
            rolled = [n for n, one in enumerate(commands) if isinstance(one, c.PlayRound)]
            if not rolled:
                return None
            dice = commands[rolled[-1]].dice
            raised = dice | {step.who: str(int(dice[step.who]) + 1)}
            spent = c.SpendOnStory(step.who, "the boost")
            commands[rolled[-1] : rolled[-1] + 1] = [spent, c.PlayRound(raised)]
        else:
            commands.append(step)
    with Campaign.create(None) as fresh:
        try:
            outcomes = [fresh.execute(command) for command in [*SETUP, *commands]]
        except Refusal:
            return None
        rounds = [one.summary["performances"] for one in outcomes if "round" in one.summary]
        return sheets(fresh), rounds[-1] if rounds else {}


def sheets(campaign):
    overview = campaign.view().overview()
    return overview.fight, [replace(one, id="") for one in overview.characters]


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.campaign = Campaign.create(None)
        for command in SETUP:
            self.campaign.execute(command)
        self.branch = "main"
        self.stories = {"main": []}
        self.redo = {"main": []}
        self.receipts = [self.campaign.receipt()]

    def teardown(self):
        self.campaign.verify(self.receipts[len(self.receipts) // 2])
        self.campaign.close()

    @property
    def story(self):
        return self.stories[self.branch]

    def send(self, command, allowed):
        before = self.campaign.seq
        if allowed:
            assert self.campaign.execute(command).seq > before
        else:
            with pytest.raises(Refusal):
                self.campaign.execute(command)
            assert self.campaign.seq == before
        self.receipts.append(self.campaign.receipt())
        return allowed

    def play(self, step, allowed=True):
        if self.send(step, allowed and played([*self.story, step]) is not None):
            self.stories[self.branch] = [*self.story, step]
            self.redo[self.branch] = []

    @rule(ann=st.integers(-2, 1), bo=st.integers(-2, 1))
    def round(self, ann, bo):
        self.play(c.PlayRound({"Ann": str(ann), "Bo": str(bo)}))

    @rule(who=names, make=st.sampled_from([c.Shrug, c.Defend, c.Heal]))
    def other_play(self, who, make):
        self.play(make(who))

    @rule(who=names)
    def boost(self, who):
        self.play(c.Boost(who), allowed=who in played(self.story)[1])

    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        if steps <= len(self.story):
            self.send(c.Undo(steps), True)
            for _ in range(steps):
                self.go_back_to(self.story[:-1])

    @rule()
    def undo_round(self):
        rounds = [n for n, step in enumerate(self.story) if isinstance(step, c.PlayRound)]
        if self.send(c.Undo(round=True), bool(rounds)):
            self.go_back_to(self.story[: rounds[-1]])

    def go_back_to(self, story):
        self.redo[self.branch].append(self.story)
        self.stories[self.branch] = story

    @rule(steps=st.integers(1, 2))
    def redo_steps(self, steps):
        if self.send(c.Redo(steps), steps <= len(self.redo[self.branch])):
            for _ in range(steps):
                self.stories[self.branch] = self.redo[self.branch].pop()

    @rule(name=st.sampled_from(["main", "a", "b"]))
    def start_branch(self, name):
        if self.send(c.Branch(name), name not in self.stories):
            self.stories[name], self.redo[name] = self.story, []
            self.branch = name

    @rule(name=st.sampled_from(["main", "a", "b"]))
    def switch(self, name):
        if self.send(c.Switch(name), name in self.stories):
            self.branch = name

    @invariant()
    def agrees_with_the_model(self):
        assert sheets(self.campaign) == played(self.story)[0]
        assert self.campaign.view().branch == self.branch


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=25, stateful_step_count=30)

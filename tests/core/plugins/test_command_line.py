"""Each kind of field that a plugin's command may have can really be typed."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest
from support.plugin_kit import boom, plugin

from fudgelog.core import Campaign, Command, DiceByName, Group, Projection, Who, about, hookimpl
from fudgelog.core._plugins import installed
from fudgelog.events import Noted


class Camp(Command, frozen=True):
    """Make camp for the night."""

    who: Group
    guard: Who | None = None
    hours: float = 8.0
    fire: Annotated[bool, about("Light one.", flag="--fire/--dark")] = True
    ground: Literal["dry", "wet"] = "dry"
    watches: tuple[int, ...] = ()
    stores: dict[str, int] = {}
    dice: DiceByName = {}

    def decide(self, table):
        for character in table.characters(self.who):
            table.roll(character.id, "Luck", "camp")
        yield Noted("They sleep")


@dataclass
class Diary:
    pages: list[str] = field(default_factory=list)


class Camping:
    """A plugin may be an object with methods, and its state a dataclass."""

    @hookimpl
    def commands(self):
        return [Camp]

    @hookimpl
    def projections(self):
        folds = {Noted: lambda diary, event: Diary([*diary.pages, event.text])}
        return [Projection(Diary, folds, lambda diary, who: diary.pages)]


@pytest.fixture
def camping(fudge, monkeypatch):
    found = installed.installed_plugins(
        {"camping": Camping(), "bad": plugin(roll_modifiers=lambda: boom())}
    )
    monkeypatch.setattr(installed, "_entry_points", lambda: found)
    fudge.script("plugins enable camping\nadd Ada\nadd Bo")
    return fudge


def test_every_field_arrives_as_it_was_typed(camping):
    options = "--guard bo --hours 6.5 --dark --ground wet --watches 1 --watches 3 --stores bread=2"
    camping(f"camp ada Bo {options} --dice Ada=+2")
    ada, bo = (one["id"] for one in camping.json("show")["characters"])
    with Campaign("test.fudge") as campaign:
        stored = campaign.view().entry(campaign.seq).command
    assert stored == {
        "type": "camp",
        "who": [ada, bo],
        "guard": bo,
        "hours": 6.5,
        "fire": False,
        "ground": "wet",
        "watches": [1, 3],
        "stores": {"bread": 2},
        "dice": {ada: ["+2"]},
    }
    assert "They sleep" in camping("show Ada").out


def test_its_command_is_in_the_help_only_while_it_is_enabled(camping):
    assert "Make camp for the night." in camping("--help").out
    assert "--fire / --dark" in camping("camp --help").out
    camping("plugins disable camping")
    assert "Make camp" not in camping("--help").out


def test_a_fault_is_the_fault_of_the_hook_and_not_of_the_command_that_met_it(camping):
    camping("plugins enable bad")
    refusal = camping.refused("camp Ada", "plugin bad failed in roll_modifiers")
    assert "camping" not in refusal.err and "Traceback" not in refusal.err
    assert "Traceback" in camping("-v camp Ada", status=1).err


def test_a_fault_takes_the_whole_script_with_it(camping):
    script = "note dusk\nplugins enable bad\ncamp Ada"
    camping.refused("run -", "line 3", "plugin bad", stdin=script)
    assert "They sleep" in camping("camp Ada").out


def test_it_can_be_secret_without_asking_for_that(camping):
    assert "Secret until" in camping("camp Ada --secret").out
    assert "Secret from all but Bo" in camping("camp Ada --secret-to bo").out
    assert "sleep" not in camping("log --players").out + camping("show --players").out
    assert "sleep" in camping("show").out

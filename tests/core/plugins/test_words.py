"""What a plugin says to a person has names in place of ids, and keeps the Narrator's secrets."""

import pytest
from msgspec import Struct
from support.plugin_kit import plugin

from fudgelog.core import Command, Projection, Question, Refusal, Seat, Who
from fudgelog.core.commands import Add
from fudgelog.core.testing import Scenario
from fudgelog.events import Noted, PluginEvent


class Cursed(PluginEvent, frozen=True):
    secrecy = "narrator"

    def describe(self):
        return "a curse falls"


class Curse(Struct):
    on: bool = False


class Doom(Command, frozen=True):
    def decide(self, table):
        yield Cursed()


class Pray(Command, frozen=True):
    for_players = ("who", "needs")

    who: Who
    needs: bool = False

    def decide(self, table):
        if table.projection(Curse).on != self.needs:
            raise Refusal(f"{self.who} can't pray.", f"Ask {self.who} or c99.1.")
        table.warn(f"{self.who} kneels.")
        yield Noted("Amen.")


class Ponder(Question, frozen=True):
    who: Who

    def answer(self, table):
        raise Refusal(f"{self.who} can't think.")


@pytest.fixture
def scenario():
    curses = plugin(
        commands=[Doom, Pray, Ponder],
        event_types=[Cursed],
        projections=[Projection(Curse, {Cursed: lambda curse, event: Curse(True)})],
    )
    return Scenario(plugins={"curses": curses}).given(Add("Ada"))


def test_a_refusal_and_a_warning_name_the_character(scenario):
    with pytest.raises(Refusal) as raised:
        scenario.campaign.execute(Pray("Ada", needs=True))
    assert (raised.value.message, raised.value.hint) == ("Ada can't pray.", "Ask Ada or c99.1.")
    assert str(raised.value) == "Ada can't pray. Ask Ada or c99.1."
    assert scenario.when(Pray("Ada")).warnings == ("Ada kneels.",)
    scenario.refuses(Ponder("Ada"), "Ada can't think.")


def test_a_players_command_must_pass_both_without_the_secrets_and_with_them(scenario):
    seat = Seat(scenario.given(Doom()).campaign, "player", "Ada")
    with pytest.raises(Refusal, match="Ada can't pray"):
        seat.execute(Pray("Ada", needs=True))
    with pytest.raises(Refusal, match="can't be done as things stand"):
        seat.execute(Pray("Ada"))

"""Short ways to set the scene for a rule's test, and to read what came of it."""

from fudgelog.core import commands as c
from fudgelog.core.testing import Scenario
from fudgelog.events import AttackResolved, Rolled

FIGHTING = dict.fromkeys(["Brawling", "Sword", "Maul", "Bow", "Gun", "Ray", "Medicine"], "Fair")
KINDS = {
    "Sword": "melee",
    "Maul": "large",
    "Bow": "missile",
    "Gun": "firearm",
    "Ray": "energy",
    "Mail": "armor",
    "Helm": "armor",
    "Buckler": "shield",
}


def gear(who, item, **options):
    return c.Equip(who, item, kind=KINDS[item], **options)


def cast(rules=None, **carrying):
    """Characters who are Fair at everything, so that a performance is its dice and modifiers."""
    game = Scenario(rules=rules)
    for name, items in carrying.items():
        game.given(c.Add(name, FIGHTING), *(gear(name, item) for item in items.split()))
    return game


def fight(rules=None, **carrying):
    return cast(rules, **carrying).given(c.StartFight(tuple(carrying)))


def play(game, **dice):
    """Fight a round in which exactly these characters roll, and return their performances."""
    script = {
        name: [str(total) for total in (totals if isinstance(totals, tuple) else [totals])]
        for name, totals in dice.items()
    }
    return game.when(c.PlayRound(), script).summary["performances"]


def wounds(who, *marks):
    """The commands that mark these boxes, each written like `hurt` or `hurt stun`."""
    return [c.Wound(who, mark.split()[0], stun=mark.endswith("stun")) for mark in marks]


def track(game, name):
    return [f"{box.level} stun" if box.stun else box.level for box in game.sheet(name).wounds]


def modifiers(game, name):
    return {one.reason: one.amount for one in game.then(Rolled, who=name).modifiers}


def blow(game, name, **fields):
    return game.then(AttackResolved, who=name, **fields)


def declared(game, name):
    """The kind of the fighter's declaration and the names of its targets, if they have one."""
    view = game.campaign.view()
    declaration = view.state().fight.declarations.get(game.character(name).id)
    return declaration and (declaration.kind, *map(view.name, declaration.targets))

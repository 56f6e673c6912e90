"""Sheets and the fight as they are shown."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from fudgelog.events import CalledRoll, Condition, Declaration, Item, Severity, Thing, Track
from fudgelog.projections import Character, State
from fudgelog.projections.internal import Namer, declaration_words, fight_moment

from .._base.errors import PluginFault, Refusal
from .._fight.declarations import as_carried_out, declaration_of
from .._rules.cast import expand, find_character
from .._rules.points import points_in_play
from .._rules.wounds import wound_penalty
from .vantage import Vantage


class WoundBox(Struct, frozen=True):
    """A marked box. `rounds` is a stun's penalty left to run, `promise` the healing to come."""

    level: Severity
    stun: bool
    rounds: int
    promise: int


class Standing(Struct, frozen=True):
    """A character's sheet, with what follows from it.

    `penalty` is the wound penalty on their next roll, `next_round` what they are set to do in
    it, and `extras` the lines that plugins add. `calls` are the rolls that they have been asked
    for: a `Roll` of that trait answers one.
    """

    id: str
    name: str
    npc: bool
    attributes: dict[str, int]
    skills: dict[str, int]
    story: str
    notes: tuple[str, ...]
    fudge_points: int
    wounds: tuple[WoundBox, ...]
    penalty: int
    helpless: bool
    dying: bool
    weapon: str | None
    items: tuple[Item, ...]
    dropped: tuple[Item, ...]
    conditions: tuple[Condition, ...]
    retired: bool
    dead: bool
    fighting: bool
    next_round: str | None
    extras: tuple[str, ...]
    track: Track
    side: str = ""
    template: bool = False
    gifts: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    things: tuple[Thing, ...] = ()
    narrator_note: str = ""
    calls: tuple[CalledRoll, ...] = ()
    declaration: Declaration | None = None


class FightStatus(Struct, frozen=True):
    """`round` is how many have been resolved; `undeclared` those who could declare and have not."""

    number: int
    round: int
    fighters: tuple[str, ...]
    undeclared: tuple[str, ...]

    @property
    def moment(self) -> str:
        """`before round 1`, `after round 3`."""
        return fight_moment(self.round)


class Overview(Struct, frozen=True):
    """`unavailable` says whose plugin state is left out, and why.

    `templates` are not among the `characters`, unless they were asked for by name.
    """

    seq: int
    title: str
    branch: str
    episode: int
    episode_title: str
    points_in_play: bool
    fight: FightStatus | None
    characters: tuple[Standing, ...]
    unavailable: tuple[str, ...]
    templates: tuple[Standing, ...] = ()
    ladder: dict[str, int] = {}

    def sides(self) -> dict[str, list[Standing]]:
        """The fighters by side, or with no fight on all the characters. The party comes first."""
        sides: dict[str, list[Standing]] = {"party": []}
        for one in self.characters:
            if one.fighting or not self.fight:
                sides.setdefault(one.side, []).append(one)
        return {side: members for side, members in sides.items() if members}


def overview_of(vantage: Vantage, names: tuple[str, ...], at: int | None) -> Overview:
    head = vantage.head_at(at)
    state = vantage.state_at(head)
    rules = vantage.rulebook.rules_in(state)
    cast = _named(state, names) if names else list(state.characters.values())
    extras, unavailable = _plugin_lines(
        vantage, head, [one for one in cast if _is_open(vantage, one)]
    )

    def name(who: str) -> str:
        character = state.character(who)
        return character.name if character else vantage.name(who)

    sheets = [standing(one, state, rules, name, extras.get(one.id, ())) for one in cast]
    return Overview(
        seq=at or vantage.tip.seq,
        title=vantage.facts.title,
        branch=vantage.entry(at).branch if at else vantage.tip.branch,
        episode=state.episode,
        episode_title=state.episode_title,
        points_in_play=points_in_play(rules),
        fight=_fight_status(state, name),
        characters=tuple(one for one in sheets if names or not one.template),
        unavailable=tuple(unavailable),
        templates=tuple(one for one in sheets if one.template and not names),
        ladder=dict(vantage.ladder),
    )


def _is_open(vantage: Vantage, character: Character) -> bool:
    return not (vantage.players and character.npc)


def _named(state: State, names: Iterable[str]) -> list[Character]:
    found: dict[str, Character] = {}
    for name in names:
        try:
            group = [state.characters[who] for who in expand(state, name, "cast")]
        except Refusal:
            group = [find_character(state, name, or_retired=True)]
        found |= {character.id: character for character in group}
    return list(found.values())


def standing(
    character: Character,
    state: State,
    rules: Mapping[str, str],
    name: Namer,
    extras: Iterable[str] = (),
) -> Standing:
    marks = character.marks
    return Standing(
        id=character.id,
        name=character.name,
        npc=character.npc,
        attributes=character.attributes,
        skills=character.skills,
        story=character.story,
        notes=character.notes,
        fudge_points=character.points,
        wounds=tuple(WoundBox(mark.box, mark.stun, mark.rounds, mark.promise) for mark in marks),
        penalty=sum(penalty.amount for penalty in wound_penalty(character, rules)),
        helpless=character.helpless,
        dying=character.dying,
        weapon=character.weapon.name if character.weapon else None,
        items=character.items,
        dropped=character.dropped,
        conditions=character.conditions,
        retired=character.retired,
        dead=character.dead,
        fighting=state.fight is not None and character.id in state.fight.fighters,
        next_round=_next_round(character, state, name),
        extras=tuple(extras),
        track=character.track,
        side=character.side,
        template=character.template,
        gifts=character.gifts,
        faults=character.faults,
        things=character.things,
        narrator_note=character.narrator_note,
        calls=character.calls,
        declaration=declaration_of(state.fight, character.id) if state.fight else None,
    )


def _next_round(character: Character, state: State, name: Namer) -> str | None:
    fight, who = state.fight, character.id
    if fight is None or character.helpless:
        return None
    if who in fight.unready:
        return f"is {fight.unready[who]}"
    declared = declaration_of(fight, who)
    words = [declaration_words(as_carried_out(character, declared), name)] if declared else []
    words += [f"has {name(fight.aims[who])} lined up"] if who in fight.aims else []
    return "; ".join(words) or None


def _fight_status(state: State, name: Callable[[str], str]) -> FightStatus | None:
    if (fight := state.fight) is None:
        return None
    undeclared = (
        who
        for who in fight.fighters
        if not (
            declaration_of(fight, who) or who in fight.unready or state.characters[who].helpless
        )
    )
    fighters = tuple(map(name, fight.fighters))
    return FightStatus(fight.number, fight.round, fighters, tuple(map(name, undeclared)))


def _plugin_lines(
    vantage: Vantage, head: int, cast: list[Character]
) -> tuple[dict[str, list[str]], list[str]]:
    rulebook, lines = vantage.rulebook, dict[str, list[str]]()
    unavailable = [fault.message for fault in rulebook.faults.values()]
    for name, projection in rulebook.projections.items():
        if projection.describe is None:
            continue
        try:
            state = vantage.plugin_state(rulebook.projectors[name], head)
            for character in cast:
                lines.setdefault(character.id, []).extend(projection.describe(state, character.id))
        except PluginFault as fault:
            unavailable.append(fault.message)
    return lines, unavailable

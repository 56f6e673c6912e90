"""A fight played to its end, again and again."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from random import Random

import msgspec

from fudgelog.events import Declaration
from fudgelog.projections import Fight, State, listed

from .._base.errors import PluginFault, Refusal
from .._engine.game import Game
from .._fight.declarations import declaration_of
from .._rules.cast import expand
from ..commands import Attack, PlayRound
from .outcomes import Enumerator, TooMany, play_at_random

MOST_ROUNDS = 100
NOBODY, UNDECIDED = -1, -2
"""How a fight ends when no side wins: all have fallen, or it just goes on."""

Sides = Sequence[Sequence[str]]
_Answer = tuple[dict[int, Fraction], Fraction]


def choose_sides(state: State, fight: Fight, given: Sequence[str]) -> Sides:
    """Those given and the rest; else the party and the NPCs; else whoever attacks whom."""
    if given:
        sides = [list(expand(state, words, "present")) for words in given]
        named = [who for side in sides for who in side]
        if len(set(named)) < len(named) or not set(named) <= set(fight.fighters):
            raise Refusal(
                "Each side names people in the fight, and nobody is on two.", code="invalid"
            )
        sides.append([who for who in fight.fighters if who not in named])
    elif len({state.characters[who].npc for who in fight.fighters}) == 2:
        sides = [[w for w in fight.fighters if state.characters[w].npc is n] for n in (False, True)]
    else:
        sides = _by_enmity(fight)
    if len(sides := [side for side in sides if side]) < 2:
        raise Refusal("It is not clear who is against whom.", "Name a side.", code="sides-unclear")
    return sides


def _by_enmity(fight: Fight) -> list[list[str]]:
    if len(fight.fighters) <= 2:
        return [[who] for who in fight.fighters]
    pairs = [(who, target) for who, one in _declared(fight).items() for target in one.targets]
    side = {fight.fighters[0]: 0}
    for _ in fight.fighters:
        for one, other in pairs + [pair[::-1] for pair in pairs]:
            if one in side and side.setdefault(other, 1 - side[one]) == side[one]:
                return []
    if len(side) < len(fight.fighters):
        return []
    return [[who for who in fight.fighters if side[who] == number] for number in (0, 1)]


def _declared(fight: Fight | None) -> dict[str, Declaration]:
    found = ((who, declaration_of(fight, who)) for who in fight.declarations) if fight else ()
    return {who: declaration for who, declaration in found if declaration}


def side_name(state: State, side: Sequence[str]) -> str:
    return listed((state.characters[who].name for who in side), most=3)


class Brawl:
    """Declarations stand, and whoever has none attacks an enemy who is still up."""

    def __init__(self, sides: Sides, origin: int) -> None:
        self._sides, self._origin = sides, origin

    def simulate(self, game: Game, rng: Random) -> tuple[int, int]:
        """Who wins, and after how many rounds."""
        for rounds in range(MOST_ROUNDS):
            if (winner := self._winner(game)) is not None:
                return winner, rounds
            self._press_on(game, rng)
            play_at_random(game, PlayRound(), self._origin, rng)
        return UNDECIDED, MOST_ROUNDS

    def solve(self, game: Game) -> _Answer:
        """The exact chance of each winner, and the expected rounds. Raises `TooMany`."""
        return self._solve(game, Enumerator(self._origin), {}, 0)

    def _solve(
        self, game: Game, enumerator: Enumerator, known: dict[bytes, _Answer], depth: int
    ) -> _Answer:
        if (winner := self._winner(game)) is not None:
            return {winner: Fraction(1)}, Fraction(0)
        if depth > MOST_ROUNDS:
            raise TooMany
        if (key := self._position(game)) in known:
            return known[key]
        chances: dict[bytes, Fraction] = {}
        games: dict[bytes, Game] = {}
        for chance, _, after in enumerator.outcomes(game, PlayRound()):
            position = self._position(after)
            chances[position] = chances.get(position, 0) + chance
            games[position] = after
        # A round that changes nothing is simply fought again.
        moving_on = 1 - chances.pop(key, Fraction(0))
        if not moving_on:
            raise TooMany
        winners: dict[int, Fraction] = {}
        rounds = 1 / moving_on
        for position, chance in chances.items():
            later, more = self._solve(games[position], enumerator, known, depth + 1)
            rounds += more * chance / moving_on
            for side, wins in later.items():
                winners[side] = winners.get(side, 0) + wins * chance / moving_on
        known[key] = winners, rounds
        return known[key]

    def _position(self, game: Game) -> bytes:
        """What decides the rest of the fight, once everyone has declared."""
        if (winner := self._winner(game)) is not None:
            return b"%d" % winner
        self._press_on(game, Random(0))
        state = game.state
        cast = [state.characters.get(who) for side in self._sides for who in side]
        # Only a third party's rule can care which round it is.
        fight = state.fight
        if fight and not game.rulebook.versions:
            fight = msgspec.structs.replace(fight, round=0)
        return msgspec.json.encode((cast, fight, game.plugin_states), order="deterministic")

    def _standing(self, game: Game) -> list[list[str]]:
        state = game.state
        fighters = state.fight.fighters if state.fight else ()
        return [
            [who for who in side if who in fighters and not state.characters[who].helpless]
            for side in self._sides
        ]

    def _winner(self, game: Game) -> int | None:
        left = [number for number, side in enumerate(self._standing(game)) if side]
        return None if len(left) > 1 else left[0] if left else NOBODY

    def _press_on(self, game: Game, rng: Random) -> None:
        standing = self._standing(game)
        declarations = _declared(game.state.fight)
        for side in standing:
            enemies = [who for other in standing if other is not side for who in other]
            for who in (who for who in side if who not in declarations):
                busy = Counter(t for one in declarations.values() for t in one.targets)
                foes = (one for one in enemies if one in declarations)
                hostile = [one for one in foes if who in declarations[one].targets]
                target = hostile[0] if hostile else min(enemies, key=busy.__getitem__)
                try:
                    play_at_random(game, Attack((who,), (target,)), self._origin, rng)
                except PluginFault:
                    raise
                except Refusal:
                    # A plugin objects, so they do the obvious.
                    continue
                declarations |= _declared(game.state.fight)

"""Fighters take turns, in the order of an Agility roll made each round. Ties act at once."""

from fudgelog.core import Round, Table


def by_initiative(round: Round, table: Table) -> list[list[str]]:
    attackers = [who for who, fighter in round.fighters.items() if fighter.targets]
    if len(attackers) < 2:
        return [attackers]
    scores = {who: table.roll(who, "Agility", "initiative").performance for who in attackers}
    best_first = sorted(set(scores.values()), reverse=True)
    return [[who for who in attackers if scores[who] == score] for score in best_first]

"""The rules that are simply on or off."""

from fudgelog.core import Refusal, Table

SWITCHES = {
    "damage-roll": "Under damage=factors, whether the attacker adds a throw of the dice.",
    "postures": "Whether fighters may trade defense for offense, or the other way.",
    "wound-gifts": "Whether the gifts Pain Tolerance, Sturdy and Tough Hide have an effect.",
    "rerolls": "Whether a Fudge Point can buy a new throw.",
    "experience": "Whether traits are raised with experience points.",
}


def is_on(table: Table, key: str) -> bool:
    return table.rules[key] == "on"


def require(table: Table, key: str) -> None:
    if not is_on(table, key):
        raise Refusal(f"The house rule {key} is off.", "Set it to on first.")

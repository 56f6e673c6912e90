"""Limits, set far above real use. docs/rules.md lists them for users."""

NAME = 100
TEXT = 20_000
LEVEL = 100
POINTS = 10_000
ROUNDS = 1_000
DICE = 100
COUNT = 5_000
FIGHTERS = 200
THINGS = 1_000_000_000
ITEMS = 500
LIST = 5_000
REACTIONS = 10_000
ENTRY = 100_000_000
LINE = 2 * ENTRY

"""What a command is, core's own or a plugin's."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from fudgelog.events import Event
from fudgelog.events.internal import kebab_case

from .._base import limits
from .._base.errors import Refusal

_C = TypeVar("_C", bound="Command")


def about(
    text: str, *, flag: str | None = None, metavar: str | None = None, positional: bool = False
) -> Meta:
    """Describe a command's field, inside `Annotated`.

    A field with no default is an argument and any other an option, unless it is `positional`.
    """
    extra: dict[str, Any] = {"flag": flag, "metavar": metavar, "positional": positional}
    return Meta(description=text, extra={key: value for key, value in extra.items() if value})


Who = Annotated[str, Meta(extra={"names": "one"})]
"""A character's name. It is an id by the time the command is decided."""

Group = Annotated[str | tuple[str, ...], Meta(extra={"names": "cast"})]
"""Names, or `party`, `Thug*` and `Thug 1-3`, which stand for several."""

Fighters = Annotated[str | tuple[str, ...], Meta(extra={"names": "fighters"})]
"""A `Group` whose patterns match only those in the fight who can still act."""

Present = Annotated[str | tuple[str, ...], Meta(extra={"names": "present"})]
"""A `Group` whose patterns match only those in the fight, helpless or not."""

Bystanders = Annotated[str | tuple[str, ...], Meta(extra={"names": "bystanders"})]
"""A `Group` whose patterns match only those outside the fight who can act."""

Amount = Annotated[int, Meta(ge=-limits.LEVEL, le=limits.LEVEL)]

TypedDice = Annotated[
    str | None,
    about("The dice on the table, as faces or a total. Otherwise they are rolled.", metavar="DICE"),
]
"""The type of a field named `dice`, in a command with one roll."""

DiceByName = Annotated[
    dict[str, str | tuple[str, ...]],
    Meta(extra={"names": "keys"}),
    about("The dice on the table for one character. The rest are rolled.", metavar="NAME=DICE"),
]
"""The type of a field named `dice`, in a command in which several characters may roll."""

ModsByName = Annotated[
    dict[str, Amount],
    Meta(extra={"names": "keys"}),
    about("A bonus or penalty for one character.", flag="--mod", metavar="NAME=N"),
]


class Adjustment(Struct, frozen=True, omit_defaults=True):
    """What a boost or an amendment added to a character's roll.

    A boost costs a Fudge Point. With a plugin's `use`, it revises the dice and adds no `amount`.
    """

    who: str | None
    amount: Amount
    boost: bool = False
    use: str = ""


class Command(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag=kebab_case,
):
    """Something to do. Its docstring and fields give the command line its help and options."""

    example: ClassVar[str] = ""
    """Its arguments in one typical use, for `--help`."""

    for_players: ClassVar[tuple[str, ...] | None] = None
    """The fields that a player may set, if the command is theirs to give at a live table.

    Its first field that names anyone must then name their own characters.
    """

    why: Annotated[str, about("A reason, kept in the log.", metavar="TEXT")] = ""
    _adjustments: tuple[Adjustment, ...] = field(default=(), name="adjustments")

    def decide(self, table: Any) -> Iterable[Event]:
        """Given a `Table`, yield what happens or raise `Refusal`. Each event is applied at once.

        Boosts and amendments decide a command again, so it must read nothing but the table.
        """
        raise NotImplementedError(f"{type(self).__name__} has no decide() method")


class Question(Command, frozen=True):
    """A command that only reads and answers. Nothing is written."""

    def answer(self, table: Any) -> Iterable[str]:
        """Given a `Table` that has only what the asker may see, return lines of text."""
        raise NotImplementedError(f"{type(self).__name__} has no answer() method")

    def decide(self, table: Any) -> Iterable[Event]:
        raise Refusal("That command only answers, and has no place in the story.", code="invalid")


def adjustments_of(command: Command) -> tuple[Adjustment, ...]:
    return command._adjustments


def adjusted(command: _C, adjustments: Iterable[Adjustment]) -> _C:
    """The command with these adjustments in place of its own."""
    return replace(command, _adjustments=tuple(adjustments))

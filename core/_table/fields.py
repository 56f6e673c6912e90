"""A command's fields, described for whatever resolves or parses them."""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec import inspect as types

from .command import Command

Shape = Literal["flag", "int", "float", "text", "choice", "list", "mapping"]
_TOPICS = ("name", "trait", "item", "kind", "branch", "plugin", "use")


class Field(Struct, frozen=True):
    """One field of a command, with all that a command line or a form needs to ask for it.

    `values` is the shape of what a list or mapping holds. `names` is `one` for a character, `keys`
    for a mapping by character, or else the pool that a group is drawn from. `topic` is what the
    text, or a mapping's key, stands for: give it to `View.choices`.
    """

    name: str
    shape: Shape
    values: Shape
    choices: tuple[str, ...]
    required: bool
    positional: bool
    flag: str
    metavar: str
    help: str
    names: str | None
    topic: str
    default: Any


@cache
def fields_of(kind: type[Command]) -> tuple[Field, ...]:
    """The fields that a person may fill in, in their order."""
    info = types.type_info(kind)
    assert isinstance(info, types.StructType)
    return tuple(_describe(field) for field in info.fields if not field.name.startswith("_"))


@cache
def marked(kind: type[Command], mark: str) -> frozenset[str]:
    """The fields whose annotation has this key in its `extra`."""
    info, extras = types.type_info(kind), dict[str, dict[str, Any]]()
    assert isinstance(info, types.StructType)
    for field in info.fields:
        unwrap(field.type, extras.setdefault(field.name, {}))
    return frozenset(name for name, extra in extras.items() if mark in extra)


def _describe(field: types.Field) -> Field:
    extra: dict[str, Any] = {}
    kind = unwrap(field.type, extra)
    inner = getattr(kind, "value_type", None) or getattr(kind, "item_type", None)
    values = unwrap(inner, {}) if inner else kind
    return Field(
        name=field.name,
        shape=_shape(kind),
        values=_shape(values),
        choices=tuple(map(str, getattr(values, "values", ()))),
        required=field.required,
        positional=extra.get("positional", field.required and "flag" not in extra),
        flag=extra.get("flag") or f"--{field.name.replace('_', '-')}",
        metavar=extra.get("metavar", ""),
        help=extra.get("description", ""),
        names=extra.get("names"),
        topic="name" if "names" in extra else _topic(extra.get("metavar", "")),
        default=None if field.default is msgspec.NODEFAULT else field.default,
    )


def _topic(metavar: str) -> str:
    word = metavar.partition("=")[0].lstrip("[").lower()
    return "difficulty" if word == "level" else word if word in _TOPICS else "text"


def unwrap(kind: types.Type, extra: dict[str, Any]) -> types.Type:
    """Strip annotations into `extra`, and reduce a union to its most general member."""
    if isinstance(kind, types.Metadata):
        inner = unwrap(kind.type, extra)
        extra.update(kind.extra or {}, **(kind.extra_json_schema or {}))
        return inner
    if isinstance(kind, types.UnionType):
        members = [unwrap(member, extra) for member in kind.types]
        generality = (types.CollectionType, types.StrType, types.Type)
        usable = [member for member in members if not isinstance(member, types.NoneType)]
        return next(member for wide in generality for member in usable if isinstance(member, wide))
    return kind


def _shape(kind: types.Type) -> Shape:
    shapes: dict[type[types.Type], Shape] = {
        types.BoolType: "flag",
        types.IntType: "int",
        types.FloatType: "float",
        types.LiteralType: "choice",
        types.CollectionType: "list",
        types.DictType: "mapping",
    }
    return next((shape for known, shape in shapes.items() if isinstance(kind, known)), "text")


def command_json(command: Command) -> dict[str, Any]:
    """The command as it is stored."""
    stored: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(command))
    return stored

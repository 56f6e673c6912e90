"""Which commands a seat may give, and which of their fields it may fill in."""

from collections.abc import Collection
from typing import Literal

import msgspec

from fudgelog.events.internal import tag_of

from .. import commands as c
from .._base.errors import Refusal
from .._table.command import Command
from .._table.fields import Field, command_json, fields_of
from .._table.secrets import can_be_made_secret, secretive
from .._views.view import View

Role = Literal["narrator", "player", "spectator"]

# No dice, difficulty, modifier, waived penalty or secrecy, and no `--as`, which picks a level.
_PLAY: dict[type[Command], tuple[str, ...]] = {
    c.Roll: ("who", "trait"),
    c.Attack: ("who", "targets", "trait", "range", "stun", "disarm", "critical", "weapon"),
    c.Defend: ("who", "block", "trait"),
    c.Dodge: ("who", "trait", "cover"),
    c.Aim: ("who", "target"),
    c.Pickup: ("who", "cover"),
    c.Idle: ("who",),
    c.Undeclare: ("who",),
    c.Draw: ("who", "item"),
    c.Stow: ("who",),
    c.Give: ("who", "item", "count", "giver"),
    c.Use: ("who", "item", "count"),
    c.Boost: ("who", "use"),
    c.Shrug: ("who",),
    c.SpendOnStory: ("who", "text"),
    c.Note: ("text", "about"),
}
_LINES = ("gifts", "faults", "notes")
_OPEN_SHEET: dict[type[Command], tuple[str, ...]] = {
    c.Edit: ("who", "name", "skills", "attributes", "drop", "story", *_LINES),
    c.Raise: ("who", "trait", "by"),
    c.Equip: ("who", "item", "kind", "skill", "setting", "stun"),
    c.Unequip: ("who", "item"),
}
_NEW_SHEET: dict[type[Command], tuple[str, ...]] = {
    c.Add: (
        "name",
        "skills",
        "attributes",
        "story",
        "weapon",
        "kind",
        "weapon_skill",
        "armor",
        *_LINES,
    ),
}
_NEVER_A_PLAYERS = ("dice", "secret", "secret_to")
# Enabling a plugin runs its code on the Narrator's machine.
_OWNERS_ALONE = (c.EnablePlugin,)


class Forbidden(Refusal):
    """The seat may not do that."""

    code = "forbidden"


class Permissions:
    """What a seat with these characters may do, as things stand in its view."""

    def __init__(self, role: Role, characters: Collection[str], view: View) -> None:
        self._role, self._characters, self._view = role, characters, view
        self._open = view.rule("sheets") == "open"

    def fields(self, kind: type[Command]) -> tuple[Field, ...] | None:
        """Those that it may fill in, or None if the command is not for this seat."""
        if self._role == "narrator":
            offered = secretive(kind) if can_be_made_secret(kind) else kind
            return None if kind in _OWNERS_ALONE else fields_of(offered)
        if self._role != "player" or (names := self._players_fields(kind)) is None:
            return None
        allowed = {*names, "why"}.difference(_NEVER_A_PLAYERS)
        return tuple(field for field in fields_of(kind) if field.name in allowed)

    def _players_fields(self, kind: type[Command]) -> tuple[str, ...] | None:
        if not self._characters:
            return _NEW_SHEET.get(kind) if self._open else None
        # Not inherited: each class speaks for itself.
        declared = vars(kind).get("for_players")
        # An older plugin may use that name for a field or a method.
        declared = declared if isinstance(declared, tuple) else None
        return _PLAY.get(kind) or (self._open and _OPEN_SHEET.get(kind)) or declared

    def require(self, command: Command) -> None:
        """Refuse a command, or a field, that is not for this seat. No name is looked up."""
        if (fields := self.fields(kind := type(command))) is None:
            raise self.refusal(kind)
        if self._role == "narrator":
            return
        allowed = {field.name for field in fields}
        given = command_json(command)
        for field in msgspec.structs.fields(kind):
            if field.encode_name in given and field.name not in allowed:
                raise Forbidden(
                    f"Only the Narrator may set '{field.encode_name}'.", "Leave it out."
                )

    def refusal(self, kind: type[Command]) -> Forbidden:
        if self._role == "narrator":
            return Forbidden("A plugin can be enabled only at the terminal.")
        if self._role == "spectator":
            return Forbidden("A spectator only watches.", "Ask the Narrator for a player's link.")
        if not self._open and kind in (_OPEN_SHEET if self._characters else _NEW_SHEET):
            return Forbidden("The sheets are closed.", "Ask the Narrator to open them.")
        if not self._characters:
            return Forbidden("You have no character in play.", "Ask the Narrator.")
        return Forbidden(f"Only the Narrator may use '{tag_of(kind)}'.")

    def require_own(self, command: Command) -> None:
        """The first field that names anyone says who acts. Call this once names are ids."""
        naming = (field for field in fields_of(type(command)) if field.names)
        actor = next((field for field in naming if field.name not in _NEVER_A_PLAYERS), None)
        if actor is None or type(command) in _NEW_SHEET:
            return
        # A player gives only what is theirs.
        named = getattr(command, "giver" if type(command) is c.Give else actor.name) or ()
        actors = {named} if isinstance(named, str) else set(named)
        party = {who for who, one in self._view.state().characters.items() if not one.npc}
        if not actors or not actors <= party.intersection(self._characters):
            raise Forbidden("You may act only for your own character.")

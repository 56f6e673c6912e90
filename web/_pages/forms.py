"""A form for any command, derived from the fields that the seat may fill in."""

from collections.abc import Iterable
from typing import Any, Literal, get_args

from msgspec import Struct

from fudgelog.core import Field, Refusal, Standing
from fudgelog.events import SEVERITIES, Entry, Range, Rolled

from . import labels, wording
from .people import People
from .scene import Scene

Widget = Literal["tick", "one", "several", "select", "amount", "line", "lines", "each", "pairs"]
Options = list[tuple[str, str]]
"""Each is a value and its label."""

# A field lists its choices by the alphabet, which is not how these run.
_NATURAL_ORDER = (*SEVERITIES, *get_args(Range))
_MOST_BUTTONS = 12
_PROSE = ("text", "story", "narrator_note")


class Asked(Struct, forbid_unknown_fields=True):
    """`fixed` fields are not shown, and `given` ones start filled in.

    `chosen` are the characters selected on the board, for the first field that names any.
    `only` narrows a command with several uses to the fields of one, which `title` then names.
    `replaces` is the entry whose command this one is to be put in place of.
    """

    type: str
    fixed: dict[str, Any] = {}
    given: dict[str, Any] = {}
    chosen: list[str] = []
    only: list[str] | None = None
    title: str = ""
    replaces: int | None = None


class Control(Struct, frozen=True):
    """`options` are to pick from, or for a `line` or the keys of `pairs` only suggested.

    `was` is what the sheet has now, which need not be sent again. `blank` is a `select` that is
    left alone, as a value and its label.
    """

    field: Field
    label: str
    help: str
    widget: Widget
    options: Options
    value: Any
    was: Any
    up_front: bool
    blank: tuple[str, str]


class Form:
    def __init__(self, scene: Scene, asked: Asked) -> None:
        allowed = scene.seat.commands()
        # One of fudgelog's own may be asked for by its full name, in case a plugin has the short.
        self.type = asked.type.removeprefix("core.")
        self.name = asked.type if asked.type in allowed else self.type
        if self.name not in allowed or (asked.replaces and "amend" not in allowed):
            raise Refusal("You can't do that just now.", "Ask the Narrator.", code="forbidden")
        fields = allowed[self.name]
        self._scene, self._fields = scene, fields
        self.asked, self.fixed = asked, dict(asked.fixed)
        self._given = dict(asked.given)
        self._actor = next((one for one in fields if one.names and one.positional), None)
        if self.type == "give" and not scene.narrator:
            self._actor = next((one for one in fields if one.name == "giver"), self._actor)
        self._fill_actor(asked.chosen)
        self._values = self._given | self.fixed
        self._sheet = self._sheet_being_edited()
        acting = _as_list(self.fixed.get(self._actor.name)) if self._actor else []
        giving = _as_list(self.fixed.get("giver"))
        self._people = People(scene, self.type, self._actor, acting + giving, bool(asked.replaces))
        controls = [self._control(field) for field in fields if self._shows(field)]
        self.controls = sorted(controls, key=lambda control: labels.place(self.type, control.field))

    @property
    def subject(self) -> list[str]:
        """The names of those whom it is for, where no control shows them."""
        ids = _as_list(self.fixed.get(self._actor.name)) if self._actor else []
        return [one.name for one in self._scene.everyone if one.id in ids]

    @property
    def title(self) -> str:
        if self.type == "amend" and (entry := self._entry) and not self.asked.title:
            return f"Correct entry #{entry.origin}"
        return self.asked.title or wording.title(self.type, self._scene.narrator)

    @property
    def thrown(self) -> dict[str, str]:
        """The dice that each one has in the entry that is being corrected."""
        throws: dict[str, list[str]] = {}
        for roll in self._entry.of(Rolled) if self._entry else ():
            throws.setdefault(roll.who or "", []).append(wording.typed(roll.dice))
        return {who: " / ".join(dice) for who, dice in throws.items()}

    @property
    def _entry(self) -> Entry | None:
        view, seq = self._scene.view, self._values.get("seq")
        return view.entry(seq) if isinstance(seq, int) and 0 < seq <= view.seq else None

    @property
    def retries(self) -> dict[str, list[tuple[str, dict[str, object]]]]:
        """The ways past a refusal that this form's fields allow."""
        fields = self._scene.seat.commands()["amend"] if self.asked.replaces else self._fields
        names = {field.name for field in fields}
        return {
            code: [(words, change) for words, change in ways if change.keys() <= names]
            for code, ways in wording.RETRIES.items()
        }

    def _shows(self, field: Field) -> bool:
        only, unasked = self.asked.only, f"{self.type}.{field.name}" in labels.UNASKED
        if field.topic == "use" and not self._scene.view.choices("use"):
            return False
        return field.name in only if only is not None else not (unasked or field.name in self.fixed)

    def _fill_actor(self, chosen: list[str]) -> None:
        if (actor := self._actor) is None or actor.name in self.fixed | self._given:
            return
        mine = [one.id for one in self._scene.mine]
        if ids := mine if len(mine) == 1 else chosen:
            # One sheet is edited from what it has now.
            settled = len(mine) == 1 or (self.type == "edit" and len(ids) == 1)
            filled = self.fixed if settled else self._given
            filled[actor.name] = ids if actor.shape == "list" else ids[0]

    def _sheet_being_edited(self) -> dict[str, Any]:
        one = next((one for one in self._scene.everyone if [one.id] == self.fixed.get("who")), None)
        if one is None or self.type != "edit":
            return {}
        word = self._scene.view.level_word
        return {
            "name": one.name,
            "story": one.story,
            "npc": one.npc,
            "side": one.side,
            "template": one.template,
            "narrator_note": one.narrator_note,
            "gifts": list(one.gifts),
            "faults": list(one.faults),
            "notes": list(one.notes),
            "skills": {name: word(level) for name, level in one.skills.items()},
            "attributes": {name: word(level) for name, level in one.attributes.items()},
        }

    def _control(self, field: Field) -> Control:
        was = self._sheet.get(field.name)
        value = self._given.get(field.name, field.default if was is None else was)
        if field.shape == "mapping":
            value = (was or {}) | (value if isinstance(value, dict) else {})
        elif field.shape == "list":
            dropped = _as_list(self._given.get("drop")) if was else []
            value = [one for one in was or () if one not in dropped]
            value += _as_list(self._given.get(field.name, field.default))
        widget, options = self._widget(field)
        label, help = labels.label(self.type, field)
        up_front = field.required or labels.is_up_front(self.type, field)
        if self.asked.only is not None or (self.asked.replaces and field.name in self._given):
            up_front = True
        if field.name == "dice" and self._scene.view.rule("ask") != "nobody":
            up_front = True
        if (self.type, field.name) == ("attack", "range") and self._anyone_shoots():
            up_front = True
        if self.type == "add" and field.name in ("count", "side", "npc") and not self.asked.only:
            # Only NPCs come by the handful, and are on other sides.
            up_front = (field.name == "npc") != bool(self._values.get("npc"))
        blank = labels.blank(self.type, field)
        if self.asked.replaces and field.topic == "kind" and value != blank[0]:
            blank = ("", "As usual")
        return Control(field, label, help, widget, options, value, was, up_front, blank)

    def _anyone_shoots(self) -> bool:
        attackers = self._named([self._actor] if self._actor else []) or self._scene.cast
        return any(item.role == "ranged" for one in attackers for item in one.items)

    def _widget(self, field: Field) -> tuple[Widget, Options]:
        if field.shape == "mapping":
            if field.topic == "name" and (rolling := self._rolling()):
                return "each", rolling
            if field.metavar.startswith("WOUND="):
                return "each", [(severity, wording.spoken(severity)) for severity in SEVERITIES]
            return "pairs", self._suggestions(field)
        if field.names:
            people = [(one.id, one.name) for one in self._people.offered(field)]
            if field.shape == "list":
                return "several", people
            return "one" if field.required and len(people) <= _MOST_BUTTONS else "select", people
        if field.shape == "flag":
            words = [word.lstrip("-") for word in field.flag.split("/")]
            both = list(zip(("true", "false"), map(wording.option, words), strict=False))
            return ("one", both) if len(both) == 2 else ("tick", [])
        if field.choices:
            ordered = sorted(field.choices, key=_natural_place)
            options = [(value, wording.option(value)) for value in ordered]
            return "several" if field.shape == "list" else "one", options
        if field.shape in ("int", "float"):
            return "amount", []
        if field.shape == "list" or field.name in _PROSE:
            return "lines", []
        if field.name == "side":
            sides = dict.fromkeys(["party", "foes", *(one.side for one in self._scene.cast)])
            return "line", [(side, side) for side in sides]
        if field.topic in ("difficulty", "kind", "branch", "plugin", "use"):
            values = self._scene.view.choices(field.topic)
            named = field.topic in ("branch", "plugin")
            return "select", [(one, one if named else wording.spoken(one)) for one in values]
        return "line", self._suggestions(field)

    def _named(self, fields: Iterable[Field]) -> list[Standing]:
        naming = (field for field in fields if field.names and (field.positional or field.required))
        ids = [who for field in naming for who in _as_list(self._values.get(field.name))]
        return [one for one in self._scene.cast if one.id in ids]

    def _rolling(self) -> Options:
        """Who may have dice in this command: those it names, or who rolled in the entry."""
        view = self._scene.view
        if entry := self._entry:
            ids = dict.fromkeys(roll.who for roll in entry.of(Rolled))
            return [(who or "", view.name(who) if who else "The dice") for who in ids]
        if self._actor:
            return [(one.id, one.name) for one in self._named(self._fields)]
        fighters = (one for side in self._scene.sides.values() for one in side)
        return [(one.id, one.name) for one in fighters if one.fighting and not one.helpless]

    def _suggestions(self, field: Field) -> Options:
        """A trait is that of whoever the form has named last before it."""
        earlier = reversed(self._fields[: self._fields.index(field)])
        whose = next(filter(None, (self._named([one]) for one in earlier)), [])
        if self.type == "give":
            givers = _as_list(self._values.get("giver"))
            if not (whose := [one for one in self._scene.cast if one.id in givers]):
                things = (thing.name for one in self._scene.cast for thing in one.things)
                return [(name, name) for name in dict.fromkeys(things)]
        about = [] if field.shape == "mapping" else [one.name for one in whose]
        return [(one, one) for one in self._scene.view.choices(field.topic, about)]


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _natural_place(choice: str) -> int:
    return _NATURAL_ORDER.index(choice) if choice in _NATURAL_ORDER else -1

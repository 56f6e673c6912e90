"""Whom a form offers for a field that names someone: those who could be meant, likeliest first."""

from collections.abc import Iterable

from msgspec import Struct

from fudgelog.core import Field, Standing

from .scene import Scene


class People(Struct, frozen=True):
    """`actor` is the field that says who acts, and `acting` the ids of those already settled.

    A form that is `rewriting` the past can't go by how things stand now.
    """

    scene: Scene
    command: str
    actor: Field | None
    acting: list[str]
    rewriting: bool

    def offered(self, field: Field) -> Iterable[Standing]:
        scene = self.scene
        if field is self.actor and not scene.narrator:
            return scene.mine
        if field.name == "secret_to":
            return [one for one in scene.cast if not one.npc]
        if field.name == "like":
            return scene.everyone
        if self.rewriting:
            return scene.cast
        if self.command == "treat" and field is self.actor:
            return [one for one in scene.cast if one.wounds]
        if self.command == "treat" and field.name == "by":
            return [one for one in scene.cast if not one.helpless]
        if field.names == "bystanders":
            return [one for one in scene.cast if not one.fighting]
        others = [one for one in scene.cast if one.id not in self.acting]
        among_fighters = self.actor is not None and self.actor.names == "fighters"
        if scene.fight and (field.names in ("fighters", "present") or among_fighters):
            own = {one.side for one in scene.cast if one.id in self.acting}
            fighters = (one for one in others if one.fighting)
            return sorted(fighters, key=lambda one: (one.side in own, one.helpless))
        return sorted(others if self.command == "give" else scene.cast, key=lambda one: one.npc)

"""Everyone's sheet as it stands, those who have left the story too."""

from fudgelog.core import Standing, View


def sheets(view: View) -> dict[str, list[Standing]]:
    """The sheets under each heading that has any."""
    cast = view.overview().characters
    gone = [one.id for one in view.state().retired()]
    others = "Met along the way" if view.players else "The Narrator's cast"
    groups = {
        "The party": [one for one in cast if not one.npc],
        others: [one for one in cast if one.npc],
        "Gone from the story": list(view.overview(gone).characters) if gone else [],
    }
    return {heading: group for heading, group in groups.items() if group}


def differing(one: Standing, other: Standing, fields: list[str]) -> list[str]:
    return [field for field in fields if getattr(one, field) != getattr(other, field)]

"""Everyone's sheet as it stands, those who have left the story too."""

from fudgelog.core import Overview, Standing, View


def sheets(view: View, overview: Overview) -> dict[str, list[Standing]]:
    """The sheets under each heading that has any."""
    gone = [one.id for one in view.state().retired()]
    others = "Met along the way" if view.players else "The Narrator's cast"
    groups = {
        "The party": [one for one in overview.characters if not one.npc],
        others: [one for one in overview.characters if one.npc],
        "Gone from the story": list(view.overview(gone).characters) if gone else [],
    }
    return {heading: cast for heading, cast in groups.items() if cast}

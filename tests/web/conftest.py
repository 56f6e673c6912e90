import pytest
from support.live import Live


@pytest.fixture
def serve(folder):
    """Starts a table on `test.fudge`, which must exist. It takes the arguments of `Live`."""
    tables = []

    def start(path=folder / "test.fudge", **options):
        tables.append(Live(path, **options))
        return tables[-1]

    yield start
    for table in tables:
        table.stop()


@pytest.fixture
def live(fudge, serve):
    """A table with Zoë and Odo, a thug who has appeared, and Vexley, who has not."""
    fudge.script(
        """
        add Zoë --skill Sword=Great --skill Climbing=Good --weapon Sword
        add Odo --skill Medicine=Good
        add Thug --npc --skill Club=Fair --skill Skulduggery=Good --weapon Club
        add Vexley --npc --skill Poisoning=Superb --story "The ferryman's murderer"
        roll Thug Club --dice 0
        """
    )
    return serve()

"""Play finds the bundled plugins without reading entry points, and must find the same."""

from fudgelog.core._plugins.installed import bundled_for_play, installed_plugins


def described(plugins):
    return [(name, one.name, one.role, one.load(), one.version()) for name, one in plugins]


def test_they_are_those_of_the_entry_points_in_the_same_order():
    declared = [one for one in installed_plugins({}).items() if one[1].role in ("rules", "dice")]
    assert declared and described(bundled_for_play().items()) == described(declared)

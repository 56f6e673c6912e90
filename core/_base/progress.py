"""Reporting on long work."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Told now and then how much of some long work is done, and how much there is."""

"""Turning commands into entries: play, undo, branches, boosts and amendments."""

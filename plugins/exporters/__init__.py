"""Formats for `fudge export`."""

"""Readers of character sheets."""

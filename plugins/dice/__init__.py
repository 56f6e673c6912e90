"""Dice sources."""

"""Errors, limits and files: what everything else stands on."""

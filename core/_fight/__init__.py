"""Declarations and the round."""

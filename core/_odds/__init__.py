"""Chances, found by playing the real rules with every throw or with many."""

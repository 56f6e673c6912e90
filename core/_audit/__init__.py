"""The audit: whether each entry is what the rules of its time make of its command."""

"""Pure rules that need no table."""

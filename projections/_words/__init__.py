"""The English for entries, values and differences. No fold depends on it."""

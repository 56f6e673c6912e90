"""The SQLite file: its permanent rows, their hash chain, and the caches beside them."""

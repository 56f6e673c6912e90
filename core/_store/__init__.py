"""The log in SQLite: its chain, snapshots, verification and JSONL."""

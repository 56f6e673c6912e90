"""From a command to entries: deciding, undo, branches, boosts and amendments."""

"""Where things are kept that belong to this user and to no campaign."""

import os
import sys
from pathlib import Path


def state_folder() -> Path:
    """The user's folder for the prompt's history and the table's links. It may not exist yet."""
    if chosen := os.environ.get("XDG_STATE_HOME"):
        return Path(chosen, "fudgelog")
    usual = Path.home() / ".local/state/fudgelog"
    # Not the roaming profile, which is copied to other machines.
    local = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local"
    places = {"win32": local, "darwin": Path.home() / "Library/Application Support"}
    native = Path(places.get(sys.platform, usual.parent), "fudgelog")
    # The first release used the usual one on every system.
    return usual if usual.is_dir() and not native.is_dir() else native

"""Where things are kept that belong to this user and to no campaign."""

import os
import sys
from pathlib import Path


def state_folder() -> Path:
    """The user's folder for the prompt's history and the table's links. It may not exist yet."""
    if chosen := os.environ.get("XDG_STATE_HOME"):
        return Path(chosen, "fudgelog")
    # The first release used this one on every system.
    if (usual := Path.home() / ".local/state/fudgelog").is_dir():
        return usual
    # Not the roaming profile, which is copied to other machines.
    local = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local"
    native = {"win32": local, "darwin": Path.home() / "Library/Application Support"}
    return Path(native.get(sys.platform, usual.parent), "fudgelog")

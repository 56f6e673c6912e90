"""The `fudge` program: words in, a command to `Campaign`, a result out."""

import gc
from collections.abc import Sequence
from typing import NoReturn

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """The `fudge` program."""
    # What the program imports lives as long as it does, so the collector need never look at it.
    if own_process := arguments is None:
        gc.disable()
    from ._main import main

    if own_process:
        gc.freeze()
        gc.enable()
    main(arguments)

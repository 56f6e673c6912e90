"""The `fudge` program: words in, a command to `Campaign`, a result out."""

from ._main import main

__all__ = ["main"]

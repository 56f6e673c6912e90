"""The live table: a campaign served to browsers and to programs over HTTP."""

from ._server import Server

__all__ = ["Server"]

"""A feed of the players' story to a Discord channel, through a webhook."""

from ._feed import Feed

__all__ = ["Feed"]

"""How far a feed has got. It is kept beside the campaign, which the feed never writes to."""

from pathlib import Path

import msgspec
from msgspec import Struct

from .._base.drafts import replace_all, scratch_in
from .._base.errors import Refusal
from .._base.files import file_errors


class Bookmark(Struct, frozen=True):
    """All is posted up to the entry `seq`, and so are the first `lines` of the next.

    `head` is where the posted story ends, and `receipt` shows whether the campaign still has that
    past. Up to the entry `moved`, at which the feed came to this branch, only the story is told.
    """

    branch: str
    seq: int
    head: int
    receipt: str
    lines: int = 0
    moved: int = 0


class Bookmarks:
    """One for each channel. A campaign in memory has no file for them."""

    def __init__(self, campaign: Path | None) -> None:
        self._path = campaign and campaign.with_name(f"{campaign.name}-discord.json")

    def read(self) -> dict[str, Bookmark]:
        if self._path is None or not self._path.exists():
            return {}
        with file_errors("read", self._path):
            data = self._path.read_bytes()
        try:
            return msgspec.json.decode(data, type=dict[str, Bookmark])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Refusal(
                f"{self._path} is damaged, so the feed can't tell how far it got.",
                "Delete it.",
                code="feed-lost",
            ) from error

    def keep(self, channel: str, bookmark: Bookmark) -> None:
        if self._path is None:
            return
        data = msgspec.json.encode(self.read() | {channel: bookmark})
        with file_errors("write", self._path), scratch_in(self._path.parent) as folder:
            (draft := folder / self._path.name).write_bytes(data)
            replace_all({draft: self._path})

"""The packed batches of retired characters, stored once and not in every snapshot."""

from functools import lru_cache
from hashlib import sha256

from fudgelog.projections import State
from fudgelog.projections.internal import packed_as, retired_of

from .connection import Connection


@lru_cache(maxsize=4096)
def _digest(batch: bytes) -> bytes:
    return sha256(batch).digest()[:16]


class Batches:
    """A batch is named by its digest, so one that has been read once can't go stale."""

    def __init__(self, connection: Connection) -> None:
        self._query = connection.query
        self._read: dict[bytes, bytes] = {}
        self._unsound: set[bytes] = set()

    def put_away(self, state: State) -> State:
        """Store the state's batches, and return it with their digests in their place."""
        digests = tuple(map(_digest, packed := retired_of(state).packed))
        stored = {digest for (digest,) in self._query("SELECT digest FROM batches")} - self._unsound
        self._unsound = self._unsound.difference(digests)
        for digest, batch in zip(digests, packed, strict=True):
            if digest not in stored:
                self._query("INSERT OR REPLACE INTO batches VALUES (?, ?)", (digest, batch))
        return packed_as(state, digests)

    def bring_back(self, state: State) -> State | None:
        """The reverse of `put_away`, or None if a batch is missing or damaged."""
        digests = retired_of(state).packed
        if not self._read.keys() >= set(digests):
            stored = self._stored()
            self._unsound = {key for key, batch in stored.items() if not _is_sound(key, batch)}
            self._read |= {key: stored[key] for key in stored.keys() - self._unsound}
        if not self._read.keys() >= set(digests):
            return None
        packed = tuple(map(self._read.__getitem__, digests))
        return packed_as(state, packed)

    def are_sound(self) -> bool:
        return all(_is_sound(digest, batch) for digest, batch in self._stored().items())

    def _stored(self) -> dict[bytes, bytes]:
        return dict(self._query("SELECT digest, data FROM batches"))


def _is_sound(digest: bytes, batch: object) -> bool:
    return isinstance(batch, bytes) and _digest(batch) == digest

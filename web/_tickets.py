"""Tickets: which token takes which seat. They are kept apart from the campaign, which is shared."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from fudgelog.core import Campaign, Refusal, Role, state_folder
from fudgelog.projections import MAIN_BRANCH

from ._refusals import Refused


def _new_token() -> str:
    return secrets.token_hex(20)


class Ticket(Struct, frozen=True):
    """`id` is `narrator`, `spectator`, `newcomer`, or the id of a player's own character."""

    id: str
    role: Role
    characters: tuple[str, ...] = ()
    token: str = field(default_factory=_new_token)

    def __repr__(self) -> str:
        return f"Ticket({self.id!r})"


class _Stored(Struct, frozen=True):
    branch: str
    tickets: dict[str, Ticket]


_STANDING: dict[str, Role] = {
    "narrator": "narrator",
    "spectator": "spectator",
    "newcomer": "player",
}


class Tickets:
    """One campaign's tickets, and the branch that its table shows.

    Any thread may read them. Only the one that owns the campaign changes them.
    """

    def __init__(self, campaign: Campaign) -> None:
        view = campaign.view()
        first = view.entry(1)
        # A new campaign that takes an old one's file name must not honour its links.
        identity = f"{campaign.path and campaign.path.resolve()} {first.time} {view.title}"
        self.campaign_id = sha256(os.fsencode(identity)).hexdigest()[:16]
        self._path = state_folder() / "tables" / f"{self.campaign_id}.json"
        self._stored = _Stored(view.branch, {})
        self.reload()
        if self.branch not in view.branches():
            self.show(MAIN_BRANCH)
        for id, role in _STANDING.items():
            if id not in self._stored.tickets:
                self._put(Ticket(id, role))

    @property
    def branch(self) -> str:
        return self._stored.branch

    def __getitem__(self, id: str) -> Ticket:
        return self._stored.tickets[id]

    def __iter__(self) -> Iterator[Ticket]:
        return iter(self._stored.tickets.values())

    def with_token(self, token: str) -> Ticket | None:
        offered = token.encode(errors="replace")
        return next((t for t in self if secrets.compare_digest(t.token.encode(), offered)), None)

    def of_character(self, who: str) -> Ticket:
        """A player character has a ticket from the first time that it is asked for."""
        return self._stored.tickets.get(who) or self._put(Ticket(who, "player", (who,)))

    def revoke(self, ticket: Ticket) -> Ticket:
        """The seat stays, under a new token."""
        return self._put(replace(ticket, token=_new_token()))

    def remove(self, id: str) -> None:
        self._save(replace(self._stored, tickets={one.id: one for one in self if one.id != id}))

    def assign(self, ticket: Ticket, characters: tuple[str, ...]) -> Ticket:
        return self._put(replace(ticket, characters=characters))

    def show(self, branch: str) -> None:
        self._save(replace(self._stored, branch=branch))

    def reload(self) -> bool:
        """Take in what another server on this campaign has changed, and say whether it has."""
        before = self._stored
        try:
            self._stored = msgspec.json.decode(self._path.read_bytes(), type=_Stored)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError) as error:
            raise Refusal(
                f"The table's links can't be read from {self._path}.",
                "Delete that file, and everyone gets a new link.",
            ) from error
        return self._stored != before

    def _put(self, ticket: Ticket) -> Ticket:
        self._save(replace(self._stored, tickets=self._stored.tickets | {ticket.id: ticket}))
        return ticket

    def _save(self, stored: _Stored) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Only its owner can read a temporary file.
            handle, draft = tempfile.mkstemp(dir=self._path.parent)
            with os.fdopen(handle, "wb") as file:
                file.write(msgspec.json.encode(stored))
                file.flush()
                os.fsync(handle)
            Path(draft).replace(self._path)
        except OSError as error:
            raise Refused(
                507,
                "disk-full",
                f"The table's links can't be saved in the state folder: {error.strerror}.",
                "The Narrator can free some space, or name another folder in XDG_STATE_HOME.",
            ) from error
        self._stored = stored

"""What to post next, and trying until it is posted."""

import time
from collections.abc import Callable
from typing import NoReturn

from msgspec.structs import replace

from .._base.errors import Refusal, caution
from .._campaign import Campaign
from .._views.view import View
from ._bookmark import Bookmark, Bookmarks
from ._news import branch_now, moved_to, news
from ._webhook import NotNow, Webhook
from ._wording import MESSAGE, entry_lines, escaped, length, receipt_line

_POLL_SECONDS = 1
_LONGEST_BACKOFF_SECONDS = 60


class Feed:
    """Posts what the players may see of one branch. It only reads, so it never holds up play.

    It resumes where this webhook's feed stopped. A new one begins with what happens next, and
    stays on the current branch. `since` makes it begin after that entry, and `move` brings it to
    the current branch. `warn` is told of each outage, and when play is on another branch.
    """

    def __init__(
        self,
        campaign: Campaign,
        address: str,
        *,
        since: int | None = None,
        move: bool = False,
        warn: Callable[[str], None] | None = None,
    ) -> None:
        self._campaign, self._webhook = campaign, Webhook(address)
        self._warn = warn or (lambda message: None)
        self._bookmarks = Bookmarks(campaign.path)
        self._not_before, self._away = 0.0, False
        view, kept = campaign.view(), self._bookmarks.read().get(self._webhook.channel)
        self._greeted = kept is not None
        if kept and since is None:
            _require_past(view, kept)
            self._place = moved_to(view, kept) if move and kept.branch != view.branch else kept
        else:
            stays = kept and not move and view.holds(kept.receipt)
            branch = branch_now(view, kept)[0] if kept and stays else view.branch
            seq = view.seq if since is None else since
            self._place = Bookmark(branch, seq, view.entry(seq or 1).head, view.receipt)

    def catch_up(self) -> int:
        """Post all that is waiting, however long Discord is away. Returns how many messages."""
        posted = failures = 0
        while True:
            time.sleep(max(0, self._not_before - time.monotonic()))
            # Worded anew for each try, so that a slip hidden during an outage is never posted.
            content, place = self._next_message()
            try:
                if content:
                    self._post(content)
            except NotNow as trouble:
                failures += 1
                seconds = trouble.seconds or min(2**failures, _LONGEST_BACKOFF_SECONDS)
                self._not_before = time.monotonic() + seconds
                self._warn(f"{trouble} Trying again in {seconds:.0f} s.")
                continue
            if content or place != self._place:
                self._bookmarks.keep(self._webhook.channel, place)
            self._place, self._greeted = place, self._greeted or bool(content)
            if not content:
                return posted
            posted, failures = posted + 1, 0

    def follow(self) -> NoReturn:
        """Post things as they happen, without end."""
        while True:
            seq = self._campaign.seq
            self.catch_up()
            while self._campaign.seq == seq:
                time.sleep(_POLL_SECONDS)

    def sign_off(self) -> bool:
        """Post a receipt, since the evening's last episode has no next one to close it.

        It tries once, and says whether that worked.
        """
        if self._not_before > time.monotonic() + _POLL_SECONDS * 5:
            return False
        time.sleep(max(0, self._not_before - time.monotonic()))
        try:
            self._post(receipt_line(self._campaign.view(), "Receipt so far"))
        except NotNow:
            return False
        return True

    def _post(self, content: str) -> None:
        pause = self._webhook.post(content)
        self._not_before = time.monotonic() + pause

    def _next_message(self) -> tuple[str, Bookmark]:
        """As many whole entries as fit, or as many lines of a longer one, and the place after."""
        view, place = self._view_and_place()
        said = [] if self._greeted else [_greeting(view)]
        for entry in news(view, place):
            lines = entry_lines(view, entry, self._webhook.without_secret)
            start = place.lines if entry.seq == place.seq + 1 else 0
            fit = _fitting(said, lines[start:])
            if start + fit < len(lines):
                if not said:
                    said, place = lines[start:][:fit], replace(place, lines=start + fit)
                    return "\n".join(said), replace(place, seq=entry.seq - 1)
                return "\n".join(said), place
            said += lines[start:]
            head = entry.seq if view.in_story(entry.seq) else place.head
            place = replace(place, seq=entry.seq, head=head, receipt=view.receipt, lines=0)
        return "\n".join(said), Bookmark(
            view.branch, view.seq, view.branches()[view.branch], view.receipt
        )

    def _view_and_place(self) -> tuple[View, Bookmark]:
        whole = self._campaign.view()
        branch, touched = branch_now(whole, self._place)
        was_away, self._away = self._away, branch != whole.branch
        if self._away and not was_away:
            words = f"The feed stays on the branch {branch}, while play is on {whole.branch}."
            self._warn(caution(words, "feed-waits"))
        view = self._campaign.view(players=True, branch=branch)
        return view, moved_to(view, self._place) if touched else self._place


def _require_past(view: View, kept: Bookmark) -> None:
    if not view.holds(kept.receipt):
        raise Refusal(
            "This campaign does not hold the past that was posted to that channel.",
            "It was replaced, or restored from a backup.",
            code="feed-lost",
        )


def _greeting(view: View) -> str:
    return f"**{escaped(' '.join(view.title.split())[:200])}** is told here as it happens."


def _fitting(said: list[str], lines: list[str]) -> int:
    """How many of the lines there is room for after what is said."""
    room = MESSAGE + 1 - sum(length(line) + 1 for line in said)
    for count, line in enumerate(lines):
        if (room := room - length(line) - 1) < 0:
            return count
    return len(lines)

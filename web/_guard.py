"""What every request passes first: its host, origin, type and rate. And every answer's headers."""

import time
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from . import _limits
from ._refusals import Refused, refusal_response
from ._requests import find_ticket, table_of

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    # With `no-referrer`, a browser would send `Origin: null`.
    b"referrer-policy": b"same-origin",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}
_MOST_SENDERS = 10_000


class Guard:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public = urlsplit(public_url or "")
        self._allowances: dict[object, tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, own = True, dict(message["headers"])
                added = [header for header in _HEADERS.items() if header[0] not in own]
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            self._admit(HTTPConnection(scope))
            await self._app(scope, receive, send_with_headers)
        except (ClientDisconnect, TimeoutError):
            # A phone that left, or stopped reading its stream.
            pass
        except Exception as error:
            ticket = find_ticket(HTTPConnection(scope))
            response = refusal_response(error, ticket.role if ticket else None)
            if not started:
                await response(scope, receive, send_with_headers)

    def _admit(self, request: HTTPConnection) -> None:
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not self._is_ours(host):
            raise Refused(
                403,
                "wrong-host",
                "This table does not answer to that name.",
                "Use its numeric address, or start it with --public-url.",
            )
        public = [f"{self._public.scheme}://{self._public.netloc}"] if self._public.netloc else []
        if origin is not None and origin not in (f"http://{host}", f"https://{host}", *public):
            raise Refused(403, "wrong-origin", "Another site's page may not use this table.")
        posts = request.scope["method"] not in ("GET", "HEAD")
        self._count(request, posts)
        # Another site's form can send anything but JSON.
        kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if posts and kind != "application/json":
            raise Refused(415, "not-json", "Only JSON is taken.", "Send it as application/json.")
        if request.client and request.client.host != request.scope["server"][0]:
            table_of(request).visited = True

    def _is_ours(self, host: str) -> bool:
        """Any other name may be a stranger's, pointed at this machine."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in ("localhost", self._public.hostname) or bool(ip_address(name))
        except ValueError:
            return False

    def _count(self, request: HTTPConnection, posts: bool) -> None:
        ticket, now = find_ticket(request), time.monotonic()
        sender = (ticket and ticket.id, request.client and request.client.host, posts)
        most, rate = _limits.POSTS if posts else _limits.READS
        left, then = self._allowances.get(sender, (most, now))
        if (left := min(most, left + (now - then) * rate)) < 1:
            raise Refused(429, "too-fast", "That is too many requests.", "Wait a moment.")
        if len(self._allowances) > _MOST_SENDERS:
            self._allowances.clear()
        self._allowances[sender] = (left - 1, now)

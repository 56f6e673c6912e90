"""What a route needs of a request: its table, its seat, its query and its body."""

import asyncio
from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from fudgelog.core import Seat

from . import _limits
from ._refusals import Refused, no_seat
from ._table import LiveTable
from ._tickets import Ticket

_T = TypeVar("_T")
_YEAR = 365 * 24 * 3600

Number = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]


def table_of(request: HTTPConnection) -> LiveTable:
    table: LiveTable = request.app.state.table
    return table


def find_ticket(request: HTTPConnection) -> Ticket | None:
    """By the bearer token, or else by a cookie: that of `?seat=ID`, or the latest claimed."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        token = request.cookies.get(_cookie(request, request.query_params.get("seat")), "")
    return table_of(request).tickets.with_token(token.strip())


def ticket_of(request: HTTPConnection) -> Ticket:
    if ticket := find_ticket(request):
        return ticket
    raise no_seat()


def narrators_ticket(request: HTTPConnection) -> Ticket:
    if (ticket := ticket_of(request)).role != "narrator":
        raise Refused(403, "forbidden", "Only the Narrator may do that.")
    return ticket


def _cookie(request: HTTPConnection, seat: str | None) -> str:
    # Cookies cross ports, so two tables on one machine need two names.
    return f"fudge-{table_of(request).tickets.campaign_id}{f'-{seat}' if seat else ''}"


def remember(request: Request, response: Response, ticket: Ticket) -> None:
    """One browser may hold several seats: the Narrator's, and the television's beside it."""
    secure = request.headers.get("origin", "").startswith("https:")
    for name in (_cookie(request, None), _cookie(request, ticket.id)):
        response.set_cookie(name, ticket.token, _YEAR, httponly=True, secure=secure)


async def seated(request: HTTPConnection, work: Callable[[Seat], _T]) -> _T:
    """Call `work` with the request's seat, on the campaign's thread. A `View` must stay there."""
    return await table_of(request).run(ticket_of(request), work)


def query(request: Request, kind: type[_T]) -> _T:
    """The query parameters, as the fields of a Struct."""
    given = {key: value for key, value in request.query_params.items() if key != "seat"}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _malformed("query", error) from error


async def body(request: Request) -> bytes:
    ticket = find_ticket(request)
    narrator = ticket is not None and ticket.role == "narrator"
    most = _limits.NARRATORS_BODY_BYTES if narrator else _limits.BODY_BYTES
    data = bytearray()
    try:
        async with asyncio.timeout(_limits.BODY_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most:
                    raise Refused(413, "too-large", f"A request holds at most {most:,} bytes.")
    except TimeoutError:
        raise Refused(408, "too-slow", "The request did not arrive whole.", "Try again.") from None
    return bytes(data)


async def json_body(request: Request, kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(await body(request) or b"{}", type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _malformed("body", error) from error


def _malformed(part: str, error: Exception) -> Refused:
    return Refused(400, "bad-request", f"The {part} is not understood: {str(error)[:200]}.")

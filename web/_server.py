"""Starting and stopping the server."""

import asyncio
import socket
from collections.abc import Callable
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware

from fudgelog.core import Campaign, Refusal

from . import _pages
from ._addresses import LOOPBACK, allow_many_connections, checked_url, lan_addresses, listen
from ._api import routes
from ._api.seats import places
from ._guard import Guard
from ._refusals import Refused, logger, refusal_response
from ._table import LiveTable

_PATIENCE_SECONDS = 120


class Server:
    """A live table. It listens once it is made, and answers once it is `run`.

    `open_campaign` is called on each thread that needs the campaign. Port 0 takes a free one.
    """

    def __init__(
        self,
        open_campaign: Callable[[], Campaign],
        *,
        port: int = 0,
        lan: bool = False,
        public_url: str | None = None,
    ) -> None:
        public_url = None if public_url is None else checked_url(public_url)
        self._lan, self._listener = lan, listen(port, lan)
        port = self._listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/"
        """Its address on this machine."""
        nearby = [f"http://{address}:{port}/" for address in (lan_addresses() if lan else [])]
        self.urls = [*filter(None, [public_url]), *nearby] or [self.url]
        """Its addresses for the players, best first."""
        try:
            self._table = LiveTable(open_campaign, self.urls)
        except BaseException as error:
            self._listener.close()
            if isinstance(error, Refused):
                raise Refusal(error.message, error.hint) from error
            raise
        app = Starlette(
            routes=[*routes.ROUTES, *_pages.ROUTES],
            middleware=[Middleware(Guard, public_url)],
            exception_handlers={HTTPException: lambda _, error: refusal_response(error)},
        )
        # A redirect's absolute URL would lose a proxy's sub-path.
        app.router.redirect_slashes = False
        app.state.table = self._table
        self._uvicorn = _Uvicorn(app, self._table)

    @property
    def branch(self) -> str:
        """The branch that the players are shown."""
        return self._table.tickets.branch

    def tokens(self) -> dict[str, object]:
        """Those of `narrator`, `spectator` and `newcomer`, and in `seats` the players' by name."""
        found = [one for one in self._table.now(partial(places, self._table)) if not one.vacated]
        players = {place.name: place.token for place in found if place.characters}
        return {one.id: one.token for one in found if not one.characters} | {"seats": players}

    def run(self) -> None:
        """Serve until `stop` or, on the main thread, Ctrl-C. Then close the campaign."""
        allow_many_connections()
        try:
            asyncio.run(self._serve())
        finally:
            self._listener.close()
            self._table.close()

    def stop(self) -> None:
        """Any thread may call this."""
        self._uvicorn.should_exit = True

    async def _serve(self) -> None:
        watching = asyncio.create_task(self._table.watch())
        if self._lan:
            asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._mention_silence)
        try:
            await self._uvicorn.serve([self._listener])
        finally:
            watching.cancel()

    def _mention_silence(self) -> None:
        if not self._table.visited:
            logger.warning(
                "No phone has got through yet. Is it on the same Wi-Fi, and not a guest network? "
                "Does this machine's firewall let Python in? The table is at %s",
                " or ".join(self.urls),
            )


class _Uvicorn(uvicorn.Server):
    def __init__(self, app: Starlette, table: LiveTable) -> None:
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._table = table

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the streams first, or it would wait for them."""
        self._table.closing = True
        self._table.wake()
        await super().shutdown(sockets)

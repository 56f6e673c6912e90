"""The least that a live table could do: one durable insert, and a frame to every stream."""

import asyncio
import json
import socket
import sqlite3
import sys
from collections.abc import AsyncIterator

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route


def serve(path: str, frame_bytes: int) -> None:
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; CREATE TABLE log (data)")
    frame = b"event: state\ndata: %b\n\n" % (b"x" * frame_bytes)
    queues: list[asyncio.Queue[bytes]] = []

    async def commands(request: Request) -> Response:
        seq = db.execute("INSERT INTO log VALUES (?)", [await request.body()]).lastrowid
        for queue in queues:
            queue.put_nowait(frame)
        return JSONResponse({"seq": seq})

    async def frames() -> AsyncIterator[bytes]:
        queues.append(queue := asyncio.Queue())
        yield frame
        while True:
            yield await queue.get()

    app = Starlette(
        routes=[
            Route("/api/commands", commands, methods=["POST"]),
            Route("/{any:path}", lambda _: StreamingResponse(frames())),
        ]
    )
    listener = socket.socket(proto=socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}/"}), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))

"""The web server, on a thread of its own."""

import asyncio
import logging
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from companion.language import LOCALE, current_language
from companion.web import access
from companion.web.connection import Connection
from companion.web.exchange import CONNECTION
from companion.web.jobs import JOBS, Jobs
from companion.web.routes import (
    backup,
    evenings,
    games,
    live,
    players,
    puzzles,
    reports,
    review,
    settings,
    study,
    uploads,
)

STATIC = Path(__file__).with_name("static")
FONTS = Path(__file__).parents[1] / "screen" / "fonts"
MOST_CONNECTIONS = 160
SILENT_SECONDS = 10.0  # after which a connection that asks for nothing is closed
HEARTBEAT_SECONDS = 5.0  # so that a page can tell a quiet game from a lost connection
MOST_JSON_BYTES = 2**18
BUSY = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class _Busy(asyncio.Protocol):
    def connection_made(self, transport: Any) -> None:
        transport.write(BUSY)
        transport.close()


class _OneLine(logging.Handler):
    """A fault of ours is told without its traceback, and a client's bad HTTP not at all."""

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, OSError) and not type(error).__module__.startswith("aiohttp"):
            print(f"companion: a fault in the phone page: {error!r}", file=sys.stderr, flush=True)


def serve(connection: Connection) -> None:
    """Returns once the connection is closing."""
    with connection.listener:
        asyncio.run(_serve(connection))


async def _serve(connection: Connection) -> None:
    loop, changed, silent = asyncio.get_running_loop(), asyncio.Event(), set[web.RequestHandler]()

    @web.middleware
    async def note(request: web.Request, handler: access.Handler) -> web.StreamResponse:
        silent.discard(request.protocol)
        return await handler(request)

    def accept() -> asyncio.Protocol:
        assert runner.server
        if len(runner.server.connections) >= MOST_CONNECTIONS:
            return _Busy()
        silent.add(protocol := runner.server())
        loop.call_later(SILENT_SECONDS, close_if_silent, protocol)
        return protocol

    def close_if_silent(protocol: web.RequestHandler) -> None:
        if protocol in silent:
            silent.remove(protocol)
            protocol.force_close()

    def wake() -> None:
        with suppress(RuntimeError):  # the server has just stopped
            loop.call_soon_threadsafe(changed.set)

    app = web.Application(middlewares=[note, access.guard], client_max_size=MOST_JSON_BYTES)
    app[CONNECTION], app[JOBS] = connection, Jobs(connection.folder)
    app[live.STREAMS] = live.Streams(connection)
    app[puzzles.SITTINGS] = puzzles.Sittings()
    app.on_response_prepare.append(access.add_headers)
    app.add_routes([web.get(path, _page) for path in access.ENTRANCES])
    app.add_routes(
        [web.static("/static/fonts", FONTS), web.static("/static", STATIC), web.get("/api/words", _words)]
    )
    for module in (
        backup,
        evenings,
        games,
        live,
        players,
        puzzles,
        reports,
        review,
        settings,
        study,
        uploads,
    ):
        app.add_routes(module.routes)
    logger = logging.Logger(__name__)
    logger.addHandler(_OneLine())
    runner = web.AppRunner(
        app,
        access_log=None,
        logger=logger,
        keepalive_timeout=SILENT_SECONDS,
        lingering_time=1,
        shutdown_timeout=0.1,
        handler_cancellation=True,
    )
    await runner.setup()
    server = await loop.create_server(accept, sock=connection.listener, backlog=32)
    connection.wake = wake
    while not connection.closing.is_set():
        app[live.STREAMS].refresh()
        with suppress(TimeoutError):
            await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
        changed.clear()
    server.close()
    await runner.cleanup()
    await app[JOBS].close()
    app[puzzles.SITTINGS].close()


async def _page(request: web.Request) -> web.FileResponse:
    return web.FileResponse(STATIC / "index.html")


async def _words(request: web.Request) -> web.FileResponse:
    return web.FileResponse(LOCALE / f"{current_language()}.json")

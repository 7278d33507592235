"""The game in play: pushed to every open page, and worked from the owner's."""

import asyncio
import socket
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from aiohttp import web

from companion.app.album import jpeg_of
from companion.app.live import App
from companion.errors import BadRequest, Stale
from companion.game.options import Board
from companion.language import _
from companion.presenter.choices import Tutoring
from companion.presenter.games import PRESENTERS
from companion.referee import commands as c
from companion.text import phrase
from companion.web.access import role_of
from companion.web.connection import Broadcast, Connection
from companion.web.exchange import CONNECTION, HttpError, body_of, done, encoded, in_loop, reply
from companion.web.keys import Role

MOST_STREAMS = {Role.OWNER: 8, Role.SPECTATOR: 64}
STALLED_SECONDS = 10.0
BUFFER_BYTES = 8192
COMMANDS: dict[str, type[c.Command]] = {
    command.__name__: command
    for command in (
        *(c.Press, c.Undo, c.Accept, c.SwapTurn, c.PauseClock, c.AddTime, c.NewGame, c.Resign, c.EnterResult),
        *(c.CorrectSquare, c.CorrectPoint, c.CorrectDie, c.MakeMove, c.Touch, c.SetScore, c.SetCube),
    )
}

routes = web.RouteTableDef()


class Streams:
    """Each page is sent the latest message when it can take one, so a slow page delays no other."""

    def __init__(self, connection: Connection) -> None:
        self.open: Counter[Role] = Counter()
        self.changed = asyncio.Event()
        self._connection = connection
        self._messages: dict[Role, bytes] = {}

    def refresh(self) -> None:
        self._messages.clear()
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def message(self, role: Role) -> bytes:
        if role not in self._messages and (now := self._connection.broadcast):
            self._messages[role] = encoded(_owners(now) if role is Role.OWNER else _spectators(now))
        return self._messages.get(role, b"")


STREAMS = web.AppKey("streams", Streams)


def _spectators(now: Broadcast) -> dict[str, object]:
    return {"language": now.snapshot.settings.language, "scene": now.for_spectators(), "chances": now.chances}


def _owners(now: Broadcast) -> dict[str, object]:
    snapshot = now.snapshot
    return {
        "language": snapshot.settings.language,
        "id": snapshot.id,
        "scene": snapshot.scene,
        "setting_out": snapshot.setting_out,
        "camera": now.has_camera and snapshot.aiming,
        "notices": [_(notice.text) for notice in snapshot.notices],
    }


@routes.get("/api/live", allow_head=False)
@routes.get("/api/watch", allow_head=False)
async def follow(request: web.Request) -> web.StreamResponse:
    streams, role = request.app[STREAMS], Role.OWNER if request.path == "/api/live" else Role.SPECTATOR
    if streams.open[role] >= MOST_STREAMS[role]:
        raise HttpError(503, phrase("Too many are watching just now."))
    streams.open[role] += 1
    try:
        return await _stream(request, lambda: streams.message(role))
    finally:
        streams.open[role] -= 1


@routes.get("/api/hold", allow_head=False)
async def hold_clock(request: web.Request) -> web.StreamResponse:
    """The clock stands still while this stream is open. The page keeps it open while its menu is."""
    holder = object()
    try:
        await in_loop(request, lambda app: app.table.hold_clock(holder, True))
        return await _stream(request, lambda: b"")
    finally:
        request.app[CONNECTION].ask(lambda app: app.table.hold_clock(holder, False))


async def _stream(request: web.Request, latest: Callable[[], bytes]) -> web.StreamResponse:
    """Server-sent events, until the page leaves, stalls or loses its key. `null` is no change."""
    response, sent = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), b""
    try:
        await response.prepare(request)
        _notice_stalls(request)
        while role_of(request):
            changed, message = request.app[STREAMS].changed, latest()
            async with asyncio.timeout(STALLED_SECONDS):
                await response.write(b"data: %s\n\n" % (b"null" if message == sent else message))
                await request.writer.drain()
            sent = message
            await changed.wait()
    except (TimeoutError, ConnectionError):
        if request.transport:
            request.transport.abort()
    return response


def _notice_stalls(request: web.Request) -> None:
    """Large buffers would hide a stall, and TCP waits many minutes for a phone that has left the Wi-Fi."""
    if transport := request.transport:
        link = transport.get_extra_info("socket")
        link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(STALLED_SECONDS * 1000))
        transport.set_write_buffer_limits(0)


@dataclass(frozen=True)
class Act:
    scene: int  # the number of the one that offered it
    command: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    tutoring: Tutoring | None = None


@routes.post("/api/act")
async def act(request: web.Request) -> web.Response:
    asked = await body_of(request, Act)
    if not asked.tutoring and asked.command not in COMMANDS:
        raise BadRequest("There is no such command")
    action = asked.tutoring or msgspec.convert(asked.fields, COMMANDS[asked.command])

    def perform(app: App) -> None:
        app.table.act(asked.scene, action)
        app.show_game()

    return await done(request, perform)


@routes.get("/api/corrections/{place:[0-9]{1,3}}")
async def correction(request: web.Request) -> web.Response:
    """The question about a square or point that the camera has wrong."""
    scene = await in_loop(request, lambda app: app.table.scene)
    place = int(request.match_info["place"])
    spots = [spot for spot in scene.correctable if spot.place == place] if scene else []
    if not (scene and spots):
        raise Stale(phrase("The game has moved on. Look again."))
    return reply(PRESENTERS[scene.game].question_about(spots[0]))


@dataclass(frozen=True)
class WantedTable:
    board: Board
    game: Literal["reversi", "backgammon"] | None = None


@routes.post("/api/new")
async def new_game(request: web.Request) -> web.Response:
    """Answers with the number of its first scene."""
    asked = await body_of(request, WantedTable)
    if asked.game is None and asked.board is not Board.CAMERA:
        raise BadRequest("Only the camera can tell which game it is")

    def begin(app: App) -> int | None:
        app.table.begin(asked.board, asked.game)
        app.show_game()
        return app.table.scene.number if app.table.scene else None

    return reply(await in_loop(request, begin))


@routes.get("/camera.jpg")
async def camera(request: web.Request) -> web.Response:
    connection = request.app[CONNECTION]
    connection.aim()
    now = connection.broadcast.snapshot if connection.broadcast else None
    if now is None or now.frame is None:
        raise HttpError(404, phrase("The camera has no picture yet."))
    corners = now.look.corners if now.look and now.sight != "no_board" else None
    jpeg = await asyncio.to_thread(jpeg_of, now.frame, corners)
    return web.Response(body=jpeg, content_type="image/jpeg")

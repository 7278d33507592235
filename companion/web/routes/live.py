"""The game in play: pushed to every open page, and worked from the owner's."""

import asyncio
import socket
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from aiohttp import web

from companion.errors import CompanionError
from companion.language import _
from companion.loop.album import jpeg_of
from companion.loop.controller import Controller
from companion.presenter import controls
from companion.presenter.scene import moves_on_screen, scene_of
from companion.presenter.wording import SEATS, camera_advice
from companion.referee import commands as c
from companion.referee.layout import OFF_PLACE
from companion.referee.options import Board
from companion.referee.view import BackgammonView, ReversiView
from companion.tutor.views import Teaching
from companion.web.access import role_of
from companion.web.exchange import CONNECTION, Refusal, body_of, encoded, in_loop, reply
from companion.web.keys import Role
from companion.web.phone import Connection, Snapshot
from vision.evidence import MOST_CHECKERS

MOST_STREAMS = {Role.OWNER: 8, Role.SPECTATOR: 64}
STALLED_SECONDS = 10.0
BUFFER_BYTES = 8192
COMMANDS: dict[str, type[c.Command]] = {
    command.__name__: command
    for command in (
        *(c.Press, c.Undo, c.Accept, c.SwapTurn, c.PauseClock, c.AddTime, c.NewGame, c.Resign, c.EnterResult),
        *(c.CorrectSquare, c.CorrectPoint, c.CorrectDie, c.MakeMove, c.Touch),
    )
}
LUCK = ("rolls", "doubles", "expected_doubles", "pips", "expected_pips")
RANGES = {
    "seconds": range(-3600, 3601),
    "place": range(OFF_PLACE + 1),
    "checkers": range(-MOST_CHECKERS, MOST_CHECKERS + 1),
    "die": range(2),
    "face": range(1, 7),
    "times": range(1, 4),
}

routes = web.RouteTableDef()


class Broadcast:
    """Each page is sent the latest message when it can take one, so a slow page delays no other."""

    def __init__(self, connection: Connection) -> None:
        self.streams: Counter[Role] = Counter()
        self.changed = asyncio.Event()
        self._connection = connection
        self._messages: dict[Role, bytes] = {}

    def refresh(self) -> None:
        self._messages.clear()
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()

    def message(self, role: Role) -> bytes:
        if role not in self._messages and (snapshot := self._connection.snapshot):
            self._messages[role] = encoded(_owners(snapshot) if role is Role.OWNER else _spectators(snapshot))
        return self._messages.get(role, b"")


BROADCAST = web.AppKey("broadcast", Broadcast)


def _spectators(snapshot: Snapshot) -> dict[str, object]:
    state, view = snapshot.state, snapshot.state.game
    return {
        "language": state.settings.language,
        "scene": view and scene_of(view, state.sight),
        "event": view.options.event if view else "",
        "chances": snapshot.chances,
    }


def _owners(snapshot: Snapshot) -> dict[str, object]:
    state, view, teaching = snapshot.state, snapshot.state.game, snapshot.state.teaching or Teaching()
    lucks = [view.luck(player) for player in SEATS] if isinstance(view, BackgammonView) else []
    return {
        "language": state.settings.language,
        "id": snapshot.id,
        "scene": view and scene_of(view, state.sight, teaching),
        "buttons": controls.buttons(state),
        "menu": controls.game_menu(view),
        "unfinished": controls.is_unfinished(view),
        "over": bool(view and view.result),
        "choosing": view and moves_on_screen(view, teaching),
        "squares": view.squares if isinstance(view, ReversiView) else None,
        "square_answers": controls.square_answers(""),
        "time_steps": [controls.time_steps(player) for player in SEATS],
        "luck": [{name: getattr(luck, name) for name in LUCK} for luck in lucks],
        "camera": snapshot.has_camera and camera_advice(state),
        "notices": [_(notice.text) for notice in state.notices],
    }


@routes.get("/api/live", allow_head=False)
@routes.get("/api/watch", allow_head=False)
async def stream(request: web.Request) -> web.StreamResponse:
    """Server-sent events, until the page leaves, stalls or loses its key. `null` is no change."""
    broadcast, role = request.app[BROADCAST], Role.OWNER if request.path == "/api/live" else Role.SPECTATOR
    if broadcast.streams[role] >= MOST_STREAMS[role]:
        raise Refusal(503, _("Too many are watching just now."))
    response, sent = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), b""
    broadcast.streams[role] += 1
    try:
        await response.prepare(request)
        _keep_no_backlog(request)
        while role_of(request):
            changed, message = broadcast.changed, broadcast.message(role)
            async with asyncio.timeout(STALLED_SECONDS):
                await response.write(b"data: %s\n\n" % (b"null" if message == sent else message))
                await request.writer.drain()
            sent = message
            await changed.wait()
    except (TimeoutError, ConnectionError):
        if request.transport:
            request.transport.abort()
    finally:
        broadcast.streams[role] -= 1
    return response


def _keep_no_backlog(request: web.Request) -> None:
    """Megabytes of buffers would hide a stall, and then replay the whole game."""
    if transport := request.transport:
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
        transport.set_write_buffer_limits(0)


@dataclass(frozen=True)
class Act:
    command: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    tutoring: controls.Tutoring | None = None
    label: str | None = None  # of a button, as the page showed it


@routes.post("/api/act")
async def act(request: web.Request) -> web.Response:
    asked = await body_of(request, Act)
    if not asked.tutoring and asked.command not in COMMANDS:
        raise CompanionError("There is no such command")
    action = asked.tutoring or msgspec.convert(asked.fields, COMMANDS[asked.command])
    for name, value in vars(action).items() if isinstance(action, c.Command) else ():
        if name in RANGES and value is not None and value not in RANGES[name]:
            raise CompanionError(f"The command's {name} is out of range")

    def perform(controller: Controller) -> None:
        view = controller.session.view
        # A press that crossed with a change of the game must not do what its button has come to mean.
        if (
            view
            and isinstance(action, c.Press)
            and asked.label not in (None, str(view.buttons.get(action.button, "")))
        ):
            raise Refusal(409, _("The game has moved on. Look again."))
        controls.perform(controller, action)
        controller.showing_game = True

    await in_loop(request, perform)
    return reply()


@dataclass(frozen=True)
class NewGame:
    board: Board
    game: Literal["reversi", "backgammon"] | None = None


@routes.post("/api/new")
async def new_game(request: web.Request) -> web.Response:
    asked = await body_of(request, NewGame)
    if asked.game is None and asked.board is not Board.CAMERA:
        raise CompanionError("Only the camera can tell which game it is")

    def begin(controller: Controller) -> None:
        controller.new_game(asked.board, asked.game)
        controller.showing_game = True

    await in_loop(request, begin)
    return reply()


@routes.get("/camera.jpg")
async def camera(request: web.Request) -> web.Response:
    connection = request.app[CONNECTION]
    connection.aim()
    state = connection.snapshot.state if connection.snapshot else None
    if state is None or state.frame is None:
        raise Refusal(404, _("The camera has no picture yet."))
    jpeg = await asyncio.to_thread(
        jpeg_of, state.frame, state.look.corners if state.look and state.sight != "no_board" else None
    )
    return web.Response(body=jpeg, content_type="image/jpeg")

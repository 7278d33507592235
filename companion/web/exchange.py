"""What every route needs: reading a request, asking the loop, and answering."""

import asyncio
import json
from collections.abc import Callable
from typing import TypeVar

import msgspec
from aiohttp import web

from companion.app.games import Games
from companion.app.live import App
from companion.app.players import Players
from companion.app.store import Store
from companion.errors import CompanionError
from companion.text import Text
from companion.web.connection import Connection
from companion.web.plain import plain

CONNECTION = web.AppKey("connection", Connection)
GAME = r"/games/{id:[0-9]{1,18}}"

Body = TypeVar("Body")


class HttpError(CompanionError):
    """An answer other than 400, which every other CompanionError is."""

    def __init__(self, status: int, why: Text) -> None:
        super().__init__(why)
        self.status = status


async def body_of(request: web.Request, kind: type[Body]) -> Body:
    return msgspec.json.decode(await request.read(), type=kind)


async def in_loop(request: web.Request, work: Callable[[App], Body]) -> Body:
    """Only the live loop's thread may touch the game in play, or write to its log."""
    return await asyncio.wrap_future(request.app[CONNECTION].ask(work))


async def done(request: web.Request, work: Callable[[App], None]) -> web.Response:
    await in_loop(request, work)
    return reply()


def id_in(request: web.Request) -> int:
    return int(request.match_info["id"])


def games_of(request: web.Request) -> Games:
    """To read from on a thread, which holds up neither the game nor a live page."""
    return Games(Store(request.app[CONNECTION].folder))


def players_of(request: web.Request) -> Players:
    return Players(Store(request.app[CONNECTION].folder))


def encoded(value: object) -> bytes:
    return json.dumps(plain(value), separators=(",", ":")).encode()


def reply(value: object = None, status: int = 200) -> web.Response:
    return web.Response(body=encoded(value), status=status, content_type="application/json")

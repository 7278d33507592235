"""What every route needs: reading a request, asking the loop, and answering."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

import msgspec
from aiohttp import web

from companion.errors import CompanionError
from companion.loop.controller import Controller
from companion.records.log import Log
from companion.web.phone import Connection
from companion.web.plain import plain

CONNECTION = web.AppKey("connection", Connection)
GAME = r"/games/{id:[0-9]{1,18}}"
LONGEST_NAME = 60

Kind = TypeVar("Kind")
Name = Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]


@dataclass(frozen=True)
class Heading:
    """Who played, and where. These are named as the options and the settings are."""

    white_name: Name = ""
    black_name: Name = ""
    event: Name = ""


class Refusal(CompanionError):
    """An answer other than 400, which every other CompanionError is."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


async def body_of(request: web.Request, kind: type[Kind]) -> Kind:
    return msgspec.json.decode(await request.read(), type=kind)


async def in_loop(request: web.Request, work: Callable[[Controller], Kind]) -> Kind:
    """Only the live loop's thread may touch the game in play, or write to its log."""
    return await asyncio.wrap_future(request.app[CONNECTION].ask(work))


async def reading(request: web.Request, read: Callable[[Log, int], Kind]) -> Kind:
    """`read` gets the id in the path, if any. It runs on a thread, so that it holds up no live page."""

    def work() -> Kind:
        with Log(request.app[CONNECTION].folder) as log:
            return read(log, int(request.match_info.get("id", 0)))

    return await asyncio.to_thread(work)


def encoded(value: object) -> bytes:
    return json.dumps(plain(value), separators=(",", ":")).encode()


def reply(value: object = None, status: int = 200) -> web.Response:
    return web.Response(body=encoded(value), status=status, content_type="application/json")

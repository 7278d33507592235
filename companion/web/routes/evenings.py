"""Events, such as club nights."""

from asyncio import to_thread

from aiohttp import web

from companion.game.by_hand import HandResult
from companion.web.exchange import body_of, done, games_of, reply

routes = web.RouteTableDef()


@routes.get("/api/events")
async def evenings(request: web.Request) -> web.Response:
    return reply([(each.name, each.note) for each in await to_thread(games_of(request).evenings)])


@routes.get("/api/event")
async def evening(request: web.Request) -> web.Response:
    return reply(await to_thread(games_of(request).evening, request.query.get("name", "")))


@routes.post("/api/event")
async def enter(request: web.Request) -> web.Response:
    result = await body_of(request, HandResult)
    return await done(request, lambda app: app.games.enter(result))

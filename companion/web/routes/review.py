"""A stored game's review."""

from aiohttp import web

from companion.records.convert import record_of
from companion.web.exchange import GAME, reading, reply
from companion.web.jobs import JOBS

routes = web.RouteTableDef()


@routes.get(f"/api{GAME}/review")
async def review(request: web.Request) -> web.Response:
    """Asked again and again, until the job is done."""
    id, version = await reading(request, lambda log, id: (id, hash(record_of(log.events(id)))))
    return reply(request.app[JOBS].review(id, version).report)

"""The people who play here, and how each has done."""

from dataclasses import dataclass

from aiohttp import web

from companion.errors import CompanionError
from companion.language import _
from companion.presenter import players as words
from companion.records.log import Log
from companion.records.text import one_line
from companion.tutor.analyses import Analyses
from companion.tutor.progress import Form, Progress, progress_of
from companion.web.exchange import CONNECTION, Name, body_of, in_loop, reading, reply

PLAYER = r"/api/players/{id:[0-9]{1,18}}"
LISTED = 30  # games

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Naming:
    name: Name


async def read_progress(request: web.Request) -> Progress:
    """Asking begins the analysis of the games that it lacks."""

    def read(log: Log, id: int) -> Progress:
        with Analyses(request.app[CONNECTION].folder) as analyses:
            return progress_of(id, log.roster, analyses)

    progress = await reading(request, read)
    await in_loop(request, lambda controller: controller.reviews.catch_up(progress.unreviewed))
    return progress


@routes.get("/api/players")
async def people(request: web.Request) -> web.Response:
    return reply(await reading(request, lambda log, _id: log.roster.people()))


@routes.post("/api/players")
async def add(request: web.Request) -> web.Response:
    if not (name := one_line((await body_of(request, Naming)).name).strip()):
        raise CompanionError(_("Write a name first."))
    return reply(await in_loop(request, lambda controller: controller.players.add(name)))


@routes.get(PLAYER)
async def person(request: web.Request) -> web.Response:
    progress = await read_progress(request)
    games = [
        {"id": each.id, "game": each.game, "date": each.date}
        | {"opponent": words.opponent_text(each), "result": words.result_text(each)}
        for each in progress.games[:LISTED]
    ]
    return reply(
        {
            "name": words.name_of(progress),
            "removable": not progress.person.games,
            "forms": [_form(form) for form in progress.forms],
            "games": games,
            "unreviewed": len(progress.unreviewed),
            "due": len(progress.due),
            "puzzles": words.puzzles_text(progress),
        }
    )


def _form(form: Form) -> object:
    return {
        "game": form.game,
        "score": str(form.score),
        "lately": words.lately_text(form),
        "rivals": [(rival.name, str(rival.score)) for rival in form.rivals],
        "ratings": [vars(each) | {"text": words.rating_text(form, each.value)} for each in form.ratings],
    }


@routes.post(f"{PLAYER}/name")
async def rename(request: web.Request) -> web.Response:
    id, name = int(request.match_info["id"]), one_line((await body_of(request, Naming)).name)
    await in_loop(request, lambda controller: controller.players.rename(id, name))
    return reply()


@routes.post(f"{PLAYER}/merge")
async def merge(request: web.Request) -> web.Response:
    id, name = int(request.match_info["id"]), (await body_of(request, Naming)).name
    if not (other := await reading(request, lambda log, _id: log.roster.find(name))):
        raise CompanionError(_("There is no such player."))
    await in_loop(request, lambda controller: controller.players.merge(id, other.id))
    return reply()


@routes.delete(PLAYER)
async def remove(request: web.Request) -> web.Response:
    await in_loop(request, lambda controller: controller.players.remove(int(request.match_info["id"])))
    return reply()

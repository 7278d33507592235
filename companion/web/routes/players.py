"""The people who play here, and how each has done."""

from asyncio import to_thread
from dataclasses import dataclass

from aiohttp import web

from companion.analysis.progress import Form
from companion.formats.text import one_line
from companion.game.options import Name
from companion.presenter import players as words
from companion.presenter.listing import day_text
from companion.presenter.players import Profile
from companion.web.exchange import body_of, done, id_in, in_loop, players_of, reply

PLAYER = r"/api/players/{id:[0-9]{1,18}}"
LISTED = 30  # games

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Naming:
    name: Name


async def profile_of(request: web.Request) -> Profile:
    """Asking begins the analysis of the games that it lacks."""
    profile = await to_thread(players_of(request).profile, id_in(request))
    await in_loop(request, lambda app: app.reviews.catch_up(profile.progress.unreviewed))
    return profile


async def _name(request: web.Request) -> str:
    return one_line((await body_of(request, Naming)).name)


@routes.get("/api/players")
async def people(request: web.Request) -> web.Response:
    return reply(await to_thread(players_of(request).people))


@routes.post("/api/players")
async def add(request: web.Request) -> web.Response:
    name = await _name(request)
    return reply(await in_loop(request, lambda app: app.players.add(name)))


@routes.get(PLAYER)
async def person(request: web.Request) -> web.Response:
    progress = (profile := await profile_of(request)).progress
    games = [
        {"id": each.id, "game": each.game, "day": day_text(each.date)}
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
            "due": len(profile.due),
            "puzzles": words.puzzles_text(profile),
            "former_names": profile.former_names,
        }
    )


def _form(form: Form) -> object:
    return {
        "game": form.game,
        "score": str(form.score),
        "lately": words.lately_text(form),
        "rivals": [(rival.name, str(rival.score)) for rival in form.rivals],
        "ratings": [
            vars(each) | {"text": words.rating_text(form, each.value), "day": day_text(each.date)}
            for each in form.ratings
        ],
    }


@routes.post(f"{PLAYER}/name")
async def rename(request: web.Request) -> web.Response:
    name = await _name(request)
    return await done(request, lambda app: app.players.rename(id_in(request), name))


@routes.post(f"{PLAYER}/merge")
async def merge(request: web.Request) -> web.Response:
    name = await _name(request)
    return await done(request, lambda app: app.players.merge(id_in(request), app.players.named(name).id))


@routes.post(f"{PLAYER}/free")
async def free(request: web.Request) -> web.Response:
    name = await _name(request)
    return await done(request, lambda app: app.players.free(name))


@routes.delete(PLAYER)
async def remove(request: web.Request) -> web.Response:
    return await done(request, lambda app: app.players.remove(id_in(request)))

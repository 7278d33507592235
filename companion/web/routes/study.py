"""Studying a position. The page holds its own place in the study, so the server keeps nothing."""

from asyncio import to_thread
from dataclasses import dataclass

from aiohttp import web

from companion.app.live import App
from companion.app.studying import study_of
from companion.teaching.study.study import STARTS, Bookmark, Origin, PlayOn
from companion.web.exchange import body_of, done, games_of, in_loop, reply

routes = web.RouteTableDef()


@dataclass(frozen=True)
class WantedPlace:
    origin: Origin
    mark: Bookmark | None = None  # with None, where the study opens


@dataclass(frozen=True)
class WantedStart:
    origin: Origin
    mark: Bookmark
    play_on: PlayOn


@routes.get("/api/study")
async def origins(request: web.Request) -> web.Response:
    def offered(app: App) -> object:
        scene = app.table.scene
        in_play = app.table.session.id if scene and scene.board else None
        return {"camera": app.table.has_camera, "in_play": in_play, "starts": STARTS}

    return reply(await in_loop(request, offered))


@routes.get("/api/study/seen")
async def seen(request: web.Request) -> web.Response:
    return reply(await in_loop(request, lambda app: app.studying.seen(app.settings)))


@routes.post("/api/study")
async def scene(request: web.Request) -> web.Response:
    """Asked again and again, while it is `thinking`."""
    wanted = await body_of(request, WantedPlace)
    study = await to_thread(study_of, wanted.origin, games_of(request))
    return reply(await in_loop(request, lambda app: app.studying.scene(study, wanted.mark or study.opening)))


@routes.post("/api/study/play")
async def play_on(request: web.Request) -> web.Response:
    wanted = await body_of(request, WantedStart)
    study = await to_thread(study_of, wanted.origin, games_of(request))

    def begin(app: App) -> None:
        app.studying.play_on(study, wanted.mark, wanted.play_on, app.settings)
        app.show_game()

    return await done(request, begin)


@routes.post("/api/setting-out/screen")
async def use_the_screen(request: web.Request) -> web.Response:
    return await done(request, lambda app: app.table.play_on_the_screen())


@routes.delete("/api/setting-out")
async def stop_setting_out(request: web.Request) -> web.Response:
    return await done(request, lambda app: app.table.stop_setting_out())

"""Puzzles on the phone. They are its own, and leave the box's screen and camera alone."""

import asyncio
import secrets
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from companion.errors import Stale
from companion.presenter.lesson import lesson_scene
from companion.presenter.players import coming_text, name_of
from companion.teaching.lessons import titles
from companion.teaching.practice.session import Practice
from companion.teaching.views import LessonAction, LessonInput, PickOption, PickPlace
from companion.text import phrase
from companion.web.exchange import body_of, in_loop, reply
from companion.web.routes.players import PLAYER, profile_of

AT_ONCE = 4  # phones; one more ends the sitting that has waited longest

routes = web.RouteTableDef()


@dataclass(frozen=True)
class EasyPuzzles:
    lesson: str


@dataclass(frozen=True)
class Given:
    scene: str
    action: LessonAction | dict[str, int]  # or the fields of a `PickPlace` or a `PickOption`

    def as_input(self) -> LessonInput:
        if isinstance(self.action, LessonAction):
            return self.action
        if "place" in self.action:
            return msgspec.convert(self.action, PickPlace)
        return msgspec.convert(self.action, PickOption)


@dataclass(eq=False)
class Sitting:
    practice: Practice
    person: int | None


@dataclass
class Sittings:
    """Each has a new random name after every answer, so a repeated tap or an old page finds none."""

    by_scene: dict[str, Sitting] = field(default_factory=dict)

    def keep(self, sitting: Sitting) -> str:
        self.by_scene[scene := secrets.token_hex(8)] = sitting
        for old in list(self.by_scene)[:-AT_ONCE]:
            self.by_scene.pop(old).practice.close()
        return scene

    def close(self) -> None:
        for sitting in self.by_scene.values():
            sitting.practice.close()


SITTINGS = web.AppKey("puzzles", Sittings)


@routes.get("/api/puzzles")
async def lessons(request: web.Request) -> web.Response:
    return reply(await asyncio.to_thread(titles))


@routes.post("/api/puzzles")
async def start_easy(request: web.Request) -> web.Response:
    return await _shown(request, Sitting(Practice((await body_of(request, EasyPuzzles)).lesson, False), None))


@routes.get(f"{PLAYER}/puzzles")
async def waiting(request: web.Request) -> web.Response:
    profile = await profile_of(request)
    analysing = bool(profile.progress.unreviewed)
    return reply(
        {
            "name": name_of(profile.progress),
            "due": len(profile.due),
            "coming": coming_text(profile),
            "analysing": analysing,
        }
    )


@routes.post(f"{PLAYER}/puzzles")
async def start_own(request: web.Request) -> web.Response:
    profile = await profile_of(request)
    return await _shown(request, Sitting(Practice(profile.due, False), profile.progress.person.id))


@routes.post("/api/puzzles/give")
async def give(request: web.Request) -> web.Response:
    given = await body_of(request, Given)
    asked = given.as_input()
    if not (sitting := request.app[SITTINGS].by_scene.pop(given.scene, None)):
        raise Stale(phrase("These puzzles have been put away. Choose them again."))
    return await _shown(request, sitting, asked)


async def _shown(request: web.Request, sitting: Sitting, asked: LessonInput | None = None) -> web.Response:
    practice, person = sitting.practice, sitting.person

    def work() -> None:
        if practice.view and asked:
            practice.do(asked)
        practice.follow(wait=True)

    try:
        await asyncio.to_thread(work)
    finally:
        scene = request.app[SITTINGS].keep(sitting)
    if (attempts := practice.take_attempts()) and person is not None:
        await in_loop(request, lambda app: app.players.note(person, attempts))
    return reply({"scene": scene, "lesson": practice.view and lesson_scene(practice.view)})

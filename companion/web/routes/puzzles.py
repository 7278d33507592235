"""Puzzles on the phone. They are its own, and leave the box's screen and camera alone."""

import asyncio
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from companion.errors import CompanionError
from companion.language import _
from companion.presenter.boards import ReversiPicture, colours_of, picture_of_diagram
from companion.tutor.lessons import titles
from companion.tutor.practice.session import Practice
from companion.tutor.views import Action, Answer, LessonInput, LessonView, Pick
from companion.web.exchange import Refusal, body_of, in_loop, reply
from companion.web.routes.players import PLAYER, read_progress

AT_ONCE = 4  # phones; one more ends the session that has waited longest

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Start:
    lesson: str


@dataclass(frozen=True)
class Given:
    """One of these. A place is a Reversi cell's row and column, or a backgammon place as it is drawn."""

    action: Action | None = None
    option: int | None = None
    place: int | tuple[int, int] | None = None


@dataclass(eq=False)
class Session:
    practice: Practice
    person: int | None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Sessions(dict[int, Session]):
    numbers = count(1)

    def close(self) -> None:
        for session in self.values():
            session.practice.close()


SESSIONS = web.AppKey("puzzles", Sessions)


@routes.get("/api/puzzles")
async def lessons(request: web.Request) -> web.Response:
    return reply(await asyncio.to_thread(titles))


@routes.post("/api/puzzles")
async def start_easy(request: web.Request) -> web.Response:
    return await _start(request, Session(Practice((await body_of(request, Start)).lesson, False), None))


@routes.post(f"{PLAYER}/puzzles")
async def start_own(request: web.Request) -> web.Response:
    progress = await read_progress(request)
    return await _start(request, Session(Practice(progress.due, False), progress.person.id))


async def _start(request: web.Request, session: Session) -> web.Response:
    sessions, number = request.app[SESSIONS], next(Sessions.numbers)
    sessions[number] = session
    for old in list(sessions)[:-AT_ONCE]:
        sessions.pop(old).practice.close()
    return await _shown(request, number, session, Given())


@routes.post("/api/puzzles/{number:[0-9]{1,9}}")
async def give(request: web.Request) -> web.Response:
    sessions, number = request.app[SESSIONS], int(request.match_info["number"])
    if number not in sessions:
        raise Refusal(409, _("These puzzles have been put away. Choose them again."))
    session = sessions[number] = sessions.pop(number)
    return await _shown(request, number, session, await body_of(request, Given))


async def _shown(request: web.Request, number: int, session: Session, given: Given) -> web.Response:
    practice, person = session.practice, session.person

    def work() -> LessonView | None:
        if (view := practice.view) and (asked := _input(view, given)):
            practice.do(asked)
        practice.follow(wait=True)
        return practice.view

    async with session.turn:
        view = await asyncio.to_thread(work)
        if (attempts := practice.take_attempts()) and person is not None:
            await in_loop(request, lambda controller: controller.players.note(person, attempts))
    drawn = (
        {"colours": colours_of(picture_of_diagram(view.diagram)), "dice": view.diagram.dice} if view else {}
    )
    return reply({"number": number, "view": view} | drawn)


def _input(view: LessonView, given: Given) -> LessonInput | None:
    if given.place is None:
        return given.action if given.option is None else Answer(given.option)
    picture = picture_of_diagram(view.diagram)
    if isinstance(picture, ReversiPicture):
        size = range(len(picture.rows))
        places: list[object] = [(row, column) for row in size for column in size]
    else:
        places = [picture.layout.place(picture.player, point) for point in range(26)]
    if given.place not in places:
        raise CompanionError("There is no such place on the board")
    return Pick(places.index(given.place))

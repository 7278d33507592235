"""Stored games: the list, one game's lines, mending it, and its files."""

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

from aiohttp import web

from companion.errors import CompanionError
from companion.language import _
from companion.loop.controller import Controller
from companion.mending.draft import Change, Draft, rewriting
from companion.mending.lines import Entry
from companion.presenter.colours import BAIZE, FELT
from companion.presenter.record import lines_of
from companion.presenter.wording import GAMES, SEATS, rules_text
from companion.records import files
from companion.records.convert import record_of
from companion.records.log import Log, Summary
from companion.records.pictures import Pictures, file_name
from companion.records.text import one_line
from companion.referee import events as e
from companion.referee.options import Board
from companion.web.exchange import (
    CONNECTION,
    GAME,
    Heading,
    Refusal,
    body_of,
    encoded,
    in_loop,
    reading,
    reply,
)

ON_A_PAGE = 30
MOST_CHANGES = 100

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Mending:
    """Changes that are not saved yet. The page holds them, so an abandoned draft leaves nothing behind."""

    version: int  # how many events the game had when the page read it
    changes: tuple[Change, ...] = ()
    index: int = 0  # for the legal moves: where, and of whom
    entry: Entry | None = None


@routes.get("/api/games")
async def games(request: web.Request) -> web.Response:
    words, offset = request.query.get("search", "").casefold().split(), request.query.get("offset", "0")
    if not re.fullmatch(r"[0-9]{1,9}", offset):
        raise CompanionError("The offset is not a number")

    def read(log: Log, _id: int) -> object:
        found = [game for game in log.summaries(newest_first=True) if not words or _matches(log, game, words)]
        page = found[int(offset) :][:ON_A_PAGE]
        return {
            "count": len(found),
            "games": [
                {**vars(game), "event": log.event_name(game.id), "doubts": log.doubts(game.id)}
                for game in page
            ],
        }

    return reply(await reading(request, read))


def _matches(log: Log, game: Summary, words: list[str]) -> bool:
    text = " ".join(
        (f"#{game.id}", _(GAMES[game.game]), game.date, log.event_name(game.id), *game.names)
    ).casefold()
    return all(word in text for word in words)


def _draft(log: Log, id: int, mending: Mending | None) -> tuple[list[e.Event], Draft]:
    """Lines that were played since the page read the game shift no others, but a take-back does."""
    events = log.events(id)
    if mending and any(isinstance(event, e.Takeback) for event in events[max(mending.version, 0) :]):
        raise Refusal(409, _("This game has been changed meanwhile. Look again."))
    if mending and len(mending.changes) > MOST_CHANGES:
        raise CompanionError(_("That is too many changes at once."))
    return events, Draft(events, mending.changes if mending else ())


async def _shown(request: web.Request, mending: Mending | None = None) -> web.Response:
    def read(log: Log, id: int) -> bytes:
        events, draft = _draft(log, id, mending)
        options, last, lines = draft.options, draft.steps[-1].after, lines_of(draft)
        pictures, summary = Pictures(request.app[CONNECTION].folder).names(id), log.summary(id)
        return encoded(
            {
                **vars(summary),
                "names": [options.name(player) for player in SEATS],
                "about": [rules_text(options) if draft.game == "backgammon" else "", options.event],
                "heading": Heading(options.white_name, options.black_name, options.event),
                "colours": BAIZE if draft.game == "backgammon" else FELT,
                "version": len(events),
                "lines": lines,
                "pictures": [
                    [(name, label) for t, label in line.moments.items() if (name := file_name(t)) in pictures]
                    for line in lines
                ],
                "misfit": draft.misfit,
                "formats": list(files.WRITERS[draft.game]),
                "has_cube": options.variant.has_cube,
                "best_win": options.variant.best_win,
                "followed": options.board is not Board.UNSEEN,
                "can_undo": log.before_mending(id) is not None,
                "can_resume": bool(last and not (last.result and last.result.final)),
            }
        )

    return web.Response(body=await reading(request, read), content_type="application/json")


@routes.get(f"/api{GAME}")
async def game(request: web.Request) -> web.Response:
    return await _shown(request)


@routes.post(f"/api{GAME}/mend")
async def mend(request: web.Request) -> web.Response:
    """Saves the changes if every line fits, and else answers with the draft."""
    mending = await body_of(request, Mending)
    events, draft = await reading(request, lambda log, id: _draft(log, id, mending))
    if draft.misfit is not None:
        return await _shown(request, mending)
    if appendix := draft.appendix():
        await _append(request, events, appendix)
    return await _shown(request)


@routes.post(f"/api{GAME}/undo")
async def undo(request: web.Request) -> web.Response:
    events, before = await reading(request, lambda log, id: (log.events(id), log.before_mending(id)))
    if before is None:
        raise Refusal(409, _("There is nothing to undo."))
    await _append(request, events, rewriting(events, e.standing(events[:before])), undoing=True)
    return await _shown(request)


@routes.post(f"/api{GAME}/names")
async def rename(request: web.Request) -> web.Response:
    heading = {key: one_line(name) for key, name in vars(await body_of(request, Heading)).items()}
    events = await reading(request, Log.events)
    options: Any = e.start_of(events).options
    if (renamed := replace(options, **heading)) != options:
        await _append(request, events, [e.OptionsChanged(renamed)])
    return await _shown(request)


async def _append(
    request: web.Request, events: list[e.Event], appendix: list[e.Event], undoing: bool = False
) -> None:
    id = int(request.match_info["id"])
    if not await in_loop(request, lambda controller: controller.session.mend(id, events, appendix, undoing)):
        raise Refusal(409, _("This game has been changed meanwhile. Look again."))


@routes.post(f"/api{GAME}/moves")
async def moves(request: web.Request) -> web.Response:
    mending = await body_of(request, Mending)
    if (entry := mending.entry) is None:
        raise CompanionError("The request has no entry")
    return reply(
        await reading(request, lambda log, id: _draft(log, id, mending)[1].moves(mending.index, entry))
    )


@routes.post(f"/api{GAME}/resume")
async def resume(request: web.Request) -> web.Response:
    id = await reading(request, lambda log, id: log.summary(id).id)

    def switch(controller: Controller) -> None:
        if not controller.can_resume(id):
            raise Refusal(409, _("That cannot be done just now."))
        controller.resume(id)
        controller.showing_game = True

    await in_loop(request, switch)
    return reply()


@routes.delete(f"/api{GAME}")
async def delete(request: web.Request) -> web.Response:
    id = await reading(request, lambda log, id: log.summary(id).id)
    await in_loop(request, lambda controller: controller.erase(id))
    return reply()


@routes.get(GAME + r"/{name:[0-9]{1,15}\.jpg}")
async def picture(request: web.Request) -> web.FileResponse:
    folder = Pictures(request.app[CONNECTION].folder).folder_of(int(request.match_info["id"]))
    return web.FileResponse(folder / request.match_info["name"])


@routes.get(GAME + r".{format:[a-z]{1,12}}")
async def download(request: web.Request) -> web.Response:
    """`txt` is the game's usual format, under the one name that Chrome lets through over plain HTTP."""
    wanted = request.match_info["format"]

    def read(log: Log, id: int) -> tuple[str, Summary]:
        record, summary = record_of(log.events(id)), log.summary(id)
        format = files.format_for(record, None) if wanted == "txt" else wanted
        if format not in files.WRITERS[record.game]:
            raise Refusal(404, _("This game cannot be written in that format."))
        return files.write(replace(record, date=summary.date), format), summary

    text, summary = await reading(request, read)
    title = " ".join((*summary.names, summary.date, str(summary.id)))
    stem = re.sub(r"[^\w-]+", "-", title).strip("-")[-100:]
    name = quote(f"{stem}.{'txt' if wanted == 'transcript' else wanted}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return web.Response(
        body=text.encode(errors="replace"), content_type="application/octet-stream", headers=headers
    )

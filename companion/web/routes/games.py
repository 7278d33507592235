"""Stored games: the list, one game's lines, mending it, and its files."""

import re
from asyncio import to_thread
from dataclasses import dataclass, replace
from urllib.parse import quote

from aiohttp import web

from companion.app.live import App
from companion.app.table import can_resume
from companion.errors import BadRequest, CompanionError
from companion.formats import files
from companion.game.by_hand import is_by_hand
from companion.game.draft import Change, Draft
from companion.game.lines import Entry
from companion.game.options import Board, Heading
from companion.language import _
from companion.presenter import record as words
from companion.presenter.games import PRESENTERS, colours_of
from companion.presenter.listing import listed, names_of
from companion.storage.pictures import Pictures, file_name
from companion.text import phrase
from companion.web.exchange import (
    CONNECTION,
    GAME,
    HttpError,
    body_of,
    done,
    encoded,
    games_of,
    id_in,
    in_loop,
    reply,
)

ON_A_PAGE = 30
MOST_CHANGES = 100

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Unsaved:
    """The page holds its changes until they fit, so an abandoned draft leaves nothing behind."""

    version: int
    changes: tuple[Change, ...] = ()
    index: int = 0  # for the legal moves: where, and of whom
    entry: Entry | None = None


@routes.get("/api/games")
async def games(request: web.Request) -> web.Response:
    if not re.fullmatch(r"[0-9]{1,9}", offset := request.query.get("offset", "0")):
        raise BadRequest("The offset is not a number")
    found = await to_thread(games_of(request).search, request.query.get("search", ""))
    return reply({"count": len(found), "games": map(listed, found[int(offset) :][:ON_A_PAGE])})


@routes.get(f"/api{GAME}")
async def game(request: web.Request) -> web.Response:
    return await _shown(request, await _draft(request))


@routes.post(f"/api{GAME}/mend")
async def mend(request: web.Request) -> web.Response:
    """Saves the changes if every line fits, and else answers with the draft."""
    draft = await _draft(request, await body_of(request, Unsaved))
    if draft.misfit is not None:
        return await _shown(request, draft)
    saved = await in_loop(request, lambda app: app.games.save(id_in(request), draft))
    return await _shown(request, await _draft(request), _("Saved") if saved else _("Nothing was changed"))


@routes.post(f"/api{GAME}/undo")
async def undo(request: web.Request) -> web.Response:
    version = (await body_of(request, Unsaved)).version
    mended = await in_loop(request, lambda app: app.games.undo(id_in(request), version))
    index, said = words.undone(mended, (draft := await _draft(request)).record)
    return await _shown(request, draft, said, index)


@routes.post(f"/api{GAME}/moves")
async def moves(request: web.Request) -> web.Response:
    unsaved = await body_of(request, Unsaved)
    if unsaved.entry is None:
        raise BadRequest("The request has no entry")
    return reply((await _draft(request, unsaved)).moves(unsaved.index, unsaved.entry))


@routes.post(f"/api{GAME}/resume")
async def resume(request: web.Request) -> web.Response:
    def switch(app: App) -> None:
        app.table.resume(id_in(request))
        app.show_game()

    return await done(request, switch)


@routes.delete(f"/api{GAME}")
async def delete(request: web.Request) -> web.Response:
    id = (await to_thread(games_of(request).summary, id_in(request))).id
    return await done(request, lambda app: app.games.delete(id))


@routes.get(GAME + r"/{name:[0-9]{1,15}\.jpg}")
async def picture(request: web.Request) -> web.FileResponse:
    folder = Pictures(request.app[CONNECTION].folder).folder_of(id_in(request))
    return web.FileResponse(folder / request.match_info["name"])


@routes.get(GAME + r".{format:[a-z]{1,12}}")
async def download(request: web.Request) -> web.Response:
    """`txt` is the game's usual format, under the one name that Chrome lets through over plain HTTP."""
    wanted, record = request.match_info["format"], await to_thread(games_of(request).dated, id_in(request))
    format = files.format_for(record, None) if wanted == "txt" else wanted
    if format not in files.WRITERS[record.game]:
        raise HttpError(404, phrase("This game cannot be written in that format."))
    text = await to_thread(files.write, record, format)
    title = f"{record.options.white_name} {record.options.black_name} {record.start.date} {id_in(request)}"
    stem = re.sub(r"[^\w-]+", "-", title).strip("-")[-100:]
    name = quote(f"{stem}.{'txt' if wanted == 'transcript' else wanted}")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return web.Response(
        body=text.encode(errors="replace"), content_type="application/octet-stream", headers=headers
    )


async def _draft(request: web.Request, unsaved: Unsaved | None = None) -> Draft:
    if not unsaved:
        return await to_thread(games_of(request).draft, id_in(request))
    if len(unsaved.changes) > MOST_CHANGES:
        raise CompanionError(phrase("That is too many changes at once."))
    return await to_thread(games_of(request).draft, id_in(request), max(unsaved.version, 0), unsaved.changes)


async def _shown(
    request: web.Request, draft: Draft, said: str = "", index: int | None = None
) -> web.Response:
    """`said` is what the request did, and `index` the line to go to."""

    def show() -> bytes:
        id, games, options = id_in(request), games_of(request), draft.start.options
        summary, pictures = games.summary(id), Pictures(request.app[CONNECTION].folder).names(id)
        date = summary.date if draft.start.date is None else draft.start.date
        presenter, heading = PRESENTERS[summary.game], Heading.of(options, date)
        if draft.start != draft.record.start:  # the heading has changes that are not saved yet
            names = heading.white_name, heading.black_name
            summary = replace(summary, names=names, event=heading.event, date=heading.date)
        return encoded(
            {
                **vars(listed(summary)),
                "said": said,
                "index": index,
                "names": names_of(summary),
                "rules": presenter.rules_text(options),
                "heading": heading,
                "colours": colours_of(summary.game),
                "version": len(draft.record.events),
                "lines": [words.shown_line(draft, nth) for nth in range(len(draft.rows))],
                "pictures": [
                    [(name, label) for t, label in moments.items() if (name := file_name(t)) in pictures]
                    for moments in words.moments(draft)
                ],
                "misfit": draft.misfit,
                "formats": [] if is_by_hand(draft.record) else list(files.WRITERS[summary.game]),
                "kinds": [(kind, _(words.KINDS[kind])) for kind in presenter.kinds(options)],
                "wins": [
                    (times, name) for times, (name, _meaning) in presenter.wins(options).items() if name
                ],
                "can_draw": presenter.CAN_DRAW,
                "followed": options.board is not Board.UNSEEN,
                "reviewable": summary.moves > 0,
                "can_undo": games.can_undo(id),
                "can_resume": can_resume(draft.record),
            }
        )

    return web.Response(body=await to_thread(show), content_type="application/json")

"""A stored game's review."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from aiohttp import web
from msgspec import Meta

from companion.analysis.review import MOST_DEALT, Mistake, Review
from companion.presenter.review import dealt_choices, diagram_of, listed_errors, outline
from companion.rules.player import SEATS
from companion.text import phrase
from companion.web.exchange import GAME, HttpError, body_of, done, games_of, id_in, in_loop, reply

routes = web.RouteTableDef()


@dataclass(frozen=True)
class Dealt:
    moves: Annotated[int, Meta(ge=0, le=MOST_DEALT)]


async def _review(request: web.Request) -> Review:
    id = (await asyncio.to_thread(games_of(request).summary, id_in(request))).id
    review = await in_loop(request, lambda app: app.review(id))
    if not review or review.trouble or (review.progress == 1 and len(review.lead) < 2):
        raise HttpError(409, (review and review.trouble) or phrase("No moves were seen in this game."))
    return review


@routes.get(f"/api{GAME}/review")
async def review(request: web.Request) -> web.Response:
    """Asked again and again, until its progress is 1."""
    review = await _review(request)
    shown = {
        key: getattr(review, key)
        for key in ("progress", "lead", "starts", "exact_from", "opening", "judges", "dealt")
    }
    cards = [
        {"name": review.name(side), "praise": card.praise, "figures": review.figures(card)}
        for side, card in zip(SEATS, review.cards, strict=True)
    ]
    errors = [
        {"title": review.title(each), "cost": each.cost, "index": each.index, "player": each.player}
        for each in review.errors
    ]
    shown |= {
        "dealt_choices": dealt_choices(review),
        "cards": cards,
        "errors": errors,
        "biggest": map(review.errors.index, review.mistakes),
        "by_cost": map(review.errors.index, listed_errors(review, None, by_cost=True)),
    }
    if review.progress == 1:
        record = await asyncio.to_thread(games_of(request).record, id_in(request))
        result, heading, mistake = outline(review, record)
        shown |= {"result": result, "heading": heading, "turning": mistake and review.errors.index(mistake)}
    return reply(shown)


@routes.post(f"/api{GAME}/dealt")
async def set_dealt(request: web.Request) -> web.Response:
    moves = (await body_of(request, Dealt)).moves
    return await done(request, lambda app: app.games.set_dealt(id_in(request), moves))


@routes.get(f"/api{GAME}/review/{{nth:[0-9]{{1,5}}}}")
async def error(request: web.Request) -> web.Response:
    review, nth = await _review(request), int(request.match_info["nth"])
    if nth >= len(review.errors):
        raise HttpError(404, phrase("This game has been changed meanwhile. Look again."))
    return reply(await asyncio.to_thread(_error, review, review.errors[nth]))


def _error(review: Review, mistake: Mistake) -> object:
    alternatives = [
        {
            "label": each.label,
            "played": each.move == mistake.move,
            "score": review.score(mistake, each),
            "chances": each.chances,
            "picture": diagram_of(review.game, mistake, each.move),
        }
        for each in mistake.alternatives
    ]
    dice = diagram_of(review.game, mistake, mistake.move).dice
    return {"text": mistake.text, "position": mistake.position, "dice": dice, "alternatives": alternatives}

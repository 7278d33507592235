"""Othello Quest's JSON: one game, a list of them, or one a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from companion.formats.reversi.builder import PASS, GameBuilder
from companion.formats.reversi.result import state_result
from companion.formats.reversi.transcript_reader import read_moves
from companion.formats.text import RecordError, one_line, quoted
from companion.rules.ending import Ending
from companion.rules.errors import Invalid
from companion.text import phrase, text_of

NOT_QUEST = phrase("this JSON is not a game from Othello Quest: it has no `position` with `moves`")


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*"\s*+:', text))


def read_quest(text: str) -> Iterator[GameBuilder | RecordError]:
    for number, game in enumerate(_objects(text), 1):
        try:
            yield _game(game)
        except Invalid as error:
            yield RecordError(phrase("game {number}: {cause}", number=number, cause=text_of(error)))
        except (LookupError, TypeError, AttributeError):
            yield RecordError(NOT_QUEST)


def _objects(text: str) -> Iterator[Any]:
    at, space = 0, re.compile(r"\S")
    while found := space.search(text, at):
        try:
            value, at = json.JSONDecoder().raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise RecordError(phrase("the JSON is damaged"), getattr(error, "lineno", None)) from error
        games = value.get("games", value) if isinstance(value, dict) else value
        yield from games if isinstance(games, list) and games else [value]


def _game(game: Any) -> GameBuilder:
    position = game["position"]
    if not (kind := game.get("gtype", "reversi")).startswith(("reversi", "othello")):
        raise Invalid(phrase("this is a game of {kind}, not of Reversi", kind=quoted(kind)))
    players = [one_line(player.get("name") or player.get("id") or "") for player in game.get("players", [])]
    black, white, *_ = *players, "", ""
    builder = GameBuilder(names=(white, black))
    builder.date(str(game.get("created") or ""))
    if opening := position.get("startPos"):  # in XOT, a board or the moves that lead to it
        builder = read_moves(opening, builder)
        if not builder.begun:
            raise Invalid(phrase("the start position {opening} cannot be read", opening=quoted(opening)))
    for entry in position["moves"]:
        mover = builder.position.turn
        if move := entry.get("m"):
            builder.play(PASS if move == "-" else one_line(move.lower())[:20])
        # The status is that of the player whose entry it is.
        outcome, _, cause = entry.get("s", "").partition(":")
        if outcome in ("LOSE", "WIN"):
            builder.end(
                mover if outcome == "WIN" else mover.opponent,
                Ending.TIME if cause == "TIMEUP" else Ending.RESIGNED,
            )
        elif outcome == "DRAW":
            state_result(builder, "draw")
    return builder

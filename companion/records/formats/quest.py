"""Othello Quest's JSON: one game, a list of them, or one a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from companion.records.formats.transcript_reader import read_moves
from companion.records.replay_reversi import Replay
from companion.records.result_reversi import state_result
from companion.records.reversi import PASS, ReversiRecord
from companion.records.text import RecordError, one_line, quoted
from companion.rules.errors import Invalid

NOT_QUEST = "this JSON is not a game from Othello Quest: it has no `position` with `moves`"


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"[^"\n]*"\s*+:', text))


def read_quest(text: str) -> Iterator[ReversiRecord | RecordError]:
    for number, game in enumerate(_objects(text), 1):
        try:
            yield _game(game)
        except Invalid as error:
            yield RecordError(f"game {number}: {error}")
        except (LookupError, TypeError, AttributeError):
            yield RecordError(NOT_QUEST)


def _objects(text: str) -> Iterator[Any]:
    at, space = 0, re.compile(r"\S")
    while found := space.search(text, at):
        try:
            value, at = json.JSONDecoder().raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise RecordError("the JSON is damaged", getattr(error, "lineno", None)) from error
        games = value.get("games", value) if isinstance(value, dict) else value
        yield from games if isinstance(games, list) and games else [value]


def _game(game: Any) -> ReversiRecord:
    position = game["position"]
    if not (kind := game.get("gtype", "reversi")).startswith(("reversi", "othello")):
        raise Invalid(f"this is a game of {quoted(kind)}, not of Reversi")
    players = [one_line(player.get("name") or player.get("id") or "") for player in game.get("players", [])]
    black, white, *_ = *players, "", ""
    record = ReversiRecord(names=(white, black))
    if opening := position.get("startPos"):  # in XOT, a board or the moves that lead to it
        record = read_moves(opening, record)
        if not record.actions:
            raise Invalid(f"the start position {quoted(opening)} cannot be read")
    replay = Replay(record)
    replay.date(str(game.get("created") or ""))
    for entry in position["moves"]:
        mover = replay.position.turn
        if move := entry.get("m"):
            replay.play(PASS if move == "-" else one_line(move.lower())[:20])
        # The status is that of the player whose entry it is.
        outcome, _, cause = entry.get("s", "").partition(":")
        if outcome in ("LOSE", "WIN"):
            replay.forfeit(mover if outcome == "LOSE" else mover.opponent, on_time=cause == "TIMEUP")
        elif outcome == "DRAW":
            state_result(replay, "draw")
    return replay.record

"""Reversi, as a study sees it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from companion.analysis.reversi.decision import DiscMove
from companion.game import events as e
from companion.game.options import Options
from companion.game.record import Record
from companion.game.reversi.state import GAME, ReversiState
from companion.rules.player import Player
from companion.rules.reversi import SIZES, Position, Variant
from companion.teaching.study.ply import SWAP, StudiedPly
from vision.evidence import Look, ReversiLook


def plies(record: Record[ReversiState]) -> Iterator[StudiedPly]:
    number, lines = 1, record.lines
    for index, line in enumerate(lines):
        if move := line.find(e.Move):
            yield StudiedPly(line.before.position.with_turn(move.player), move.move, index, number=number)
            number += 1
    yield StudiedPly(record.state.position.past_any_pass(), line=len(lines), number=number)


def turn(position: Position) -> Player | None:
    return position.turn if position.legal_moves else None


def decision(position: Position) -> DiscMove | None:
    return DiscMove(position) if position.legal_moves else None


def after(position: Position, move: str) -> Position:
    if move == SWAP:
        return position.with_turn(position.turn.opponent).past_any_pass()
    return position.after(position.square(move))


def id(position: Position) -> str:
    return DiscMove(position).id


def ways(look: Look, options: Options, state: ReversiState | None) -> tuple[list[Position], int]:
    """However it is turned, it is the same game. The side to move is as it would be with no passes."""
    assert isinstance(look, ReversiLook)
    if "?" in "".join(look.rows) or len(look.rows) not in SIZES:
        return [], 0
    position = Position.from_rows(look.rows, variant=Variant(reverse=options.reverse))
    whites_turn = position.empties % 2 != options.white_starts
    return [position.with_turn(Player.WHITE if whites_turn else Player.BLACK)], 0


def shows(look: Look, position: Position) -> bool:
    assert isinstance(look, ReversiLook)
    marks = np.array([list(row) for row in look.rows])
    return any("".join(np.rot90(marks, turns).flat) == "".join(position.rows) for turns in range(4))


def lesson_board(position: Position) -> dict[str, Any]:
    return DiscMove(position).lesson_board()


def beginning(position: Position, options: Options) -> list[e.Event]:
    variant = position.variant
    options = replace(options, size=variant.size, reverse=variant.reverse, white_starts=False, corners=(0, 0))
    return [e.Start(GAME, options), e.Edit("".join(position.rows), position.turn, chosen=True)]

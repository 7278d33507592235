"""A position as people paste it from other programs."""

import re
from dataclasses import replace

from companion.errors import CompanionError
from companion.formats.reversi.boards import SIDES, find_board
from companion.formats.reversi.builder import GameBuilder
from companion.formats.reversi.transcript_reader import read_moves
from companion.rules import backgammon, reversi

LABELS = re.compile(r"GNU Backgammon|GNU ?BG ?ID\s*[:=]?|(?:Position|Match) ID\s*:?", re.IGNORECASE)


def reversi_position(text: str, side: str | None) -> reversi.Position:
    """A board, the moves from the start, or a board and then moves."""
    turn = SIDES.get(side.lower().rstrip(";")) if side else None
    if side and not turn:
        raise CompanionError(f"the side to move is X (Black) or O (White), not {side[:20]!r}")
    board = find_board(" ".join(text.split()))
    if re.search(r"[a-j]\d", text, re.IGNORECASE) and (game := read_moves(text, GameBuilder())).record.moves:
        return game.position.with_turn(turn or game.position.turn)
    if board and board.side_given and not turn:
        return board.position
    position = board.position if board else reversi.Position.from_rows(text.replace("*", "X"))
    if not turn:
        raise CompanionError("say who is to move after the board: X (Black) or O (White)")
    return position.with_turn(turn)


def backgammon_situation(text: str, roll: str | None) -> backgammon.Situation:
    """An XGID, or GNU Backgammon's position ID with or without its match ID. `roll` overrides their dice."""
    if roll and len(roll) == 12:  # the match ID, after a space
        text, roll = f"{text}:{roll}", None
    if xgid := re.search(r"XGID=\S+|\S{26}(?::\S+){8}", text):
        situation = backgammon.Situation.from_xgid(xgid[0])
    else:
        position_id, *rest = LABELS.sub(" ", text).replace(":", " ").split() or [""]
        situation = backgammon.Situation(backgammon.Position.from_id(position_id))
        if rest:
            situation = backgammon.Situation.from_ids(position_id, " ".join(rest))
    if situation.position.win or situation.position.swapped().win:
        raise CompanionError(f"the game is over in {text}: a player has no checkers left")
    if situation.match.winner:
        raise CompanionError(f"the match is over in {text}")
    if not roll:
        return situation
    match = replace(situation.match, doubler=None, resignation=None)
    return replace(situation, match=match, dice=backgammon.parse_dice(roll))

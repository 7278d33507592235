"""A position as people paste it from other programs."""

import re
from dataclasses import replace

from companion.errors import CompanionError
from companion.formats.reversi.boards import SIDES, find_board
from companion.formats.reversi.builder import GameBuilder
from companion.formats.reversi.transcript_reader import read_moves
from companion.rules import backgammon, reversi
from companion.text import phrase

LABELS = re.compile(r"GNU Backgammon|GNU ?BG ?ID\s*[:=]?|(?:Position|Match) ID\s*:?", re.IGNORECASE)
XGID = re.compile(r"XGID=\S+|\S{26}(?::\S+){8}")
GNU_ID = re.compile(r"[A-Za-z0-9+/]{14}(?:[\s:]+\S{12})?")
SQUARE = r"[a-j]\d"
REVERSE = "--reverse"
NO_POSITION = phrase("That is no XGID, GNU Backgammon ID, Reversi board or list of Reversi moves.")


def any_position(text: str) -> reversi.Position | backgammon.Situation:
    """Of either game. A Reversi board that names no side has the one to move that no pass would give."""
    text = text.strip()
    only_moves = re.fullmatch(rf"(?:{SQUARE})+", text, re.IGNORECASE)  # seven of them look like an ID
    if XGID.search(text) or LABELS.search(text) or (GNU_ID.fullmatch(text) and not only_moves):
        return backgammon_situation(text, None)
    text, reverse, _rest = text.partition(REVERSE)
    board = find_board(" ".join(text.split()))
    if not (position := _after_moves(text) or (board.position if board else None)):
        raise CompanionError(NO_POSITION)
    return replace(position, variant=replace(position.variant, reverse=True)) if reverse else position


def reversi_position(text: str, side: str | None) -> reversi.Position:
    """A board, the moves from the start, or a board and then moves."""
    turn = SIDES.get(side.lower().rstrip(";")) if side else None
    if side and not turn:
        raise CompanionError(f"the side to move is X (Black) or O (White), not {side[:20]!r}")
    board = find_board(" ".join(text.split()))
    if reached := _after_moves(text):
        return reached.with_turn(turn or reached.turn)
    if board and board.side_given and not turn:
        return board.position
    position = board.position if board else reversi.Position.from_rows(text.replace("*", "X"))
    if not turn:
        raise CompanionError("say who is to move after the board: X (Black) or O (White)")
    return position.with_turn(turn)


def _after_moves(text: str) -> reversi.Position | None:
    game = read_moves(text, GameBuilder()) if re.search(SQUARE, text, re.IGNORECASE) else None
    return game.position if game and game.record.moves else None


def backgammon_situation(text: str, roll: str | None) -> backgammon.Situation:
    """An XGID, or GNU Backgammon's position ID with or without its match ID. `roll` overrides their dice."""
    if roll and len(roll) == 12:  # the match ID, after a space
        text, roll = f"{text}:{roll}", None
    if xgid := XGID.search(text):
        situation = backgammon.Situation.from_xgid(xgid[0])
    else:
        position_id, *rest = LABELS.sub(" ", text).replace(":", " ").split() or [""]
        situation = backgammon.Situation(backgammon.Position.from_id(position_id))
        if rest:
            situation = backgammon.Situation.from_ids(position_id, " ".join(rest))
    if situation.position.win or situation.position.swapped().win:
        raise CompanionError(phrase("the game is over in that position: a player has no checkers left"))
    if situation.match.winner:
        raise CompanionError(phrase("the match is over at that score"))
    if not roll:
        return situation
    match = replace(situation.match, doubler=None, resignation=None)
    return replace(situation, match=match, dice=backgammon.parse_dice(roll))

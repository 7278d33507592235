"""A Reversi board as programs write one: its squares from a1 and the side to move, or a FEN."""

import re
from typing import NamedTuple

from companion.formats.text import quoted
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi import SIZES, Position
from companion.text import phrase

SIDES = dict.fromkeys(["x", "b", "*", "black"], Player.BLACK) | dict.fromkeys(
    ["o", "w", "white"], Player.WHITE
)
FLAGS = re.IGNORECASE | re.ASCII
# The lookaheads keep the b of b3 and of Black off the board.
SQUARES = re.compile(r"(?<![a-z])(?:[-.*xo][ \t/]*|(?:b(?![0-9]|lack)|w(?!hite))[ \t/]*){30,}", FLAGS)
SIDE_AFTER = re.compile(r"[\s,;:]*(black|white|[xobw*])(?![a-z0-9:])(?: to (?:move|play)|'s turn)?", FLAGS)
FEN = re.compile(r"((?:[p0-9]{1,10}/){5,9}[p0-9]{1,10})\s+([bw])\b.*", FLAGS)


class WrittenBoard(NamedTuple):
    position: Position
    side_given: bool  # or else it is on turn as it would be with no passes
    rest: str  # the text after it


def find_board(text: str) -> WrittenBoard | None:
    if fen := FEN.search(text):
        return WrittenBoard(_from_fen(fen[1], SIDES[fen[2].lower()]), True, "")
    for run in SQUARES.finditer(text):
        marks = re.sub(r"[ \t/]", "", run[0]).lower()
        if sum(mark not in "-." for mark in marks) < 4 or marks.strip("-.*") == "":
            continue  # a rule under a title
        size = next((size for size in SIZES if len(marks) - size * size in (0, 1)), None)
        if not size:
            raise Invalid(phrase("a board has 36, 64 or 100 squares, not {count}", count=len(marks)))
        side, rest = SIDES.get(marks[size * size :]), text[run.end() :]
        if not side and (found := SIDE_AFTER.match(rest)):
            side, rest = SIDES[found[1].lower()], rest[found.end() :]
        position = Position.from_rows(marks[: size * size].replace("*", "x"))
        turn = side or (Player.WHITE if position.empties % 2 else Player.BLACK)
        return WrittenBoard(position.with_turn(turn), bool(side), rest)
    return None


def read_board(text: str) -> Position:
    board = find_board(" ".join(text.split()))
    if not board:
        raise Invalid(phrase("{text} is not a board", text=quoted(text)))
    return board.position


def _from_fen(rows: str, turn: Player) -> Position:
    """As Edax has it: the last row comes first, and `p` is Black."""
    squares = re.sub(r"10|[0-9]", lambda gap: "-" * int(gap[0]), rows).replace("p", "X").replace("P", "O")
    if len(set(map(len, squares.split("/")))) > 1:
        raise Invalid(phrase("the rows of {rows} differ in length", rows=quoted(rows)))
    return Position.from_rows(squares.split("/")[::-1], turn)


def write_fen(position: Position) -> str:
    rows = "/".join(reversed(position.rows)).replace("B", "p").replace("W", "P")
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), rows) + f" {position.turn[0]} - - 0 1"

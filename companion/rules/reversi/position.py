"""The discs on the board and whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from companion.rules.errors import Forbidden, Invalid
from companion.rules.player import Player
from companion.rules.reversi import grid
from companion.rules.reversi.grid import Square
from companion.rules.reversi.outcome import Outcome
from companion.rules.reversi.variant import STANDARD, Variant
from companion.text import phrase

MARKS = {"B": Player.BLACK, "X": Player.BLACK, "W": Player.WHITE, "O": Player.WHITE, ".": None, "-": None}
# For Black and for White: marks as the binary digits of that player's mask.
_MARK_OF_DIGIT = str.maketrans("012", ".BW")
_DIGITS = [
    str.maketrans({mark: str(int(owner is player)) for mark, owner in MARKS.items()})
    for player in (Player.BLACK, Player.WHITE)
]


class Reason(StrEnum):
    """Why a move is illegal."""

    OCCUPIED = "occupied"
    NOT_ADJACENT = "not_adjacent"
    NOTHING_CAPTURED = "nothing_captured"
    MUST_MOVE = "must_move"
    GAME_OVER = "game_over"


EXPLANATIONS = {
    Reason.OCCUPIED: phrase("the square is taken"),
    Reason.NOT_ADJACENT: phrase("it touches none of the opponent's discs"),
    Reason.NOTHING_CAPTURED: phrase("it captures nothing"),
    Reason.MUST_MOVE: phrase("a player who can move may not pass"),
    Reason.GAME_OVER: phrase("the game is over"),
}


class IllegalMove(Forbidden):
    def __init__(self, reason: Reason) -> None:
        super().__init__(EXPLANATIONS[reason])
        self.reason = reason


class Capture(NamedTuple):
    """Discs captured in one direction, nearest first, and the mover's disc that closes the line."""

    discs: tuple[Square, ...]
    anchor: Square


@dataclass(frozen=True, slots=True)
class Position:
    """`black` and `white` are bit masks of squares."""

    black: int
    white: int
    turn: Player = Player.BLACK
    variant: Variant = STANDARD

    @classmethod
    def start(cls, variant: Variant = STANDARD) -> Position:
        size = variant.size
        d4 = (size // 2 - 1) * (size + 1)
        return cls(
            grid.mask_of((d4 + 1, d4 + size)), grid.mask_of((d4, d4 + size + 1)), variant.first, variant
        )

    @classmethod
    def from_rows(
        cls, rows: Sequence[str], turn: Player = Player.BLACK, variant: Variant | None = None
    ) -> Position:
        """Read rows, or one string of them all, in `.BW` or `-XO`. The size is that of the rows."""
        marks = "".join("".join(rows).split()).upper()
        size = round(len(marks) ** 0.5)
        if size * size != len(marks) or size not in grid.SIZES:
            raise Invalid(phrase("a board has 36, 64 or 100 squares, not {count}", count=len(marks)))
        if strange := set(marks) - set(MARKS):
            raise Invalid(phrase("{mark} is neither a disc nor an empty square", mark=repr(min(strange))))
        black, white = (int(marks[::-1].translate(digits), 2) for digits in _DIGITS)
        variant = variant or STANDARD
        return cls(black, white, turn, variant if variant.size == size else replace(variant, size=size))

    @property
    def size(self) -> int:
        return self.variant.size

    @property
    def rows(self) -> tuple[str, ...]:
        # Read as hexadecimal, each bit becomes a digit of its own, so the two sides can be added.
        size, digits = self.size, int(f"{self.black:b}", 16) + 2 * int(f"{self.white:b}", 16)
        marks = f"{digits:0{size * size}x}"[::-1].translate(_MARK_OF_DIGIT)
        return tuple(marks[start : start + size] for start in range(0, size * size, size))

    def __str__(self) -> str:
        lines = [f"{number:2} {' '.join(row)}" for number, row in enumerate(self.rows, 1)]
        return "\n".join(["   " + " ".join(grid.COLUMNS[: self.size]), *lines])

    def square(self, name: str) -> Square:
        return grid.parse_square(name, self.size)

    def name(self, square: Square) -> str:
        return grid.square_name(square, self.size)

    def names(self, squares: Iterable[Square]) -> list[str]:
        return [self.name(square) for square in squares]

    def discs(self, player: Player) -> int:
        return self.black if player is Player.BLACK else self.white

    def count(self, player: Player) -> int:
        return self.discs(player).bit_count()

    @property
    def empties(self) -> int:
        return self.size**2 - (self.black | self.white).bit_count()

    def at(self, square: Square) -> Player | None:
        return (
            Player.BLACK if self.black >> square & 1 else Player.WHITE if self.white >> square & 1 else None
        )

    @property
    def _sides(self) -> tuple[int, int]:
        return (self.black, self.white) if self.turn is Player.BLACK else (self.white, self.black)

    @property
    def legal_moves(self) -> tuple[Square, ...]:
        return grid.squares_in(grid.moves_mask(*self._sides, self.size))

    def flips(self, square: Square) -> tuple[Square, ...]:
        """The discs that the player on turn would flip from this square; none if the move is illegal."""
        return () if self.at(square) else grid.squares_in(grid.flips_mask(*self._sides, square, self.size))

    def lines(self, square: Square) -> tuple[Capture, ...]:
        """The same discs, by the line that captures them."""
        flips = self.flips(square)
        runs = ((ray, tuple(takewhile(flips.__contains__, ray))) for ray in grid.rays(self.size)[square])
        return tuple(Capture(discs, ray[len(discs)]) for ray, discs in runs if discs)

    def why_illegal(self, square: Square) -> Reason | None:
        if self.flips(square):
            return None
        if self.is_over:
            return Reason.GAME_OVER
        if self.at(square):
            return Reason.OCCUPIED
        if any(self.at(ray[0]) is self.turn.opponent for ray in grid.rays(self.size)[square]):
            return Reason.NOTHING_CAPTURED
        return Reason.NOT_ADJACENT

    def play(self, square: Square) -> Position:
        """The position with the opponent on turn, even if all they can do is pass."""
        flips = 0 if self.at(square) else grid.flips_mask(*self._sides, square, self.size)
        if not flips and (reason := self.why_illegal(square)):
            raise IllegalMove(reason)
        won = flips | 1 << square
        if self.turn is Player.BLACK:
            return Position(self.black | won, self.white & ~won, Player.WHITE, self.variant)
        return Position(self.black & ~won, self.white | won, Player.BLACK, self.variant)

    def after(self, square: Square) -> Position:
        """The position after this move and any pass that it forces."""
        return self.play(square).past_any_pass()

    @property
    def must_pass(self) -> bool:
        own, other = self._sides
        return not grid.moves_mask(own, other, self.size) and bool(grid.moves_mask(other, own, self.size))

    def passed(self) -> Position:
        if not self.must_pass:
            raise IllegalMove(Reason.GAME_OVER if self.is_over else Reason.MUST_MOVE)
        return self.with_turn(self.turn.opponent)

    def past_any_pass(self) -> Position:
        return self.with_turn(self.turn.opponent) if self.must_pass else self

    def with_turn(self, player: Player) -> Position:
        return Position(self.black, self.white, player, self.variant)

    def with_disc(self, square: Square, player: Player | None) -> Position:
        """The position with one square set or emptied, whatever the rules say."""
        disc = 1 << square
        black = self.black | disc if player is Player.BLACK else self.black & ~disc
        white = self.white | disc if player is Player.WHITE else self.white & ~disc
        return Position(black, white, self.turn, self.variant)

    @property
    def is_over(self) -> bool:
        own, other = self._sides
        return not grid.moves_mask(own, other, self.size) and not grid.moves_mask(other, own, self.size)

    @property
    def outcome(self) -> Outcome | None:
        if not self.is_over:
            return None
        return Outcome(self.count(Player.BLACK), self.count(Player.WHITE), self.empties, self.variant.reverse)


def perft(position: Position, depth: int) -> int:
    """Count the ways to play `depth` plies. A forced pass is a ply, and an earlier end is one way."""
    size = position.size

    def count(own: int, other: int, depth: int) -> int:
        moves = grid.moves_mask(own, other, size)
        if depth == 1:
            return moves.bit_count() or 1
        if not moves:
            return count(other, own, depth - 1) if grid.moves_mask(other, own, size) else 1
        total = 0
        for square in grid.squares_in(moves):
            flips = grid.flips_mask(own, other, square, size)
            total += count(other ^ flips, own | flips | 1 << square, depth - 1)
        return total

    return count(position.discs(position.turn), position.discs(position.turn.opponent), depth) if depth else 1

"""A lesson's step on a Reversi board. On the screen too, the pupil puts the disc down and flips by hand."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from companion.analysis.diagram import Diagram, Marks
from companion.rules.player import Player
from companion.rules.reversi import Position, Square, mask_of, parse_square, squares_in
from companion.rules.reversi.grid import rays
from companion.teaching.exercise import Correctness, TableReading, Verdict
from companion.text import phrase
from vision.evidence import CLEAR, Floats, Look, ReversiLook

MARKS = np.array(list(".BW"))
FLIP_THEM = phrase("Now flip every disc that you have trapped.")
FLIP_ALL = phrase("You must flip every disc that you trap.")
TRAPS_NOTHING = phrase("That disc traps nothing. It needs a straight line that ends in your own colour.")
WRONG_COLOUR = phrase("That disc has the wrong side up.")
NOT_TRAPPED = phrase("Flip only the discs that your new disc traps.")
ONE_DISC = phrase("Put down just one new disc, and leave the others where they are.")


@dataclass(frozen=True)
class DiscExercise:
    start: Position
    answers: tuple[Square, ...]
    notice: tuple[Square, ...]

    @classmethod
    def of(cls, board: dict[str, Any], answers: tuple[str, ...], before: Position | None) -> Self:
        black, white, notice = (
            tuple(map(parse_square, board.get(key, "").split())) for key in ("black", "white", "notice")
        )
        start = before if before and not black else Position(mask_of(black), mask_of(white))
        start = board.get("position", start).with_turn(Player(board.get("turn", "black")))
        return cls(start, tuple(map(parse_square, answers)) or start.legal_moves, notice)

    @property
    def solved(self) -> Position:
        return self.start.play(self.answers[0])

    def read(self, look: Look) -> TableReading[Position] | None:
        if not isinstance(look, ReversiLook) or len(look.squares) != self.start.size or look.hidden.any():
            return None
        turns = [np.rot90(look.squares, quarters).reshape(-1, len(MARKS)) for quarters in range(4)]
        at_start = np.array(list("".join(self.start.rows)))[:, None] == MARKS
        return TableReading(
            tuple(map(self._likeliest, turns)),
            clear=bool(look.squares.max(axis=2).min() >= CLEAR),
            lenient=tuple(self._likeliest(each + (at_start & (each > 1 - CLEAR))) for each in turns),
        )

    def _likeliest(self, squares: Floats) -> Position:
        return Position.from_rows("".join(MARKS[squares.argmax(axis=1)]), self.start.turn)

    def misplaced(self, table: Position) -> tuple[Square, ...]:
        return squares_in(table.black ^ self.start.black | table.white ^ self.start.white)

    def to_set_up(self, table: Position) -> Marks:
        wrong = self.misplaced(table)
        return Marks(
            add=tuple(square for square in wrong if not table.at(square)),
            remove=tuple(square for square in wrong if not self.start.at(square)),
            flip=tuple(square for square in wrong if table.at(square) and self.start.at(square)),
        )

    def judge(self, table: Position, held: int | None, final: bool) -> Verdict:
        start, changed = self.start, self.misplaced(table)
        if not changed:
            return Verdict(Correctness.UNDER_WAY)
        new = [square for square in changed if not start.at(square)]
        if len(new) != 1:
            return Verdict(Correctness.ILLEGAL, ONE_DISC, Marks(wrong=changed))
        square, flips = new[0], start.flips(new[0])
        if table.at(square) is not start.turn:
            return Verdict(Correctness.ILLEGAL, WRONG_COLOUR, Marks(wrong=(square,)))
        if not flips:
            return Verdict(Correctness.ILLEGAL, TRAPS_NOTHING, Marks(wrong=(square,)))
        if square not in self.answers:
            return Verdict(Correctness.OTHER_MOVE, marks=Marks(wrong=(square,)))
        if extra := tuple(sorted(set(changed) - {square, *flips})):
            return Verdict(Correctness.ILLEGAL, NOT_TRAPPED, Marks(wrong=extra))
        marks = Marks(square=square, lines=start.lines(square))
        if all(table.at(flip) is start.turn for flip in flips):
            return Verdict(Correctness.RIGHT, marks=marks)
        return (
            Verdict(Correctness.ILLEGAL, FLIP_ALL, marks)
            if final
            else Verdict(Correctness.UNDER_WAY, FLIP_THEM, marks)
        )

    def places(self, table: Position, held: int | None) -> tuple[Square, ...]:
        theirs = squares_in(table.discs(table.turn.opponent))
        if table != self.start:
            return theirs
        beside = {ray[0] for disc in theirs for ray in rays(table.size)[disc]}
        return tuple(sorted(square for square in beside if not table.at(square)))

    def pick(self, table: Position, held: int | None, place: int) -> tuple[Position, None]:
        puts_down = table == self.start and 0 <= place < table.size**2 and not table.at(place)
        if puts_down or place in self.places(table, held):
            return table.with_disc(place, table.turn), None
        return table, None

    def starts(self, table: Position) -> tuple[Square, ...]:
        return self.answers

    def diagram(self, table: Position, marks: Marks | None) -> Diagram:
        return Diagram(table, table.turn, Marks() if marks is None else replace(marks, notice=self.notice))

"""How a game of Reversi ended."""

from dataclasses import dataclass

from companion.rules.player import Player


@dataclass(frozen=True, slots=True)
class Outcome:
    """The discs on the board when neither side could move."""

    black: int
    white: int
    empty: int
    reverse: bool = False

    @property
    def winner(self) -> Player | None:
        if self.black == self.white:
            return None
        return Player.BLACK if (self.black > self.white) != self.reverse else Player.WHITE

    @property
    def tournament(self) -> tuple[int, int]:
        """Black's and White's score, with the empty squares widening the margin, or shared in a draw."""
        if self.black == self.white:
            return self.black + self.empty // 2, self.white + self.empty // 2
        if self.black > self.white:
            return self.black + self.empty, self.white
        return self.black, self.white + self.empty

"""The games that are played by backgammon's moves."""

from enum import StrEnum

from companion.rules.backgammon.position import Position, Win

STANDARD_START = Position.start()
NACKGAMMON_SIDE = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
NACKGAMMON_START = Position.of(NACKGAMMON_SIDE, NACKGAMMON_SIDE)


class Variant(StrEnum):
    STANDARD = "standard"
    NACKGAMMON = "nackgammon"
    TAVLA = "tavla"

    @property
    def start(self) -> Position:
        return NACKGAMMON_START if self is Variant.NACKGAMMON else STANDARD_START

    @property
    def has_cube(self) -> bool:
        return self is not Variant.TAVLA

    @property
    def plays_opening_roll(self) -> bool:
        """In tavla that roll only decides who starts, and its winner throws both dice again."""
        return self is not Variant.TAVLA

    @property
    def best_win(self) -> Win:
        return Win.GAMMON if self is Variant.TAVLA else Win.BACKGAMMON

    @property
    def wins(self) -> tuple[Win, ...]:
        """The ways in which a game can be won, the least first."""
        return tuple(win for win in Win if win <= self.best_win)

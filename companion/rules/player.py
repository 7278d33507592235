"""The two sides of either game."""

from enum import StrEnum


class Player(StrEnum):
    """White has the lighter pieces and Black the darker, whatever their real colours."""

    WHITE = "white"
    BLACK = "black"

    @property
    def opponent(self) -> "Player":
        return Player.BLACK if self is Player.WHITE else Player.WHITE


SEATS = (Player.WHITE, Player.BLACK)  # the order of every pair, and of the buttons from left to right

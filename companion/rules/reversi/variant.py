"""The house rules on offer."""

from dataclasses import dataclass

from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.rules.reversi.grid import SIZES
from companion.text import phrase


@dataclass(frozen=True, slots=True)
class Variant:
    size: int = 8
    reverse: bool = False  # the fewest discs win
    first: Player = Player.BLACK

    def __post_init__(self) -> None:
        if self.size not in SIZES:
            raise Invalid(phrase("a Reversi board has 6, 8 or 10 squares a side, not {size}", size=self.size))


STANDARD = Variant()

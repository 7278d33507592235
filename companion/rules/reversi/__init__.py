"""Reversi.

>>> position = Position.start()
>>> position.names(position.legal_moves)
['d3', 'c4', 'f5', 'e6']
>>> position.names(position.flips(position.square("f5")))
['e5']
"""

from companion.rules.reversi.grid import (
    SIZES,
    Square,
    flips_mask,
    mask_of,
    moves_mask,
    parse_square,
    square_name,
    squares_in,
)
from companion.rules.reversi.outcome import Outcome
from companion.rules.reversi.position import Capture, IllegalMove, Position, Reason, perft
from companion.rules.reversi.variant import Variant

__all__ = [
    "SIZES",
    "IllegalMove",
    "Capture",
    "Outcome",
    "Position",
    "Reason",
    "Square",
    "Variant",
    "flips_mask",
    "mask_of",
    "moves_mask",
    "parse_square",
    "perft",
    "square_name",
    "squares_in",
]

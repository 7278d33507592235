"""Positions as the camera's squares, and sets of squares as bit masks."""

from dataclasses import replace
from functools import cache

import numpy as np

from companion.referee.places import Pieces
from companion.rules.player import Player
from companion.rules.reversi import Position
from vision.evidence import BLACK, EMPTY, WHITE, Flags

STATES = {None: EMPTY, Player.BLACK: BLACK, Player.WHITE: WHITE}


def occupied(position: Position) -> int:
    return position.black | position.white


def difference(one: Position, other: Position) -> int:
    return (one.black ^ other.black) | (one.white ^ other.white)


def patched(position: Position, source: Position, squares: int) -> Position:
    """The position with these squares as they are in `source`."""
    return replace(
        position,
        black=position.black & ~squares | source.black & squares,
        white=position.white & ~squares | source.white & squares,
    )


@cache
def places_of(size: int, turns: int) -> Pieces:
    """The camera's place of each square, where so many quarter turns take its picture to the rules' board."""
    return np.rot90(np.arange(size * size).reshape(size, size), turns).ravel()


def mask(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def pieces_of(position: Position, turns: int) -> Pieces:
    black, white = (
        np.unpackbits(np.frombuffer(discs.to_bytes(13, "little"), np.uint8), bitorder="little")
        for discs in (position.black, position.white)
    )
    states = (black * BLACK + white * WHITE).astype(np.intp)
    return states[places_of(position.size, -turns)]

"""Positions as the camera's places. A column is a count plus 15, with White's positive.

The places are the 24 points, White's bar and Black's, and the 24 points again for a second colour on them.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from companion.referee.backgammon import costs
from companion.referee.layout import Layout
from companion.referee.places import Pieces, Places, picked
from companion.rules.backgammon import BAR, CHECKERS, Dice, Play, Position
from companion.rules.player import Player
from vision.evidence import MOST_CHECKERS, Floats

EMPTY = MOST_CHECKERS
WHITE_BAR, BLACK_BAR, INTRUDERS, PLACES = 24, 25, 26, 50
SIGNS = {Player.WHITE: 1, Player.BLACK: -1}
PLAIN = 2.0  # nats: a place that fits worse than this holds what it is read as
_CHECKERS = np.maximum(np.outer(np.arange(-EMPTY, EMPTY + 1), (1, -1)), 0)  # [column, White | Black]


class Outcomes(NamedTuple):
    plays: list[Play]  # one with no steps where nothing can move
    pieces: Pieces  # a row for each


def for_white(position: Position, mover: Player) -> Position:
    """Turn a position from the mover's side to White's, or back."""
    return position if mover is Player.WHITE else position.swapped()


@cache
def _points(layout: Layout, player: Player) -> Pieces:
    """The player's own number for each point."""
    return np.array([layout.point(player, place) for place in range(24)])


def _rows(positions: list[Position], mover: Player, layout: Layout) -> Pieces:
    packed = b"".join(bytes(side) for position in positions for side in for_white(position, mover))
    white, black = np.frombuffer(packed, np.uint8).astype(np.intp).reshape(-1, 2, BAR + 1).transpose(1, 0, 2)
    points = white[:, _points(layout, Player.WHITE)] - black[:, _points(layout, Player.BLACK)]
    return np.asarray(EMPTY + np.column_stack([points, white[:, BAR], -black[:, BAR], np.zeros_like(points)]))


@lru_cache(maxsize=256)
def pieces_of(position: Position, mover: Player, layout: Layout) -> Pieces:
    pieces: Pieces = _rows([position], mover, layout)[0]
    return pieces


@lru_cache(maxsize=256)
def outcomes(position: Position, dice: Dice, mover: Player, layout: Layout) -> Outcomes:
    plays = position.legal_plays(dice) or [Play((), position)]
    return Outcomes(plays, _rows([play.result for play in plays], mover, layout))


def checkers(pieces: Pieces, player: Player) -> Pieces:
    """How many of the player's are on each place."""
    return np.maximum((pieces - EMPTY) * SIGNS[player], 0)


def position_of(pieces: Pieces, mover: Player, layout: Layout) -> Position:
    return _position_of(tuple(pieces.tolist()), mover, layout)


@lru_cache(maxsize=256)  # every account asks, at every step
def _position_of(pieces: tuple[int, ...], mover: Player, layout: Layout) -> Position:
    def side(player: Player) -> dict[int, int]:
        counts = checkers(np.array(pieces), player)
        for _ in range(counts.sum() - CHECKERS):  # misread, and most likely in a pile
            counts[counts.argmax()] -= 1
        on_points = counts[:WHITE_BAR] + counts[INTRUDERS:]
        points = zip(_points(layout, player).tolist(), on_points.tolist(), strict=True)
        return {**dict(points), BAR: int(counts[WHITE_BAR:INTRUDERS].sum())}

    return Position.of(side(mover), side(mover.opponent))


def displaced(pieces: Pieces, before: Pieces) -> int:
    """How many checkers have been moved, taken away or added."""
    changes = (_CHECKERS[pieces] - _CHECKERS[before]).T
    changes[:, :WHITE_BAR] += changes[:, INTRUDERS:]
    changes = changes[:, :INTRUDERS]
    return int((abs(changes).sum(axis=1) + abs(changes.sum(axis=1))).sum()) // 2


def as_seen(near: Pieces, owed: Floats, places: Places) -> Pieces:
    """What lies on the board, with `near` settling what is hidden or unclear."""
    return np.where(picked(owed, near) > PLAIN, places.read, near)


def accounted_for(pieces: Pieces, near: Pieces, before: Pieces, owed: Floats) -> tuple[Pieces, int, int]:
    """The board with each side's total made good where the look minds little, and the rest: short, and over.

    A side should have no fewer checkers than on the board `near`, and no more than it had `before`.
    """
    pieces, unmade = pieces.copy(), {1: 0, -1: 0}
    for player, sign in SIGNS.items():
        total, least, most = (int(checkers(each, player).sum()) for each in (pieces, near, before))
        change, price = (1, costs.VANISHED.cost) if total < least else (-1, costs.SURPLUS.cost)
        for _ in range(max(least - total, total - most)):
            changed = (pieces + sign * change).clip(0, 2 * EMPTY)
            strayed = (changed != near).astype(float) - (pieces != near)
            extra = picked(owed, changed) - picked(owed, pieces) + costs.MISPLAYED.cost * strayed
            own = np.minimum((pieces - EMPTY) * sign, (changed - EMPTY) * sign) >= 0
            own[BLACK_BAR if sign > 0 else WHITE_BAR] = False
            place = int(np.where(own, extra, np.inf).argmin())
            if extra[place] < price:
                pieces[place] = changed[place]
            else:
                unmade[change] += 1
    return pieces, unmade[1], unmade[-1]

"""Reads the discs on a Reversi board."""

import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.channels import Reversi
from vision.evidence import BLACK, CLEAR, EMPTY, WHITE, Floats, Look, Palette, ReversiLook
from vision.geometry import REVERSI_VIEW, UNIT_SQUARE, between, mapped
from vision.grid import Grid, fit_grid, squares
from vision.network import Network, sampled, softmax
from vision.scan import Scan

AROUND = np.array([(0, 0), (-0.22, -0.22), (0.22, -0.22), (0.22, 0.22), (-0.22, 0.22)])  # in squares
SURE_FIT = 0.9


class ReversiReader(BoardReader[Grid]):
    view = REVERSI_VIEW
    network = Network("reversi")
    hand_channel = Reversi.HAND
    turns = 1

    def fit(self, scan: Scan) -> Grid | None:
        return fit_grid(scan)

    def read(self, scan: Scan, outline: Grid, thorough: bool) -> ReversiLook:
        size, spots = outline.size, _spots(scan, outline)
        logits = _logits(scan, spots)
        hidden = scan.covered(spots).any(axis=2) | ~scan.in_picture(spots[:, :, 0])
        if thorough or softmax(logits[..., Reversi.EMPTY :]).max(axis=2)[~hidden].min(initial=1) < 0.99:
            turned = self.scan(scan.image, np.roll(outline.corners, 1, axis=0))
            logits = (logits + _logits(turned, _spots(turned, outline))) / 2
        likelihoods = softmax(logits[..., Reversi.EMPTY :])
        astray = (logits[..., Reversi.ASTRAY] > 0) & ~hidden
        likelihoods[hidden] = 1 / 3
        colours = scan.colours(spots[:, :, 0].reshape(-1, 2), 40 / size)
        marks = np.where(hidden, -1, likelihoods.argmax(axis=2)).ravel()
        return ReversiLook(
            squares=likelihoods,
            hidden=hidden,
            astray=astray,
            corners=as_corners(outline.corners),
            sure=bool(outline.fit > SURE_FIT and likelihoods.max(axis=2).min() >= CLEAR and not astray.any()),
            palette=Palette(
                board=typical(colours[marks == EMPTY], (30, 120, 70)),
                light=typical(colours[marks == WHITE], (240, 240, 235)),
                dark=typical(colours[marks == BLACK], (25, 25, 25)),
            ),
        )

    def learn(self, look: Look) -> None:
        pass


def _spots(scan: Scan, grid: Grid) -> Floats:
    """A few places in the middle of each square, [row, column, place, (x, y)]."""
    to_view = np.linalg.inv(scan.to_image) @ between(UNIT_SQUARE * grid.size, grid.corners)
    return mapped(to_view, squares(grid.size)[:, :, None] + AROUND)


def _logits(scan: Scan, spots: Floats) -> Floats:
    values = sampled(scan.maps, spots.reshape(-1, 2)).reshape(*spots.shape[:3], -1)
    return np.asarray(np.average(values, axis=2, weights=(4, 1, 1, 1, 1)))

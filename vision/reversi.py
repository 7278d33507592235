"""Reads the discs on a Reversi board."""

import cv2
import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.channels import Reversi
from vision.evidence import BLACK, CLEAR, EMPTY, WHITE, Floats, Palette, ReversiLook
from vision.geometry import REVERSI_VIEW, UNIT_SQUARE, between, mapped
from vision.grid import Grid, fit_grid, squares
from vision.network import Network, sampled, softmax
from vision.scan import Scan

AROUND = np.array([(0, 0), (-0.22, -0.22), (0.22, -0.22), (0.22, 0.22), (-0.22, 0.22)])  # in squares
SURE_FIT = 0.9
COMPARISON = 3.0  # the most, as a logit, that comparing discs may sway a reading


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
        colours = scan.colours(spots[:, :, 0].reshape(-1, 2), 40 / size).reshape(size, size, 3)
        shade = _shade(scan, spots, colours)
        shades = _disc_shades(shade, np.where(hidden[..., None], 0, likelihoods))
        likelihoods = _compared(likelihoods, shade, self.known_sides if shades is None else shades)
        astray = (logits[..., Reversi.ASTRAY] > 0) & ~hidden
        likelihoods[hidden] = 1 / 3
        marks = np.where(hidden, -1, likelihoods.argmax(axis=2))
        self.latest_sides = shades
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


def _spots(scan: Scan, grid: Grid) -> Floats:
    """A few places in the middle of each square, [row, column, place, (x, y)]."""
    to_view = np.linalg.inv(scan.to_image) @ between(UNIT_SQUARE * grid.size, grid.corners)
    return mapped(to_view, squares(grid.size)[:, :, None] + AROUND)


def _logits(scan: Scan, spots: Floats) -> Floats:
    values = sampled(scan.maps, spots.reshape(-1, 2)).reshape(*spots.shape[:3], -1)
    return np.asarray(np.average(values, axis=2, weights=(4, 1, 1, 1, 1)))


def _shade(scan: Scan, spots: Floats, colours: Floats) -> Floats:
    """Each square's brightness against the board's round it, which evens out shadows."""
    middle = spots[:, :, :1]
    corners = middle + (spots[:, :, 1:] - middle) * 1.8  # clear of the disc and of the lines
    ground = np.median(
        scan.colours(corners.reshape(-1, 2), 0).sum(axis=1).reshape(*corners.shape[:3]), axis=2
    )
    ground = cv2.medianBlur(ground.astype(np.float32), 3)
    return np.asarray(np.log(colours.sum(axis=2) + 40) - 0.7 * np.log(ground + 40))


def _disc_shades(shade: Floats, likelihoods: Floats) -> Floats | None:
    """The usual shade of this set's black discs and of its white ones, if both are on the board."""
    sides = [shade[likelihoods[..., side] > 0.7] for side in (BLACK, WHITE)]
    if not all(map(len, sides)):
        return None
    shades = np.array([np.median(sides[0]), np.percentile(sides[1], 65)])
    return shades if shades[1] - shades[0] > 0.3 else None


def _compared(likelihoods: Floats, shade: Floats, shades: Floats | None) -> Floats:
    """Weigh each disc against the set's others, since glare greys black and the network sees only nearby."""
    if shades is None:
        return likelihoods
    whiteness = np.clip(((shade - shades[0]) / (shades[1] - shades[0]) - 0.6) * 12, -COMPARISON, COMPARISON)
    discs = likelihoods[..., BLACK:]
    weighed = softmax(np.log(discs + 1e-12) + whiteness[..., None] * (-0.5, 0.5))
    return np.dstack([likelihoods[..., EMPTY], weighed * discs.sum(axis=2, keepdims=True)])

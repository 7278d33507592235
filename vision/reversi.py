"""Reads the discs on a Reversi board."""

import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.channels import Reversi
from vision.discs import DISPUTED, PLAINLY, Memory, Patches, judged
from vision.evidence import BLACK, CLEAR, EMPTY, WHITE, Flags, Floats, Palette, ReversiLook
from vision.geometry import REVERSI_VIEW, UNIT_SQUARE, between, mapped
from vision.grid import Grid, fit_grid, squares
from vision.network import Network, sampled, sigmoid, softmax
from vision.scan import Scan

NEAR = 0.22  # in squares
AROUND = NEAR * np.array([(0, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)])
SURE_FIT = 0.9
SEEN_THROUGH = 2.2  # the logit that a hand needs over a square whose middle can still be made out
NO_HAND = -0.7  # and that below which the square is surely bare


class ReversiReader(BoardReader[Grid]):
    view = REVERSI_VIEW
    network = Network("reversi")
    hand_channel = Reversi.HAND
    turns = 1
    leeway = 0.07  # the network is trained on views this far out

    def __init__(self) -> None:
        super().__init__()
        self._memory: Memory | None = None

    def fit(self, scan: Scan) -> Grid | None:
        return fit_grid(scan)

    def forget(self) -> None:
        self._memory = None

    def read(self, scan: Scan, outline: Grid, thorough: bool) -> ReversiLook:
        spots = _spots(scan, outline)
        logits = _logits(scan, spots)
        least = softmax(logits[:, Reversi.EMPTY :]).max(axis=1).min()
        if thorough and (least < 0.995 or logits[:, [Reversi.HAND, Reversi.ASTRAY]].max() > -2):
            turned = self.scan(scan.image, np.roll(outline.corners, 1, axis=0))
            logits = (logits + _logits(turned, _spots(turned, outline))) / 2
        # A hand blots a square out. Glare and shadows, which can pass for one, leave it to be seen.
        hand = logits[:, Reversi.HAND] > SEEN_THROUGH * outline.support.ravel()
        hidden = hand | ~scan.in_picture(spots[:, 0])
        colours = scan.colours(spots[:, 0], 4)
        odds = np.logaddexp(logits[:, Reversi.BLACK], logits[:, Reversi.WHITE]) - logits[:, Reversi.EMPTY]
        empty = sigmoid(-odds).astype(float)
        astray = _astray(logits[:, Reversi.ASTRAY].reshape(outline.size, -1)).ravel() & ~hidden
        white = sigmoid(self._whiteness(scan, spots, logits, (empty < 0.3) & ~hidden & ~astray, hidden))
        likelihoods = np.column_stack([empty, (1 - empty) * (1 - white), (1 - empty) * white])
        likelihoods[hidden] = 1 / 3
        marks = np.where(hidden, -1, likelihoods.argmax(axis=1))
        bare = logits[:, Reversi.HAND].max() < NO_HAND
        clear = bare and likelihoods.max(axis=1).min() >= CLEAR and not astray.any()
        shape = outline.size, outline.size
        return ReversiLook(
            squares=likelihoods.reshape(*shape, 3),
            hidden=hidden.reshape(shape),
            astray=astray.reshape(shape),
            corners=as_corners(outline.corners),
            sure=bool(outline.fit > SURE_FIT and clear),
            palette=Palette(
                board=typical(colours[marks == EMPTY], (30, 120, 70)),
                light=typical(colours[marks == WHITE], (240, 240, 235)),
                dark=typical(colours[marks == BLACK], (25, 25, 25)),
            ),
        )

    def _whiteness(self, scan: Scan, spots: Floats, logits: Floats, discs: Flags, hidden: Flags) -> Floats:
        """The log odds that a disc on each square is white."""
        across, down = np.diff(spots[:, 1:4], axis=1).transpose(1, 0, 2) / (2 * NEAR)
        patches = Patches.of(scan, spots[:, 0], across, down)
        opinion = (logits[:, Reversi.WHITE] - logits[:, Reversi.BLACK]).clip(-12, 12)
        whiteness, self.latest_sides = judged(patches, opinion, discs, self.known_sides)
        sides = self.known_sides if self.latest_sides is None else self.latest_sides
        if self._memory is None or self._memory.squares != len(spots):
            self._memory = Memory(len(spots))
        weighed = self._memory.weigh(whiteness, patches, discs, hidden, sides)
        disputed = opinion * np.sign(weighed) < -PLAINLY
        return np.where(disputed, weighed.clip(-DISPUTED, DISPUTED), weighed)


def _spots(scan: Scan, grid: Grid) -> Floats:
    """A few places in the middle of each square, [square, place, (x, y)]."""
    to_view = np.linalg.inv(scan.to_image) @ between(UNIT_SQUARE * grid.size, grid.corners)
    return mapped(to_view, squares(grid.size).reshape(-1, 1, 2) + AROUND)


def _logits(scan: Scan, spots: Floats) -> Floats:
    values = sampled(scan.maps, spots.reshape(-1, 2)).reshape(*spots.shape[:2], -1)
    logits = np.average(values, axis=1, weights=(4, 1, 1, 1, 1))
    logits[:, Reversi.HAND] = values[..., Reversi.HAND].max(axis=1)
    return np.asarray(logits)


def _astray(logits: Floats) -> Flags:
    """A disc across a line shows in the squares on both sides of it."""
    around = np.pad(logits, 1, constant_values=-np.inf)
    beside = np.max([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]], axis=0)
    return np.asarray((np.minimum(logits, beside) > 0.7) | (logits > 4))

"""Reads the discs on a Reversi board."""

import numpy as np

from vision.board_reader import BoardReader, as_corners, typical
from vision.calibration import chance
from vision.channels import ReversiMap
from vision.discs import DISPUTED, MOST_OPINION, DiscMemory, SquareShades, disc_model, judged, presence_clues
from vision.evidence import BLACK, CLEAR, EMPTY, WHITE, Flags, Floats, Palette, ReversiLook
from vision.geometry import REVERSI_VIEW, UNIT_SQUARE, between, mapped
from vision.grid import GridOutline, fit_grid, squares
from vision.network import Network, sampled, sigmoid, softmax
from vision.scan import Scan

NEAR = 0.22  # in squares
AROUND = NEAR * np.array([(0, 0), (-1, -1), (1, -1), (1, 1), (-1, 1)])
SURE_FIT = 0.9
SEEN_THROUGH = 2.2  # the logit that a hand needs over a square whose middle can still be made out
NO_HAND = -0.7  # and that below which the square is surely bare


class ReversiReader(BoardReader[GridOutline]):
    view = REVERSI_VIEW
    network = Network("reversi")
    hand_channel = ReversiMap.HAND
    turns = 1
    leeway = 0.07  # the network is trained on views this far out

    def __init__(self) -> None:
        super().__init__()
        self._memory: DiscMemory | None = None

    def fit(self, scan: Scan) -> GridOutline | None:
        return fit_grid(scan)

    def forget(self) -> None:
        self._memory = None

    def read(self, scan: Scan, outline: GridOutline, thorough: bool) -> ReversiLook:
        spots = square_spots(scan, outline)
        logits = square_logits(scan, spots)
        for turns in (1, 2, 3):
            if not (thorough and _doubtful(logits)):
                break
            turned = self.scan(scan.image, np.roll(outline.corners, turns, axis=0))
            logits = (turns * logits + square_logits(turned, square_spots(turned, outline))) / (turns + 1)
        # A hand blots a square out. Glare and shadows, which can pass for one, leave it to be seen.
        hand = logits[:, ReversiMap.HAND] > SEEN_THROUGH * outline.support.ravel()
        hidden = hand | ~scan.in_picture(spots[:, 0])
        colours = scan.colours(spots[:, 0], 4)
        patches = square_shades(scan, spots)
        empty = 1 - chance("disc present", *presence_clues(patches, disc_opinion(logits)))
        astray = _astray(logits[:, ReversiMap.ASTRAY].reshape(outline.size, -1)).ravel() & ~hidden
        white = sigmoid(
            self._whiteness(patches, white_opinion(logits), (empty < 0.3) & ~hidden & ~astray, hidden)
        )
        likelihoods = np.column_stack([empty, (1 - empty) * (1 - white), (1 - empty) * white])
        likelihoods[hidden] = 1 / 3
        marks = np.where(hidden, -1, likelihoods.argmax(axis=1))
        bare = logits[:, ReversiMap.HAND].max() < NO_HAND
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

    def _whiteness(self, patches: SquareShades, opinion: Floats, discs: Flags, hidden: Flags) -> Floats:
        """The log odds that a disc on each square is white."""
        whiteness, self.latest_sides = judged(patches, opinion, discs, self.known_sides)
        sides = self.known_sides if self.latest_sides is None else self.latest_sides
        if self._memory is None or self._memory.squares != len(opinion):
            self._memory = DiscMemory(len(opinion))
        weighed = self._memory.weigh(whiteness, patches, discs, hidden, sides)
        disputed = opinion * np.sign(weighed) < -disc_model().plain
        return np.where(disputed, weighed.clip(-DISPUTED, DISPUTED), weighed)


def _doubtful(logits: Floats) -> bool:
    least = softmax(logits[:, ReversiMap.EMPTY :]).max(axis=1).min()
    return bool(least < 0.995 or logits[:, [ReversiMap.HAND, ReversiMap.ASTRAY]].max() > -2)


def square_spots(scan: Scan, grid: GridOutline) -> Floats:
    """A few places in the middle of each square, [square, place, (x, y)]."""
    to_view = np.linalg.inv(scan.to_image) @ between(UNIT_SQUARE * grid.size, grid.corners)
    return mapped(to_view, squares(grid.size).reshape(-1, 1, 2) + AROUND)


def square_logits(scan: Scan, spots: Floats) -> Floats:
    values = sampled(scan.maps, spots.reshape(-1, 2)).reshape(*spots.shape[:2], -1)
    logits = np.average(values, axis=1, weights=(4, 1, 1, 1, 1))
    logits[:, ReversiMap.HAND] = values[..., ReversiMap.HAND].max(axis=1)
    return np.asarray(logits)


def square_shades(scan: Scan, spots: Floats) -> SquareShades:
    across, down = np.diff(spots[:, 1:4], axis=1).transpose(1, 0, 2) / (2 * NEAR)
    return SquareShades.of(scan, spots[:, 0], across, down)


def disc_opinion(logits: Floats) -> Floats:
    """The network's log odds that each square holds a disc."""
    either = np.logaddexp(logits[:, ReversiMap.BLACK], logits[:, ReversiMap.WHITE])
    return np.asarray(either - logits[:, ReversiMap.EMPTY])


def white_opinion(logits: Floats) -> Floats:
    """The network's log odds that each disc is white."""
    return np.asarray(
        (logits[:, ReversiMap.WHITE] - logits[:, ReversiMap.BLACK]).clip(-MOST_OPINION, MOST_OPINION)
    )


def _astray(logits: Floats) -> Flags:
    """A disc across a line shows in the squares on both sides of it."""
    around = np.pad(logits, 1, constant_values=-np.inf)
    beside = np.max([around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]], axis=0)
    return np.asarray((np.minimum(logits, beside) > 0.7) | (logits > 4))

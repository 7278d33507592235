"""What the two games' readers share: homing in on a board from its rough corners."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, Protocol, TypeVar

import numpy as np

from vision.evidence import Colour, Confirmed, Corners, Floats, Look
from vision.geometry import Image, UprightView, side_lengths
from vision.network import Network
from vision.order import median
from vision.scan import Scan

PASSES = 4
STEADY = 0.018  # of a side: corners that move less than this need no further pass
FLAWLESS = 0.98
FOUND = 0.6  # the least fit that is a board


class BoardOutline(Protocol):
    @property
    def corners(self) -> Floats: ...

    @property
    def fit(self) -> float: ...


Shape = TypeVar("Shape", bound=BoardOutline)


class BoardReader(ABC, Generic[Shape]):
    """Reads one game's board, and remembers what it has learnt of the set."""

    view: ClassVar[UprightView]
    network: ClassVar[Network]
    hand_channel: ClassVar[int]
    leeway: ClassVar[float] = STEADY  # how far the corners of a flawless fit may have moved
    turns: ClassVar[int]  # quarter turns after which the board looks alike

    def __init__(self) -> None:
        # How the two players' pieces look, in the reader's own terms: as confirmed, and as last seen.
        self.known_sides: Floats | None = None
        self.latest_sides: Floats | None = None

    def scan(self, image: Image, corners: Floats) -> Scan:
        return Scan(image, corners, self.view, self.network, self.hand_channel)

    def locate(self, image: Image, corners: Floats) -> tuple[Scan, Shape] | None:
        """Fit the board, straighten the view by the fit, and fit again until it holds still."""
        for remaining in reversed(range(PASSES)):
            scan = self.scan(image, corners)
            outline = self.fit(scan)
            if outline is None or outline.fit < FOUND / 2:
                return None
            moved = np.linalg.norm(outline.corners - corners, axis=1).max() / side_lengths(corners).mean()
            steady = moved < (self.leeway if outline.fit > FLAWLESS else STEADY)
            if steady or (not remaining and moved < 3 * STEADY):
                return (scan, outline) if outline.fit >= FOUND else None
            corners = outline.corners
        return None

    @abstractmethod
    def fit(self, scan: Scan) -> Shape | None: ...

    @abstractmethod
    def read(self, scan: Scan, outline: Shape, thorough: bool) -> Look:
        """Only a thorough reading may scan the picture again, for second opinions."""

    def widened(self, look: Look, scan: Scan, outline: Shape) -> Look:
        """With whatever counts that lies beside the board."""
        return look

    @abstractmethod
    def forget(self) -> None:
        """The board has been searched for afresh, so the next look cannot be compared with the last."""

    def learn(self, confirmed: Confirmed) -> None:
        """Take the latest reading, with its truth, as a sample of this set."""
        if self.latest_sides is not None:
            self.known_sides = self.latest_sides


def as_corners(corners: Floats) -> Corners:
    return tuple((float(x), float(y)) for x, y in corners)


def typical(colours: Floats, otherwise: Colour) -> Colour:
    if not len(colours):
        return otherwise
    blue, green, red = median(colours)
    return int(red), int(green), int(blue)

"""One pass of a network over an upright view of the board."""

import cv2
import numpy as np

from vision.evidence import Flags, Floats
from vision.geometry import Image, UprightView, inside, mapped, warped
from vision.network import STRIDE, Network, sampled

HAND = 0.0  # the logit above which ground is taken to be covered,
PLAIN_HAND = 2.0  # if it reaches this nearby: wood grain and shadows stay below it
SPECK, PLAIN_SPECK = 0.01, 4.0  # a lone patch under this share of the view must reach this instead

_STEPS = np.linspace(-1, 1, 7)
DISC = np.array([(x, y) for x in _STEPS for y in _STEPS if x * x + y * y < 1.2])
RING = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(16) * np.pi / 8])


class Scan:
    """Places are in the view's pixels."""

    def __init__(
        self, image: Image, corners: Floats, view: UprightView, network: Network, hand_channel: int
    ) -> None:
        self.image, self.view = image, view
        self._network, self._hand_channel = network, hand_channel
        self.to_image = view.to_image(corners)
        self.picture = warped(image, self.to_image, view.size)
        self.maps = network(self.picture)[0]
        self.fresh = np.ones(self.maps.shape[1:], bool)  # the cells in which to look for dice and the cube
        self.recount = True  # whether a piece may have moved since the last reading
        self.find_hands()

    def elsewhere(self, image: Image, corners: Floats, view: UprightView) -> "Scan":
        """A pass of the same network over another view."""
        return Scan(image, corners, view, self._network, self._hand_channel)

    def find_hands(self) -> None:
        """The hand's logits, less the patches that are far from anything that is plainly a hand."""
        logits = self.maps[self._hand_channel]
        _, patches, facts, _ = cv2.connectedComponentsWithStats((logits > HAND).view(np.uint8))
        specks = facts[:, cv2.CC_STAT_AREA] < SPECK * logits.size
        specks[patches[[0, -1]]] = specks[patches[:, [0, -1]]] = False  # fingertips come in from the edge
        plain = logits > np.where(specks, PLAIN_SPECK, PLAIN_HAND).take(patches)
        near = cv2.dilate(plain.view(np.uint8), np.ones((11, 11), np.uint8))
        self.hand = np.where(near, logits, np.minimum(logits, HAND - 1))

    def mapped(self, window: Image, level: float, mirrored: bool) -> Image:
        """The maps of part of the view, whose brightest parts are at `level`."""
        if not mirrored:
            return np.asarray(self._network(window, level=level)[0])
        maps = self._network(cv2.flip(window, 1), level=level)[0, :, :, ::-1]
        maps[self._network.sideways] *= -1
        return maps

    def is_fresh(self, places: Floats) -> Flags:
        return sampled(self.fresh.view(np.uint8)[None], places)[:, 0] > 0

    def covered(self, places: Floats) -> Flags:
        logits = sampled(self.hand[None], places.reshape(-1, 2))
        return (logits > HAND).reshape(places.shape[:-1])

    def reached_into(self) -> bool:
        """Whether anything that covers the board comes in from outside, as an arm does and a cup does not."""
        near = cv2.dilate(np.pad(self.hand > HAND, 2).view(np.uint8), np.ones((5, 5), np.uint8))
        places = (np.argwhere(near)[:, ::-1] - 1.5) * STRIDE
        return not (inside(self.picture, places) & self.in_picture(places)).all()

    def in_picture(self, places: Floats) -> Flags:
        return inside(self.image, mapped(self.to_image, places))

    def visible(self, places: Floats) -> Flags:
        return inside(self.picture, places) & self.in_picture(places) & ~self.covered(places)

    def body_colours(self, places: Floats, radius: float) -> Floats:
        """The colour of each piece where it shines least, as blue, green, red."""
        seen = self._around(places, radius * DISC)
        dullest = np.argsort(seen.min(axis=2), axis=1)[:, len(DISC) // 8 : len(DISC) // 2]
        return np.asarray(np.take_along_axis(seen, dullest[..., None], axis=1).mean(axis=1))

    def colours(self, places: Floats, radius: float) -> Floats:
        """The median colour round each place, as blue, green, red."""
        return np.asarray(np.median(self._around(places, radius * DISC[::3]), axis=1), float)

    def rim_colours(self, places: Floats, radius: float) -> Floats:
        return np.asarray(np.median(self._around(places, radius * RING), axis=1))

    def pixels(self, places: Floats) -> Floats:
        """The colours at a table of places."""
        spots = places.astype(np.float32)
        seen = cv2.remap(
            self.picture, spots[..., 0], spots[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        return seen.astype(float)

    def _around(self, places: Floats, offsets: Floats) -> Floats:
        return self.pixels(places[:, None] + offsets) if len(places) else np.zeros((0, len(offsets), 3))

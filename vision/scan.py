"""One pass of a network over an upright view of the board."""

import numpy as np

from vision.evidence import Flags, Floats
from vision.geometry import Image, View, inside, mapped, warped
from vision.network import Network, sampled

HAND = 0.0  # the logit above which ground is taken to be covered


class Scan:
    """Places are in the view's pixels."""

    def __init__(
        self, image: Image, corners: Floats, view: View, network: Network, hand_channel: int
    ) -> None:
        self.image, self.view = image, view
        self.to_image = view.to_image(corners)
        self.picture = warped(image, self.to_image, view.size)
        self.maps = network(self.picture)[0]
        self.hand: Image = self.maps[hand_channel]

    def covered(self, places: Floats) -> Flags:
        logits = sampled(self.hand[None], places.reshape(-1, 2))
        return (logits > HAND).reshape(places.shape[:-1])

    def in_picture(self, places: Floats) -> Flags:
        return inside(self.image, mapped(self.to_image, places))

    def visible(self, places: Floats) -> Flags:
        return inside(self.picture, places) & self.in_picture(places) & ~self.covered(places)

    def colours(self, places: Floats, radius: float) -> Floats:
        """The median colour round each place, as blue, green, red."""
        ring = radius * np.array(
            [(x, y) for x in (-1, -0.4, 0.4, 1) for y in (-1, -0.4, 0.4, 1) if abs(x * y) < 1]
        )
        spots = np.clip(np.rint(places[:, None] + ring), 0, np.subtract(self.view.size, 1)).astype(int)
        return np.asarray(np.median(self.picture[spots[..., 1], spots[..., 0]], axis=1), float)

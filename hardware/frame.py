"""One picture from any source."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]  # [row, column, blue | green | red]


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    t: float = 0  # seconds into a video, a photo's index in its folder, or a camera's time.monotonic()
    scale: int = 1  # a very large photo is decoded smaller: its own pixels are this many times the image's
    after_gap: bool = False  # a stretch of unknown length was not filmed just before it
    load: Callable[[], Image] | None = (
        None  # if given, this gets the picture, and `image` may be an earlier one
    )

    @property
    def picture(self) -> Image:
        return self.load() if self.load else self.image

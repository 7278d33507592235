"""One scan of the board, kept up to date by scanning again only the patches that have changed."""

from itertools import combinations

import cv2
import numpy as np

from vision.evidence import Flags, Floats
from vision.geometry import UNIT_SQUARE, Image, mapped, shifted, warped
from vision.network import STRIDE, brightness
from vision.scan import Scan

COARSE = 4  # cells to the network's coarsest step: a window is made of whole steps
OVERHEAD = 200  # what one more pass of the network costs, in cells
Box = tuple[int, int, int, int]  # left, top, right, bottom


class Mosaic:
    """The scan stays in the first frame's place and light, and later frames are brought to those."""

    def __init__(self, scan: Scan, context: int) -> None:
        """`context` is how many cells round a patch the network is shown as well."""
        self.scan, self._context = scan, context
        scan.image = scan.image.copy()  # the camera may use the frame's memory again
        self._level = brightness(scan.picture[::4, ::4])

    def patch(self, frame: Image, cells: Flags, motion: Floats | None, gain: Floats, again: bool) -> None:
        """Take these cells from the frame. If `again`, a mirrored view of them is pooled with the last."""
        scan = self.scan
        to_frame = scan.to_image if motion is None else motion @ scan.to_image
        for left, top, right, bottom in windows(cells, self._context):
            window = np.s_[top:bottom, left:right]
            pixels = np.s_[top * STRIDE : bottom * STRIDE, left * STRIDE : right * STRIDE]
            origin = shifted(left * STRIDE, top * STRIDE)
            size = (right - left) * STRIDE, (bottom - top) * STRIDE
            picture = _relit(warped(frame, to_frame @ origin, size), gain)
            maps = scan.mapped(picture, self._level, mirrored=again)
            if again:
                maps = (maps + scan.maps[:, top:bottom, left:right]) / 2
            np.copyto(scan.maps[:, top:bottom, left:right], maps, where=cells[window])
            mask = cv2.resize(cells[window].view(np.uint8), size, interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(picture, mask, scan.picture[pixels])
            self._paste(frame, mask, scan.to_image @ origin, motion, gain)
        scan.find_hands()

    def _paste(
        self, frame: Image, mask: Image, to_image: Floats, motion: Floats | None, gain: Floats
    ) -> None:
        """Copy the camera's own pixels too, since dice are read at its full resolution."""
        x, y, width, height = cv2.boundingRect(mask)
        outline = mapped(to_image, UNIT_SQUARE * (width, height) + (x, y))
        (left, top), (right, bottom) = np.clip(
            [outline.min(axis=0), outline.max(axis=0) + 1], 0, frame.shape[1::-1]
        ).astype(int)
        if left == right or top == bottom:
            return
        size, origin, pixels = (right - left, bottom - top), shifted(left, top), np.s_[top:bottom, left:right]
        if motion is None:
            fresh = frame[pixels]
        else:
            fresh = cv2.warpPerspective(
                frame, motion @ origin, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            )
        # At a quarter of the resolution, which is plenty for a mask and much quicker.
        small = -(-size[0] // 4), -(-size[1] // 4)
        to_small = np.diag([small[0] / size[0], small[1] / size[1], 1]) @ np.linalg.inv(origin) @ to_image
        mask = cv2.warpPerspective(mask, to_small, small, flags=cv2.INTER_NEAREST)
        mask = cv2.resize(mask, size, interpolation=cv2.INTER_NEAREST)
        cv2.copyTo(_relit(fresh, gain), mask, self.scan.image[pixels])


def _relit(picture: Image, gain: Floats) -> Image:
    return picture if np.abs(gain - 1).max() < 0.02 else cv2.transform(picture, np.diag(1 / gain))


def windows(cells: Flags, context: int) -> list[Box]:
    """Boxes that hold the cells and their context, joined wherever one pass is cheaper than two."""
    height, width = cells.shape
    boxes: list[Box] = [
        (
            max(x - context, 0) // COARSE * COARSE,
            max(y - context, 0) // COARSE * COARSE,
            min(-(-(x + wide + context) // COARSE) * COARSE, width),
            min(-(-(y + high + context) // COARSE) * COARSE, height),
        )
        for x, y, wide, high, _ in cv2.connectedComponentsWithStats(cells.view(np.uint8))[2][1:].tolist()
    ]
    while pair := next((p for p in combinations(boxes, 2) if _cost(_joined(*p)) <= sum(map(_cost, p))), None):
        boxes = [box for box in boxes if box not in pair] + [_joined(*pair)]
    whole = (0, 0, width, height)
    return boxes if sum(map(_cost, boxes)) < _cost(whole) else [whole]


def _joined(first: Box, second: Box) -> Box:
    left, top, right, bottom = zip(first, second, strict=True)
    return min(left), min(top), max(right), max(bottom)


def _cost(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1]) + OVERHEAD

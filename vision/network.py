"""Runs the small networks in weights/, and picks peaks out of their maps."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.evidence import Floats
from vision.geometry import Image

WEIGHTS = Path(__file__).with_name("weights")
STRIDE = 4  # pixels to a cell of a reader's maps
SPREAD = 1.0  # of the blob that marks a thing, in cells


def brightness(picture: Image) -> float:
    """The level of the brightest parts, glints aside."""
    sample = np.maximum(np.maximum(picture[..., 0], picture[..., 1]), picture[..., 2]).ravel()
    rank = len(sample) * 97 // 100
    return float(np.partition(sample, rank)[rank])


def levelled(picture: Image, level: float | None = None) -> Image:
    """Network input, [channel, y, x], evened out so that a dim room looks like a bright one."""
    planes = np.array(cv2.split(picture), np.float32)
    planes *= 2.5 / max(level or brightness(picture[::4, ::4]), 24)
    planes -= 1.2
    return planes


class Network:
    def __init__(self, name: str, sideways: Sequence[int] = ()) -> None:
        """`sideways` are the channels whose sign a mirror changes."""
        self.sideways = list(sideways)
        self._path = WEIGHTS / f"{name}.onnx"

    def __call__(self, *pictures: Image, level: float | None = None) -> Image:
        """Logits, [picture, channel, ...]. Part of a larger picture needs that one's `level`."""
        batch = np.ascontiguousarray([levelled(picture, level) for picture in pictures])
        return np.asarray(self._session.run(None, {"picture": batch})[0])

    @cached_property
    def _session(self) -> Any:
        return session(self._path)


def session(model: Path | bytes) -> Any:
    """An ONNX Runtime session that keeps to one core."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports to its maker; this is read as it loads
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # each size of patch would have a plan of its own
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def sigmoid(logits: Image) -> Image:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def softmax(logits: Image) -> Floats:
    odds = np.exp(logits.astype(float) - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def cells(pixels: Floats) -> Floats:
    return (pixels - (STRIDE - 1) / 2) / STRIDE


def sampled(maps: Image, pixels: Floats) -> Floats:
    """The maps' values at these pixels, [place, channel]."""
    place = np.clip(cells(pixels), 0, np.subtract(maps.shape[:0:-1], 1.001))
    (x, y), (dx, dy) = place.astype(int).T, (place % 1).T
    upper = maps[:, y, x] * (1 - dx) + maps[:, y, x + 1] * dx
    lower = maps[:, y + 1, x] * (1 - dx) + maps[:, y + 1, x + 1] * dx
    return np.asarray(upper * (1 - dy) + lower * dy).T


def peaks(logits: Image, least: float) -> tuple[Floats, Floats]:
    """The pixels at which blobs peak, and their strengths: 1 for a whole blob, wherever it falls."""
    heat = 1 / (1 + cv2.exp(-logits))
    smooth = cv2.GaussianBlur(heat, (3, 3), 0) * 1.5  # blurring leaves two thirds of a blob's height
    highest = np.maximum(cv2.dilate(smooth, np.ones((3, 3), np.uint8)), least)
    y, x = np.divmod(np.flatnonzero(smooth >= highest), smooth.shape[1])
    level = np.log(cv2.copyMakeBorder(smooth, 1, 1, 1, 1, cv2.BORDER_REPLICATE) + 1e-6)
    centre, shifts = level[y + 1, x + 1], []
    top = centre.copy()
    for before, after in ((level[y + 1, x], level[y + 1, x + 2]), (level[y, x + 1], level[y + 2, x + 1])):
        shifts.append((after - before) / 2 / np.maximum(2 * centre - before - after, 1e-6))
        top += shifts[-1] * (after - before) / 4
    pixels = (np.column_stack([x, y]) + np.column_stack(shifts)) * STRIDE + (STRIDE - 1) / 2
    return pixels, np.minimum(np.exp(top), 1).astype(float)

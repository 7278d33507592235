"""Order statistics for small arrays, on which NumPy's own spend ten times as long in preparing."""

import numpy as np

from vision.evidence import Floats


def quantile(values: Floats, share: float, axis: int = 0) -> Floats:
    ranked = np.sort(values, axis=axis)
    below, part = divmod(share * (ranked.shape[axis] - 1), 1)
    low, high = (ranked.take(int(below) + step, axis, mode="clip") for step in (0, 1))
    return np.asarray(low * (1 - part) + high * part)


def median(values: Floats, axis: int = 0) -> Floats:
    return quantile(values, 0.5, axis)

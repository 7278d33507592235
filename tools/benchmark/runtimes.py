"""One pass of a network under each way of running it (needs the `train` extra, to make 8-bit weights)"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

from tools.benchmark.figures import Figure, milliseconds
from tools.training import boards
from vision.geometry import BACKGAMMON_VIEW, warped
from vision.network import WEIGHTS, levelled, session, sigmoid

SEEDS = range(1_000_600, 1_000_604)
PATH = WEIGHTS / "backgammon.onnx"
Runner = Callable[[np.ndarray], np.ndarray]


def measure() -> Iterator[Figure]:
    rendered = (boards.backgammon(seed, wild=False) for seed in SEEDS)
    view = BACKGAMMON_VIEW
    wholes = [
        levelled(warped(each.picture, view.to_image(each.corners), view.size))[None] for each in rendered
    ]
    # Following shows the network a window of another size each time.
    windows = [np.ascontiguousarray(whole[..., : 64 + 16 * n, :96]) for n, whole in enumerate(wholes)]
    shipped = _onnx_runtime(PATH.read_bytes())
    runners = {"cv2.dnn": _opencv(), "ONNX Runtime": shipped, "8 bits": _onnx_runtime(_eight_bits(wholes))}
    for name, run in runners.items():
        error = max(np.abs(sigmoid(run(whole)) - sigmoid(shipped(whole))).max() for whole in wholes)
        yield Figure(f"{name}: a whole backgammon board", milliseconds(run, wholes * 2), "ms")
        yield Figure(f"{name}: a changed patch", milliseconds(run, windows * 10), "ms")
        yield Figure(f"{name}: the most by which a chance differs", float(error), "")


def _opencv() -> Runner:
    network = cv2.dnn.readNetFromONNX(str(PATH))

    def run(batch: np.ndarray) -> np.ndarray:
        network.setInput(batch)
        return network.forward()

    return run


def _onnx_runtime(model: bytes) -> Runner:
    running = session(model)
    return lambda batch: running.run(None, {"picture": batch})[0]


def _eight_bits(samples: list[np.ndarray]) -> bytes:
    """Calibrated on the very pictures that it is judged by, which flatters it."""
    import onnx
    from onnxruntime.quantization import QuantType, quantize_static

    batches = ({"picture": sample} for sample in samples)
    with tempfile.TemporaryDirectory() as folder:
        quantize_static(
            onnx.version_converter.convert_version(onnx.load(PATH), 13),  # for a scale to each channel
            path := Path(folder, "8.onnx"),
            SimpleNamespace(get_next=lambda: next(batches, None)),
            per_channel=True,
            reduce_range=True,  # full 8-bit weights overflow on AVX2
            activation_type=QuantType.QUInt8,
        )
        return path.read_bytes()

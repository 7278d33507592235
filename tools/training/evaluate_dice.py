"""Judge a close-up network on real dice: python -m tools.training.evaluate_dice [NETWORK.onnx].

They are the test part of the photos, in their own colours and on their own ground, at a usual die's size.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from tools.training.real_dice import TILE, real_dice
from vision.channels import CloseUpOutput
from vision.evidence import CLEAR
from vision.geometry import CLOSE_UP_SIZE
from vision.network import WEIGHTS, levelled, session, softmax

SHRUNK = 56  # pixels across a tile, and so 28 across its die


def _close_up(tile: np.ndarray) -> np.ndarray:
    small = cv2.resize(tile, None, fx=SHRUNK / TILE, fy=SHRUNK / TILE, interpolation=cv2.INTER_AREA)
    return levelled(cv2.copyMakeBorder(small, *[(CLOSE_UP_SIZE - SHRUNK) // 2] * 4, cv2.BORDER_REPLICATE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", nargs="?", type=Path, default=WEIGHTS / "close_up.onnx")
    network, dice = session(parser.parse_args().network.read_bytes()), real_dice("test")
    logits = np.vstack([network.run(None, {"picture": _close_up(die.tile)[None]})[0] for die in dice])
    faces = softmax(logits[:, : CloseUpOutput.COCKED])[:, CloseUpOutput.DIE : CloseUpOutput.CUBE]
    right, clear = faces.argmax(axis=1) + 1 == [die.face for die in dice], faces.max(axis=1) >= CLEAR
    print(
        f"{len(dice)} real dice: {right.sum()} with the right face likeliest ({right.mean():.1%}), "
        f"{(right & clear).sum()} clear and right, {(~right & clear).sum()} clear but wrong"
    )


if __name__ == "__main__":
    main()

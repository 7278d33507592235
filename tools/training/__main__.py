"""Make vision/weights/ from scratch: python -m tools.training WORK [STAGE ...].

Scenes and checkpoints are kept in the folder WORK, so a run that was interrupted goes on where it stopped.
"""

import argparse
import json
from pathlib import Path

import cv2

from tools.training.calibrate_backgammon import calibrate_backgammon
from tools.training.calibrate_reversi import calibrate_reversi
from tools.training.recipes import RECIPES
from tools.training.train import export, trained
from vision.calibration import FITTED, PATH
from vision.network import WEIGHTS

STAGES = [*RECIPES, "calibration"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("stages", nargs="*", metavar="stage", help=f"some of {', '.join(STAGES)}; else all")
    options = parser.parse_args()
    if unknown := set(options.stages) - set(STAGES):
        parser.error(f"no such stage: {', '.join(sorted(unknown))}")
    cv2.setNumThreads(1)
    for stage in options.stages or STAGES:
        if stage in RECIPES:
            network = trained(RECIPES[stage], options.work / "scenes", options.work / f"{stage}.pickle")
            export(network, WEIGHTS / f"{stage}.onnx")
        else:
            calibrate(options.work / "boards")


def calibrate(folder: Path) -> None:
    calibrate_backgammon(folder)
    calibrate_reversi(folder)
    lines = (f'  "{name}": {json.dumps([float(f"{x:.3g}") for x in row])}' for name, row in FITTED.items())
    PATH.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


main()

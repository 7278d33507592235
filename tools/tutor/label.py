"""Runs inside GNU Backgammon's own Python: its 0-ply chances for each position ID in a file."""

import os
from array import array
from pathlib import Path

import gnubg

folder = Path(os.environ["LABEL_FOLDER"])
cube = gnubg.cubeinfo(1, -1, 1, 0, (0, 0), 0, 0)
depth = {"cubeful": 0, "plies": 0, "deterministic": 1, "prune": 0, "noise": 0.0}
chances = array("f")
for position_id in (folder / "positions").read_text().split():
    chances.extend(gnubg.evaluate(gnubg.positionfromid(position_id), cube, depth)[:5])
(folder / "chances").write_bytes(chances.tobytes())

"""GNU Backgammon's 0-ply chances for many positions, through its interface for external programs.

Its commands and its Python module sleep while they wait for each evaluation; this interface does not.
"""

import socket
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from companion.engines.backgammon.inputs import Floats
from companion.engines.programs import find_program
from companion.rules.backgammon import BAR, Position


def labels(positions: list[Position]) -> Floats:
    """The chances of the player on roll, in the network's columns."""
    chances = {}
    distinct = list(dict.fromkeys(positions))
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as line:
        address = Path(folder, "gnubg")
        command = [find_program("gnubg") or "gnubg", "--tty", "--quiet", "--no-rc"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0) as gnubg:
            try:
                gnubg.stdin.write(f"external {address}\n".encode())
                while line.connect_ex(str(address)) and gnubg.poll() is None:
                    time.sleep(0.1)
                answers = line.makefile()
                for position in distinct:
                    line.sendall(f"evaluation fibsboard {_fibs(position)} plies 0 cubeless\n".encode())
                    chances[position] = tuple(map(float, answers.readline().split()[:5]))
            finally:
                gnubg.kill()
    return np.array([chances[position] for position in positions], dtype=np.float32).clip(0, 1)


def _fibs(position: Position) -> str:
    """The board as the FIBS server writes it, before the roll."""
    mover, opponent = position
    points = [-opponent[BAR], *(mover[point] - opponent[BAR - point] for point in range(1, BAR)), mover[BAR]]
    return f"board:a:b:0:0:0:{':'.join(map(str, points))}:1:0:0:0:0:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:0"

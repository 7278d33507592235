"""The opening of the Reversi demo, as still pictures."""

import json
from functools import cache
from pathlib import Path

import cv2

from companion.cli.demo import RECORDINGS
from hardware.recording import open_recording

TRUTHS = Path(__file__).parents[1] / "recordings"


def truth(name):
    return json.loads((TRUTHS / f"{name}.json").read_text())


MOVES = truth("demo-reversi")["moves"][:6]


@cache
def stills(game="reversi"):
    """The start position, and the table after each of the first moves."""
    due = [0.5] + [move["done_at"] + 0.2 for move in truth(f"demo-{game}")["moves"][: len(MOVES)]]
    pictures = []
    for frame in open_recording(RECORDINGS / f"{game}.mp4"):
        if frame.t >= due[len(pictures)]:
            pictures.append(frame.image.copy())
            if len(pictures) == len(due):
                break
    return pictures


def folder_of(pictures, path):
    path.mkdir()
    for number, picture in enumerate(pictures):
        (path / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    return str(path)


def played(moves):
    """The squares, which may be named from either player's side, as the truth names them."""
    turned = str.maketrans("abcdefgh12345678", "hgfedcba87654321")
    return moves if moves[:1] == [MOVES[0]["move"]] else [move.translate(turned) for move in moves]


def first_moves(count):
    return [move["move"] for move in MOVES[:count]]

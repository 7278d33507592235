"""Read rendered boards cold and judge them whole: python -m tools.training.evaluate GAME FIRST_SEED COUNT."""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from tools.training import boards
from tools.training.boards import BackgammonBoard, ReversiBoard
from vision.annotate import annotate
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, ReversiLook
from vision.reader import NoBoard, read

CERTAIN = 0.98


def _verdict(right: bool, sure: bool, likelihoods: np.ndarray, truth: np.ndarray) -> Counter[str]:
    certain = likelihoods.max(axis=1) >= CERTAIN
    return Counter(
        found=1,
        right=right,
        sure=right and sure,
        sure_but_wrong=sure and not right,
        certain_places=certain.sum(),
        certain_but_wrong=(certain & (likelihoods.argmax(axis=1) != truth)).sum(),
    )


def judge_reversi(look: ReversiLook, board: ReversiBoard) -> Counter[str]:
    if len(look.squares) != len(board.marks):
        return Counter(wrong_size=1, sure_but_wrong=look.sure)
    first = np.linalg.norm(board.corners - look.corners[0], axis=1).argmin()
    marks = np.rot90(board.marks, first)
    right = look.rows == ["".join(row) for row in marks]
    return _verdict(right, look.sure, look.squares.reshape(-1, 3), np.char.find(".BW", marks.ravel()))


def judge_backgammon(look: BackgammonLook, board: BackgammonBoard) -> Counter[str]:
    turned = np.linalg.norm(board.corners - look.corners[0], axis=1).argmin() == 2
    counts = board.counts[:: -1 if turned else 1]
    right = (look.counts, look.on_bar) == (counts, board.bar)
    verdict = _verdict(right, look.sure, look.points, np.add(counts, MOST_CHECKERS))
    believed = [die for die in look.dice if die.chance >= CLEAR]
    if board.dice[:, 4:6].any():
        verdict.update(cocked=1, cocked_seen=any(die.cocked > 0.5 for die in look.dice))
    else:
        faces, truth = Counter(die.face for die in believed if die.face), Counter(board.dice[:, 3])
        verdict.update(
            rolls=bool(truth), rolls_right=bool(truth) and faces == truth, false_dice=bool(faces - truth)
        )
        verdict.update(falsely_cocked=any(die.cocked > 0.5 for die in believed))
    cube = look.cube if look.cube and look.cube.chance > 0.5 else None
    for value in board.cubes[:, 3]:
        verdict.update(cubes=1, cubes_seen=bool(cube), cubes_right=bool(cube) and cube.value == value)
    verdict.update(false_cubes=bool(cube) and not len(board.cubes))
    return verdict


GAMES = {"reversi": (boards.reversi, judge_reversi), "backgammon": (boards.backgammon, judge_backgammon)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--wild", action="store_true", help="the whole training range of tables")
    parser.add_argument("--keep", type=Path, help="a folder for pictures of the misreadings")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    total: Counter[str] = Counter()
    render, judge = GAMES[options.game]
    for seed in range(options.seed, options.seed + options.count):
        board = render(seed, options.wild)
        picture = board.picture
        try:
            look = read(picture, options.game)
            verdict, picture = judge(look, board), annotate(picture, look)
        except NoBoard:
            verdict = Counter()
        total.update(verdict)
        if options.keep and not verdict["right"]:
            cv2.imwrite(str(options.keep / f"{seed}{'-sure' * verdict['sure_but_wrong']}.jpg"), picture)
    print(
        f"{options.count} rendered boards:",
        ", ".join(f"{int(n)} {name}" for name, n in sorted(total.items())),
    )


if __name__ == "__main__":
    main()

"""Read rendered boards cold and judge them whole: python -m tools.training.evaluate GAME FIRST_SEED COUNT."""

import argparse
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from tools.simulator.table import BackgammonTable, Die, ReversiTable
from vision.annotate import annotate
from vision.evidence import BackgammonLook, Look, ReversiLook
from vision.reader import NoBoard, read


def reversi(seed: int, wild: bool) -> tuple[np.ndarray, list[object]]:
    """A picture, and the readings that are right for it."""
    rng = np.random.default_rng(seed)
    size, filled = int(rng.choice([6, 8, 8, 8, 10])), rng.uniform(0.1, 1.1)
    marks = np.where(rng.random((size, size)) < filled, rng.choice(["B", "W"], (size, size)), ".")
    table = ReversiTable(seed, size, (1024, 768), wild)
    table.lay(["".join(row) for row in marks])
    return table.picture(), [["".join(row) for row in np.rot90(marks, turn)] for turn in range(4)]


def backgammon(seed: int, wild: bool) -> tuple[np.ndarray, list[object]]:
    rng, counts = np.random.default_rng(seed), np.zeros(24, int)
    table = BackgammonTable(seed, (1024, 768), wild)
    bar = [int(each) * (table.layout.bar > 0) for each in rng.choice(3, 2, p=[0.75, 0.2, 0.05])]
    for side, places, on_bar in zip((1, -1), rng.permutation(24)[:14].reshape(2, 7), bar, strict=True):
        left = 15 if rng.random() < 0.7 else rng.integers(3, 15)
        np.add.at(counts, rng.choice(places, left - on_bar), side)
    table.lay(counts[:12], counts[12:], bar)
    dice = [
        Die(*table.free_spot(rng, half, True), int(rng.integers(1, 7)), bool(seed % 2)) for half in range(2)
    ]
    table.lay(counts[:12], counts[12:], bar, dice)
    roll = sorted(die.face for die in dice)
    return table.picture(), [(counts[::step].tolist(), bar, roll) for step in (1, -1)]


def judge(look: Look, truths: list) -> Counter[str]:
    if isinstance(look, ReversiLook):
        right, roll = look.rows in truths, False
    else:
        assert isinstance(look, BackgammonLook)
        right = (look.counts, look.on_bar) in [truth[:2] for truth in truths]
        roll = sorted(die.face or 0 for die in look.dice) == truths[0][2]
    return Counter(
        found=1, right=right, sure=right and look.sure, sure_but_wrong=look.sure and not right, rolls=roll
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=["reversi", "backgammon"])
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--wild", action="store_true", help="the whole training range of tables")
    parser.add_argument("--keep", type=Path, help="a folder for pictures of the misreadings")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    total: Counter[str] = Counter()
    for seed in range(options.seed, options.seed + options.count):
        picture, truths = {"reversi": reversi, "backgammon": backgammon}[options.game](seed, options.wild)
        try:
            look = read(picture, options.game)
            verdict, picture = judge(look, truths), annotate(picture, look)
        except NoBoard:
            verdict = Counter()
        total.update(verdict)
        if options.keep and not verdict["right"]:
            cv2.imwrite(str(options.keep / f"{seed}{'-sure' * verdict['sure_but_wrong']}.jpg"), picture)
    print(f"{options.count} rendered boards:", ", ".join(f"{int(n)} {name}" for name, n in total.items()))


if __name__ == "__main__":
    main()

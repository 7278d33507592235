"""The films that are committed: the demo's two, and a small one of each game for the tests."""

import os
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from tools.games.backgammon import backgammon_script
from tools.games.film import Filming, write_film, write_truth
from tools.games.players import Turn, play_out
from tools.games.reversi import reversi_script
from tools.games.script import Script

ROOT = Path(__file__).resolve().parents[2]
TRUTHS = ROOT / "tests" / "recordings"
DEMO = ROOT / "companion" / "demo"


class Recording(NamedTuple):
    film: Path
    script: Callable[[], Script]
    filming: Filming
    quality: int


def _short_game(seed: int) -> list[Turn]:
    rng = Random(seed)
    return min((play_out(rng) for _ in range(200)), key=len)


RECORDINGS = {
    "demo-reversi": Recording(
        DEMO / "reversi.mp4",
        lambda: reversi_script(
            1_000_234, "standard", {3: "illegal square", 8: "missed flip", 14: "slow flips", 21: "hover"}
        ),
        Filming((800, 600), noise=0),
        29,
    ),
    "demo-backgammon": Recording(
        DEMO / "backgammon.mp4",
        lambda: backgammon_script(
            1_000_283, {2: "wrong distance", 5: "trial move", 8: "die unplayed"}, _short_game(1)
        ),
        Filming((800, 600), noise=0),
        29,
    ),
    "reversi-6x6": Recording(
        TRUTHS / "reversi-6x6.mp4",
        lambda: reversi_script(
            1_000_120,
            "6x6",
            dict(enumerate(["extra flip", "lamp", "take-back", "bump", "quick reply", "out of turn"], 4)),
        ),
        Filming((640, 480), fps=5, noise=1),
        30,
    ),
    "backgammon-tie": Recording(
        TRUTHS / "backgammon-tie.mp4",
        lambda: backgammon_script(
            1_000_241,
            {0: "opening tie", 3: "cocked die", 6: "backwards", 9: "push", 12: "quick lift"},
            _short_game(2),
        ),
        Filming((800, 600), fps=5, noise=1),
        30,
    ),
}


def write_recordings(names: list[str]) -> None:
    TRUTHS.mkdir(exist_ok=True)
    for name in names or RECORDINGS:
        film, write, filming, quality = RECORDINGS[name]
        script = write()
        write_film(script, filming, film, quality)
        write_truth(script, TRUTHS / f"{name}.json", os.path.relpath(film, TRUTHS))
        print(f"{film.relative_to(ROOT)}: {script.seconds:.0f} s, {film.stat().st_size / 1e6:.2f} MB")

"""Whole recordings through `companion transcribe` (rendered once, into build/benchmark)"""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tools.benchmark.figures import Figure, companion, python
from tools.games.backgammon import backgammon_script
from tools.games.film import Filming, write_film
from tools.games.recordings import RECORDINGS, ROOT
from tools.games.reversi import reversi_script

FOLDER = ROOT / "build" / "benchmark"
SEED = 1_000_510
SCRIPTS = {
    "reversi": lambda: reversi_script(SEED, "standard"),
    "backgammon": lambda: backgammon_script(SEED),
}
DECODE = "import cv2\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


def measure() -> Iterator[Figure]:
    for game in SCRIPTS:
        film = _rendered(game)
        decoding, following = python(DECODE, film), companion("transcribe", film, "--json")
        yield Figure(f"{game}: merely decode a game at 1280x960", decoding.seconds, "s")
        yield Figure(f"{game}: follow it", following.seconds, "s")
        yield Figure(f"{game}: following over decoding", following.seconds / decoding.seconds, "x", 2)
        yield Figure(f"{game}: peak memory", following.megabytes, "MB", 250)
    yield from _ten_times(RECORDINGS["reversi-6x6"].film)


def _rendered(game: str) -> Path:
    film = FOLDER / f"{game}-{SEED}.mp4"
    if not film.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        write_film(SCRIPTS[game](), Filming(), draft := film.with_stem("draft"))
        draft.replace(film)
    return film


def _ten_times(film: Path) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        looped = Path(folder) / "ten.mp4"
        subprocess.run(
            ["ffmpeg", "-v", "error", "-stream_loop", "9", "-i", film, "-c", "copy", looped], check=True
        )
        once, ten = (companion("transcribe", path, "--json") for path in (film, looped))
    yield Figure("a recording ten times as long: time", ten.seconds / once.seconds, "x", 10)
    yield Figure("a recording ten times as long: memory", ten.megabytes / once.megabytes, "x", 1.05)

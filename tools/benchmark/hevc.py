"""Two minutes of backgammon as a phone films it (rendered once, into build/benchmark)"""

import subprocess
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tools.benchmark.figures import Figure, companion, python
from tools.benchmark.films import DECODE, FOLDER, SEED
from tools.games.backgammon import backgammon_script
from tools.games.film import Filming, write_film

SECONDS = 120
LIKE_A_PHONE = "-vf noise=alls=4:allf=t -c:v libx265 -preset veryfast -b:v 8M -x265-params log-level=error"


def measure() -> Iterator[Figure]:
    film = _rendered()
    decoding, began = python(DECODE, film), time.monotonic()
    following = companion("transcribe", film, "--json")
    yield Figure("follow 1080p HEVC at 30 frames a second, wall", time.monotonic() - began, "s")
    yield Figure("follow it", following.seconds, "s")
    yield Figure("following over OpenCV's plain decoding", following.seconds / decoding.seconds, "x", 0.6)
    yield Figure("peak memory", following.megabytes, "MB", 250)


def _rendered() -> Path:
    film, clean, draft = (FOLDER / f"{name}.mp4" for name in (f"hevc-{SEED}", "clean", "draft"))
    if not film.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        script = backgammon_script(SEED)
        script = replace(script, beats=[beat for beat in script.beats if beat.start < SECONDS])
        write_film(script, Filming((1920, 1080), fps=30, noise=0), clean, quality=16)
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", clean, *LIKE_A_PHONE.split(), draft], check=True)
        clean.unlink()
        draft.replace(film)
    return film

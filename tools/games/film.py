"""Filming a script: the simulator's clean pictures, seen through a cheap lens and a noisy sensor."""

import json
import math
import random
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from hardware.frame import Frame
from tools.games.script import Beat, Script
from tools.simulator.stage import Stage
from tools.simulator.table import Hand

POSES_A_SECOND = 10  # a faster camera sees the same pose of a hand more than once
STILL_FRAMES = 3  # different frames of a still table, shown in turn
DARKNESS = 0.02  # of the light
# A camera's sway as a share of the picture's width, its roll in degrees, and their pace in hertz.
SWAYS = {"trembling": (0.003, 0.08, 1.2), "hand-held": (0.014, 0.9, 0.3)}


@dataclass(frozen=True)
class Filming:
    """How a script is filmed."""

    resolution: tuple[int, int] = (1280, 960)
    fps: int = 10
    noise: float = 2.0  # grey levels
    flicker: float = 0.0  # of the brightness, from frame to frame
    drift: float = 0.0  # of the brightness, over half a minute
    distortion: float = 0.0  # how far the corners are drawn in, as a share of their distance
    mount: str = "rigid"
    hunting: bool = False  # the autofocus loses the board for 0.8 s in every 5

    @classmethod
    def random(cls, seed: int) -> "Filming":
        rng = random.Random(f"camera {seed}")
        return cls(
            rng.choice([(640, 480), (640, 480), (800, 600), (1280, 720), (1280, 960), (1920, 1080)]),
            rng.choice([5, 10, 10, 15, 30]),
            noise=rng.uniform(1, 5),
            flicker=rng.choice([0, 0.02, 0.05]),
            drift=rng.choice([0, 0.1, 0.2]),
            distortion=rng.choice([0, 0, 0.05, 0.12]),
            mount=rng.choice(["rigid", "rigid", "trembling", "hand-held"]),
            hunting=rng.random() < 0.2,
        )

    def __str__(self) -> str:
        return (
            f"{self.resolution[0]}x{self.resolution[1]} at {self.fps} fps, noise {self.noise:.1f}, "
            f"flicker {self.flicker}, drift {self.drift}, distortion {self.distortion}, {self.mount}"
            + ", hunting"
            * self.hunting
        )


class _Sensor:
    def __init__(self, filming: Filming, seed: int) -> None:
        self.filming, self.rng = filming, np.random.default_rng(seed)
        width, height = filming.resolution
        # One sheet of noise, slid to a new place for each frame, costs far less than fresh noise.
        self.black = round(4 * filming.noise)
        sheet = (
            self.rng.standard_normal((height + 64, width + 64, 3), np.float32) * filming.noise + self.black
        )
        self.sheet = np.rint(sheet).clip(0, 255).astype(np.uint8)
        self.phases = np.random.default_rng([seed, 1]).uniform(0, 2 * math.pi, (3, 3))
        self.lens = _barrel(filming) if filming.distortion else None

    def through_lens(self, picture: np.ndarray) -> np.ndarray:
        return (
            cv2.remap(picture, *self.lens, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            if self.lens
            else picture
        )

    def disturbs(self, t: float) -> bool:
        """Whether a still table gives a picture of its own at this moment."""
        return self.filming.mount in SWAYS or self._blurred(t)

    def _blurred(self, t: float) -> bool:
        return self.filming.hunting and (t + self.phases[0, 0]) % 5 < 0.8

    def _unsteady(self, picture: np.ndarray, t: float) -> np.ndarray:
        width, height = self.filming.resolution
        if self.filming.mount in SWAYS:
            reach, degrees, pace = SWAYS[self.filming.mount]
            waves = np.sin(2 * math.pi * pace * t * np.array([0.45, 1, 2.3]) + self.phases)
            x, y, roll = waves @ (0.55, 0.3, 0.15)
            warp = cv2.getRotationMatrix2D((width / 2, height / 2), degrees * roll, 1)
            warp[:, 2] += reach * width * x, reach * width * y
            picture = cv2.warpAffine(picture, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return cv2.blur(picture, (width // 60,) * 2) if self._blurred(t) else picture

    def expose(self, picture: np.ndarray, t: float, light: float) -> np.ndarray:
        filming, (y, x) = self.filming, self.rng.integers(64, size=2)
        gain = 1 + filming.drift * math.sin(t / 10) + filming.flicker * self.rng.uniform(-1, 1)
        noise = self.sheet[y : y + picture.shape[0], x : x + picture.shape[1]]
        return cv2.addWeighted(self._unsteady(picture, t), gain * light, noise, 1, -self.black)


def _barrel(filming: Filming) -> tuple[np.ndarray, np.ndarray]:
    width, height = filming.resolution
    x, y = np.meshgrid(
        np.arange(width, dtype=np.float32) - width / 2, np.arange(height, dtype=np.float32) - height / 2
    )
    stretch = 1 + filming.distortion * (x**2 + y**2) / ((width**2 + height**2) / 4)
    return cv2.convertMaps(x * stretch + width / 2, y * stretch + height / 2, cv2.CV_16SC2)


def frames(script: Script, filming: Filming, since: float = 0.0) -> Iterator[Frame]:
    """The same arguments give the same table at each moment, whatever `since` is."""
    return (Frame(render(), t) for t, render in _shots(script, filming) if t >= since)


def lazy_frames(script: Script, filming: Filming) -> Iterator[Frame]:
    """Each is rendered only if vision asks for it, as a recording's frames are converted."""
    unexposed = np.zeros((*filming.resolution[::-1], 3), np.uint8)
    return (Frame(unexposed, t, load=render) for t, render in _shots(script, filming))


def _shots(script: Script, filming: Filming) -> Iterator[tuple[float, Callable[[], np.ndarray]]]:
    """Each frame's time, and how to render it. That must be done before the next is asked for."""
    table, sensor = script.table(filming.resolution), _Sensor(filming, script.seed)
    number, scene = 0, None
    for beat in script.beats:
        for effect in beat.effects:
            effect(table)
        if beat.scene != scene:
            table.lay(**(scene := beat.scene))
        take = _Take(table, sensor, beat)
        while (t := number / filming.fps) < beat.end - 1e-6:
            number += 1
            yield t, partial(take.render, t)


class _Take:
    """The frames of one beat."""

    def __init__(self, table: Stage, sensor: _Sensor, beat: Beat) -> None:
        self.table, self.sensor, self.beat = table, sensor, beat
        self.hands: list[Hand] | None = None

    def render(self, t: float) -> np.ndarray:
        sensor, dark = self.sensor, self.beat.dark
        if (pose := _pose(self.beat, t)) != self.hands:
            self.hands, self.exposures = pose, []
            self.picture = sensor.through_lens(self.table.picture(pose))
        if sensor.disturbs(t) and not dark:
            return sensor.expose(self.picture, t, 1)
        if len(self.exposures) < STILL_FRAMES:
            self.exposures.append(sensor.expose(self.picture, t, DARKNESS if dark else 1))
        else:
            self.exposures.append(self.exposures.pop(0))
        return self.exposures[-1]


def _pose(beat: Beat, t: float) -> list[Hand]:
    share = math.floor((t - beat.start) * POSES_A_SECOND + 1e-6) / POSES_A_SECOND / (beat.end - beat.start)

    def between(first: float, last: float) -> float:
        return first + (last - first) * share

    return [
        replace(a, x=between(a.x, b.x), y=between(a.y, b.y), height=between(a.height, b.height))
        for a, b in zip(beat.hands, beat.hands_then, strict=True)
    ]


def write_film(script: Script, filming: Filming, path: Path, quality: int = 23) -> None:
    """H.264 through ffmpeg; a higher `quality` number is a smaller file."""
    size = "{}x{}".format(*filming.resolution)
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", size, "-r", str(filming.fps), "-i", "-"]
    codec = [
        "-c:v",
        "libx264",
        "-preset",
        "veryfast",
        "-crf",
        str(quality),
        "-g",
        "3000",
        "-pix_fmt",
        "yuv420p",
    ]
    command = ["ffmpeg", "-v", "error", "-y", *source, *codec, "-movflags", "+faststart", f"file:{path}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin
        for frame in frames(script, filming):
            ffmpeg.stdin.write(frame.image.data)
    if ffmpeg.returncode:
        raise RuntimeError(f"ffmpeg could not write {path}")


def write_truth(script: Script, path: Path, source: str) -> None:
    """`source` is the way from there to the film."""
    path.write_text(json.dumps({"source": source} | script.truth).replace("}, {", "},\n{") + "\n")

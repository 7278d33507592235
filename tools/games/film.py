"""Filming a script: the simulator's clean pictures, seen through a cheap lens and a noisy sensor."""

import json
import math
import random
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from hardware.frame import Frame
from tools.games.script import Beat, Script
from tools.simulator.table import Hand

POSES_A_SECOND = 10  # a faster camera sees the same pose of a hand more than once
STILL_FRAMES = 3  # different frames of a still table, shown in turn


@dataclass(frozen=True)
class Camera:
    resolution: tuple[int, int] = (1280, 960)
    fps: int = 10
    noise: float = 2.0  # grey levels
    flicker: float = 0.0  # of the brightness, from frame to frame
    drift: float = 0.0  # of the brightness, over half a minute
    distortion: float = 0.0  # how far the corners are drawn in, as a share of their distance

    @classmethod
    def random(cls, seed: int) -> "Camera":
        rng = random.Random(f"camera {seed}")
        return cls(
            rng.choice([(640, 480), (640, 480), (800, 600), (1280, 720), (1280, 960), (1920, 1080)]),
            rng.choice([5, 10, 10, 15, 30]),
            noise=rng.uniform(1, 5),
            flicker=rng.choice([0, 0.02, 0.05]),
            drift=rng.choice([0, 0.1, 0.2]),
            distortion=rng.choice([0, 0, 0.05, 0.12]),
        )

    def __str__(self) -> str:
        return (
            f"{self.resolution[0]}x{self.resolution[1]} at {self.fps} fps, noise {self.noise:.1f}, "
            f"flicker {self.flicker}, drift {self.drift}, distortion {self.distortion}"
        )


class _Sensor:
    def __init__(self, camera: Camera, seed: int) -> None:
        self.camera, self.rng = camera, np.random.default_rng(seed)
        width, height = camera.resolution
        # One sheet of noise, slid to a new place for each frame, costs far less than fresh noise.
        self.black = round(4 * camera.noise)
        sheet = self.rng.standard_normal((height + 64, width + 64, 3), np.float32) * camera.noise + self.black
        self.sheet = np.rint(sheet).clip(0, 255).astype(np.uint8)
        self.lens = _barrel(camera) if camera.distortion else None

    def focus(self, picture: np.ndarray) -> np.ndarray:
        return (
            cv2.remap(picture, *self.lens, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
            if self.lens
            else picture
        )

    def expose(self, picture: np.ndarray, t: float) -> np.ndarray:
        camera, (y, x) = self.camera, self.rng.integers(64, size=2)
        gain = 1 + camera.drift * math.sin(t / 10) + camera.flicker * self.rng.uniform(-1, 1)
        noise = self.sheet[y : y + picture.shape[0], x : x + picture.shape[1]]
        return cv2.addWeighted(picture, gain, noise, 1, -self.black)


def _barrel(camera: Camera) -> tuple[np.ndarray, np.ndarray]:
    width, height = camera.resolution
    x, y = np.meshgrid(
        np.arange(width, dtype=np.float32) - width / 2, np.arange(height, dtype=np.float32) - height / 2
    )
    stretch = 1 + camera.distortion * (x**2 + y**2) / ((width**2 + height**2) / 4)
    return cv2.convertMaps(x * stretch + width / 2, y * stretch + height / 2, cv2.CV_16SC2)


def frames(script: Script, camera: Camera, since: float = 0.0) -> Iterator[Frame]:
    """The same arguments give the same table at each moment, whatever `since` is."""
    table, sensor = script.table(camera.resolution), _Sensor(camera, script.seed)
    number, scene = 0, None
    for beat in script.beats:
        for effect in beat.effects:
            effect(table)
        if beat.scene != scene:
            table.lay(**(scene := beat.scene))
        hands, exposures = None, []
        while (t := number / camera.fps) < beat.end - 1e-6:
            number += 1
            if t < since:
                continue
            if (pose := _pose(beat, t)) != hands:
                hands, exposures = pose, []
                picture = sensor.focus(table.picture(pose))
            if len(exposures) < STILL_FRAMES:
                exposures.append(sensor.expose(picture, t))
            else:
                exposures.append(exposures.pop(0))
            yield Frame(exposures[-1], t)


def _pose(beat: Beat, t: float) -> list[Hand]:
    share = math.floor((t - beat.start) * POSES_A_SECOND + 1e-6) / POSES_A_SECOND / (beat.end - beat.start)

    def between(first: float, last: float) -> float:
        return first + (last - first) * share

    return [
        replace(a, x=between(a.x, b.x), y=between(a.y, b.y), height=between(a.height, b.height))
        for a, b in zip(beat.hands, beat.hands_then, strict=True)
    ]


def write_film(script: Script, camera: Camera, path: Path, quality: int = 23) -> None:
    """H.264 through ffmpeg; a higher `quality` number is a smaller file."""
    size = "{}x{}".format(*camera.resolution)
    source = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", size, "-r", str(camera.fps), "-i", "-"]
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
        for frame in frames(script, camera):
            ffmpeg.stdin.write(frame.image.data)
    if ffmpeg.returncode:
        raise RuntimeError(f"ffmpeg could not write {path}")


def write_truth(script: Script, path: Path, source: str) -> None:
    """`source` is the way from there to the film."""
    path.write_text(json.dumps({"source": source} | script.truth).replace("}, {", "},\n{") + "\n")

"""Hands and sleeves reaching over the table."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import turned
from tools.simulator.canvas import Canvas
from tools.simulator.materials import blend, colour, hsv, noise, stroke, tinted

COARSE = 3  # hands are painted at a third of the resolution: they are seldom still or in focus


@dataclass(frozen=True)
class Arm:
    skin: np.ndarray
    sleeve: np.ndarray
    cuff: float  # in hand lengths from the fingertips
    length: float  # of the hand, in units
    curl: np.ndarray
    spread: float
    bend: float
    seed: int

    @classmethod
    def random(cls, rng: Generator, length: float, pieces: list[np.ndarray]) -> "Arm":
        between = rng.uniform
        return cls(
            skin=hsv(between(-0.01, 0.085), between(0.2, 0.62), between(0.35, 0.97)),
            sleeve=pieces[rng.integers(len(pieces))] if rng.random() < 0.3 else colour(rng),
            cuff=between(0.95, 2.2),
            length=length * between(0.75, 1.2),
            curl=np.clip(between(0.35, 1.1) + rng.normal(0, 0.15, 4), 0.25, 1),
            spread=between(0, 0.28),
            bend=rng.normal(0, 0.25),
            seed=int(rng.integers(2**31)),
        )

    def bones(self, tip: np.ndarray, angle: float) -> list[tuple[np.ndarray, float]]:
        """Paths and their widths, the sleeve last. At angle 0 the arm comes from +y."""
        bones = []
        for i, (reach, curl) in enumerate(zip((0.4, 0.45, 0.42, 0.33), self.curl, strict=True)):
            knuckle = np.array([(i - 1.5) * 0.1, 0.45 * self.curl[1]])
            bones.append(([knuckle, knuckle + turned([0, -reach * curl], (i - 1.5) * self.spread)], 0.088))
        root = 0.45 * self.curl[1]
        wrist = np.array([0, root + 0.48])
        bones.append(
            ([(-0.08, root + 0.4), (-0.25, root + 0.2), (-0.24 - self.spread / 2, root - 0.02)], 0.11)
        )
        bones += [([(x, root + 0.08), wrist + (x / 3, -0.05)], 0.21) for x in (-0.1, 0, 0.1)]
        elbow = turned([0, 1], self.bend)
        bones.append(([wrist, wrist + elbow * 1.3], 0.28))
        bones.append(([wrist + elbow * (self.cuff - 0.75), wrist + elbow * 5], 0.44))
        mirror = (1 if self.seed % 2 else -1, 1)
        return [
            (tip + turned(np.multiply(path, mirror), angle) * self.length, width * self.length)
            for path, width in bones
        ]

    def draw(
        self, canvas: Canvas, tip: np.ndarray, angle: float, z: float, cover: np.ndarray | None = None
    ) -> None:
        """Paint the arm and its shadow, and mark in `cover` what it hides."""
        camera, bones = canvas.camera, self.bones(tip, angle)
        scale = camera.scale / COARSE * camera.distance / max(camera.distance - z, 1)
        seen = [camera.project(path, z) for path, _ in bones]
        thrown = [camera.project(canvas.lamp.throw(path, z + 0.5)) for path, _ in bones]
        window, origin = canvas.window(np.vstack(seen + thrown), self.length * camera.scale * 0.4)
        if min(window.shape[:2]) < 4 * COARSE:
            return
        shape = (window.shape[0] // COARSE, window.shape[1] // COARSE)
        mask, shadow, sleeve = np.zeros((3, *shape), np.uint8)
        for path, cast, (_, width) in zip(seen, thrown, bones, strict=True):
            stroke(mask, (path - origin) / COARSE, 255, width * scale)
            stroke(shadow, (cast - origin) / COARSE, 255, width * scale)
        stroke(sleeve, (seen[-1] - origin) / COARSE, 255, bones[-1][1] * scale)
        rng, size = np.random.default_rng(self.seed), self.length * scale
        bulge = np.sqrt(np.minimum(cv2.distanceTransform(mask // 200, cv2.DIST_L2, 3) / (size * 0.12), 1))
        shade = (bulge - 1) * rng.uniform(0.15, 0.5) + noise(rng, shape, size / 7, size / 7) * 0.04
        layer = tinted(shade, self.skin, 0.2)
        folds = noise(rng, shape, *(size * rng.uniform(0.02, 0.3, 2))) * rng.uniform(0.02, 0.16)
        blend(layer, tinted(shade + folds, self.sleeve), sleeve)
        blur = int(scale * canvas.lamp.softness * 5) * 2 + 3
        light = 1 - cv2.blur(shadow, (blur, blur)) * np.float32(canvas.lamp.share * 0.8 / 255)
        alpha = cv2.blur(mask, (2, 2)) * np.float32(1 / 255)
        keep = cv2.cvtColor(cv2.convertScaleAbs(light * (1 - alpha), alpha=255), cv2.COLOR_GRAY2BGR)
        full = window.shape[1::-1]
        behind = cv2.multiply(window, cv2.resize(keep, full), scale=1 / 255)
        window[:] = cv2.add(behind, cv2.resize(cv2.convertScaleAbs(layer * alpha[..., None]), full))
        if cover is not None:
            cover[origin[1] : origin[1] + full[1], origin[0] : origin[0] + full[0]] |= cv2.resize(mask, full)

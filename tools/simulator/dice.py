"""Dice and doubling cubes, traced as a cube cut by a ball."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import circle, rectangle, turned
from tools.simulator.canvas import Canvas, Solid
from tools.simulator.materials import blend, colour, fill, lightness

FACE = 48  # pixels across a face
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


@dataclass(frozen=True)
class DieStyle:
    size: float
    paint: np.ndarray
    ink: np.ndarray
    ball: float  # in half edges: 1.73 leaves the corners sharp, 1.41 makes the faces round
    pip: float
    spread: float
    red_ace: bool
    gloss: float

    @classmethod
    def random(cls, rng: Generator, size: float, light: bool) -> "DieStyle":
        if light:
            paint = colour(rng, white=4, cream=2, tan=0.6)
        else:
            paint = colour(rng, black=2, red=2, brown=1, green=1, blue=1, any=1)
        dark_ink = lightness(paint) > 135 or (lightness(paint) > 95 and rng.random() < 0.4)
        ink = (
            colour(rng, black=6, red=0.5, blue=0.3, green=0.3) * 0.8
            if dark_ink
            else colour(rng, white=6, cream=1)
        )
        pip = rng.uniform(0.13, 0.22)
        return cls(
            size=size,
            paint=paint,
            ink=ink,
            ball=rng.uniform(1.36, 1.75),
            pip=pip,
            spread=rng.uniform(max(0.42, pip * 2.25), 0.57),
            red_ace=light and rng.random() < 0.15,
            gloss=rng.uniform(0, 0.7),
        )


@dataclass(frozen=True)
class Cube:
    """A die showing `face`, or with `numbered` a doubling cube."""

    style: DieStyle
    face: int
    x: float
    y: float
    z: float = 0.0
    seed: int = 0
    cocked: bool = False
    numbered: bool = False

    @property
    def top(self) -> float:
        return self.z + self.style.size

    @cached_property
    def angle(self) -> float:
        return np.random.default_rng(self.seed).uniform(0, 2 * np.pi)

    @property
    def solid(self) -> Solid:
        half = self.style.size * 0.46
        return turned(rectangle(-half, -half, half, half), self.angle) + (self.x, self.y), self.z, self.top

    def draw(self, canvas: Canvas) -> None:
        camera, style, half = canvas.camera, self.style, self.style.size / 2
        bounds = circle((self.x, self.y), half * 1.6, 8)
        window, origin = canvas.window(
            np.vstack([camera.project(bounds, z) for z in (self.z, self.top + half / 2)])
        )
        if not window.size:
            return
        axes = (
            cv2.Rodrigues(np.array([0, 0, self.angle]))[0]
            @ cv2.Rodrigues(np.array([0.7 * self.cocked, 0, 0]))[0]
        )
        centre = np.array([self.x, self.y, self.z + half * (1.35 if self.cocked else 1)])
        fine = 2 if window.shape[0] < 50 else 1
        y, x = (np.indices(np.multiply(window.shape[:2], fine), np.float32) + 0.5) / fine - 0.5
        pixels = np.stack([x.ravel() + origin[0], y.ravel() + origin[1], np.ones(x.size)])
        rays = axes.T @ np.linalg.inv(camera.matrix[:, :3]) @ pixels
        rays /= np.sqrt((rays * rays).sum(axis=0))
        eye = (axes.T @ (camera.eye - centre) / half)[:, None]
        enter, leave = (-np.sign(rays) - eye) / rays, (np.sign(rays) - eye) / rays
        nearest = -(eye * rays).sum(axis=0)
        chord = np.sqrt(np.maximum(nearest**2 - (eye * eye).sum() + style.ball**2, 0))
        depth = np.maximum(enter.max(axis=0), nearest - chord)
        hit = depth < np.minimum(leave.min(axis=0), nearest + chord)
        spots = (eye + rays[:, hit] * depth[hit]).T
        flat = np.abs(spots).max(axis=1) > 0.999
        normals = np.where(flat[:, None], np.sign(spots) * np.abs(spots) ** 16, spots)
        normals = normals / np.linalg.norm(normals, axis=1, keepdims=True) @ axes.T
        axis, each = np.abs(spots).argmax(axis=1), np.arange(len(spots))
        u, v = (
            np.clip((spots[each, (axis + i) % 3] + 1) * FACE / 2, 0, FACE - 1).astype(int) for i in (1, 2)
        )
        paint = self._faces()[axis * 2 + (spots[each, axis] < 0), u, v]
        paint = paint * canvas.lamp.shade(normals, self.x, self.y)[:, None]
        paint += (260 - paint) * (style.gloss * 0.6 * canvas.highlights(normals, self.x, self.y, 60))[:, None]
        layer = cv2.resize(window, x.shape[::-1], interpolation=cv2.INTER_NEAREST)
        layer.reshape(-1, 3)[hit] = np.clip(paint, 0, 255)
        layer = cv2.resize(layer, window.shape[1::-1], interpolation=cv2.INTER_AREA)
        blend(window, layer, np.full(window.shape[:2], 255, np.uint8))

    def _faces(self) -> np.ndarray:
        """The faces towards +x, -x, +y, -y, up and down."""
        rng, style = np.random.default_rng(self.seed), self.style
        faces = np.full((6, FACE, FACE, 3), style.paint, np.uint8)
        if self.numbered:
            for face, value in zip(faces, [*rng.choice([2, 4, 8, 16, 32, 64], 4), self.face, 2], strict=True):
                (width, height), _ = cv2.getTextSize(str(value), 0, 0.9, 2)
                at = ((FACE - width) // 2, (FACE + height) // 2)
                cv2.putText(
                    face, str(value), at, 0, 0.9, style.ink.tolist(), int(rng.integers(2, 4)), cv2.LINE_AA
                )
            return faces
        first = rng.choice([n for n in PIPS if n not in (self.face, 7 - self.face)])
        second = rng.choice([n for n in PIPS if n not in (self.face, 7 - self.face, first, 7 - first)])
        for face, value in zip(
            faces, [first, 7 - first, second, 7 - second, self.face, 7 - self.face], strict=True
        ):
            ace, step = style.red_ace and value == 1, rng.choice([1, -1])
            for pip in PIPS[value]:
                outline = circle(
                    np.array([pip[0] * step, pip[1]])[::step] * style.spread,
                    style.pip * (1.6 if ace else 1),
                    12,
                )
                fill(face, (outline + 1) * FACE / 2 - 0.5, np.array([30, 30, 190]) if ace else style.ink)
        return faces

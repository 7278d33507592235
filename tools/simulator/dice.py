"""Dice and doubling cubes, traced as a cube cut by a ball."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import circle, rectangle, turned
from tools.simulator.canvas import Canvas, Solid
from tools.simulator.faces import FACE, Numerals, Pips
from tools.simulator.materials import colour, hsv, lightness, pick, texture

REFRACTION = 1 / 1.5


@dataclass(frozen=True)
class BlockStyle:
    size: float
    paint: np.ndarray
    marks: Pips | Numerals
    material: str
    ball: float  # in half edges: 1.73 leaves the corners sharp, 1.41 makes the faces round
    corners: np.ndarray | None  # their colour, where it is not the faces'
    edge: float  # the higher, the sharper
    gloss: float
    clarity: float  # 0 is opaque

    @classmethod
    def die(cls, rng: Generator, size: float, light: bool, precision: bool = False) -> "BlockStyle":
        """A precision die is clear and coloured, with flush white pips."""
        between = rng.uniform
        if precision:
            hue = rng.choice([0.98, 0.02, 0.1, 0.9] if light else [0.38, 0.45, 0.62, 0.78]) + rng.normal(
                0, 0.02
            )
            paint = hsv(hue, between(0.6, 1), between(0.2, 0.7))
        elif light:
            paint = colour(rng, white=4, cream=2, tan=0.9)
        else:
            paint = colour(rng, black=3, red=2, brown=1.5, green=1, blue=1, any=1)
        ball = between(1.38, 1.6) if precision else between(1.3, 1.75)
        return cls(
            size=size,
            paint=paint,
            marks=Pips.random(rng, paint, ball, flush=precision),
            material="plain" if precision else pick(rng, plain=6, marble=1, wood=1),
            ball=ball,
            corners=paint * between(0.6, 1.6) + between(0, 25) if precision else None,
            edge=between(6, 30),
            gloss=between(0, 1),
            clarity=between(0.2, 0.8) * precision,
        )

    @classmethod
    def cube(cls, rng: Generator, size: float, wild: bool) -> "BlockStyle":
        between = rng.uniform
        paint = colour(rng, white=4, cream=2, tan=1, brown=1.3, black=1.7, red=1.3, any=1.3)
        two_tone = rng.random() < 0.15
        other = colour(rng, white=3, cream=1) if lightness(paint) < 130 else colour(rng, black=1, any=1)
        ball = between(1.3, 1.45) if two_tone else between(1.4, 1.85)
        return cls(
            size=size,
            paint=paint,
            marks=Numerals.random(rng, paint, ball, wild),
            material=pick(rng, plain=4, marble=1, wood=1, felt=0.5),
            ball=ball,
            corners=other if two_tone else None,
            edge=between(6, 40),
            gloss=between(0, 0.8),
            clarity=0,
        )


@dataclass(frozen=True)
class Block:
    """A die or a doubling cube, showing `face`."""

    style: BlockStyle
    face: int
    x: float
    y: float
    z: float = 0.0
    seed: int = 0
    tilted: bool = False
    squared: bool = False  # put down in line with the board, rather than thrown

    @property
    def top(self) -> float:
        return self.z + self.style.size

    @cached_property
    def angle(self) -> float:
        rng = np.random.default_rng(self.seed)
        return (
            rng.integers(4) * np.pi / 2 + rng.normal(0, 0.08) if self.squared else rng.uniform(0, 2 * np.pi)
        )

    @cached_property
    def solid(self) -> Solid:
        half = self.style.size * 0.46
        return turned(rectangle(-half, -half, half, half), self.angle) + (self.x, self.y), self.z, self.top

    def draw(self, canvas: Canvas) -> None:
        camera, style, half = canvas.camera, self.style, self.style.size / 2
        bounds = circle((self.x, self.y), half * 1.55, 8)
        window, origin = canvas.window(
            np.vstack([camera.project(bounds, z) for z in (self.z, self.top + half * self.tilted)]), 1
        )
        if not window.size:
            return
        rng = np.random.default_rng([self.seed, 1])
        tilt = rng.uniform(0.4, 0.78) * self.tilted
        axes = cv2.Rodrigues(np.array([0, 0, self.angle]))[0] @ cv2.Rodrigues(np.array([tilt, 0, 0]))[0]
        centre = np.array([self.x, self.y, self.z + half * (np.cos(tilt) + np.sin(tilt))])
        fine = 2 if window.shape[0] < 56 else 1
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
        spots, rays = (eye + rays[:, hit] * depth[hit]).T, rays[:, hit].T
        flat = np.abs(spots).max(axis=1) > 0.999
        normals = np.where(flat[:, None], np.sign(spots) * np.abs(spots) ** style.edge, spots)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        layer = cv2.resize(window, x.shape[::-1], interpolation=cv2.INTER_NEAREST)
        paint = self._surface(rng, spots, flat, rays, normals, layer.reshape(-1, 3)[hit])
        normals = normals @ axes.T
        # The sides are lit by the room and the board, which differ from table to table.
        sides = 1 + (1 - normals[:, 2]) * rng.uniform(-0.35, 0.35)
        paint *= (canvas.lamp.shade(normals, self.x, self.y) * sides)[:, None]
        shine = canvas.highlights(normals, self.x, self.y, 60) * np.where(flat, 0.4, 0.9)
        paint += (260 - paint) * (style.gloss * shine)[:, None]
        layer.reshape(-1, 3)[hit] = np.clip(paint, 0, 255)
        window[:] = cv2.resize(layer, window.shape[1::-1], interpolation=cv2.INTER_AREA)

    def _surface(
        self,
        rng: Generator,
        spots: np.ndarray,
        flat: np.ndarray,
        rays: np.ndarray,
        normals: np.ndarray,
        behind: np.ndarray,
    ) -> np.ndarray:
        """The unlit colour where each ray meets the block."""
        style = self.style
        body = texture(rng, (FACE, FACE), style.paint, FACE, style.material)
        faces = np.repeat(body[None], 6, axis=0)
        style.marks.print(rng, faces, self.face)
        paint = faces[_on_faces(spots)].astype(np.float32)
        if style.corners is not None:
            paint[~flat] = style.corners
        if style.clarity:  # the far faces' pips and the board show through, tinted
            slant = -(rays * normals).sum(axis=1, keepdims=True)
            inward = REFRACTION * slant - np.sqrt(1 - REFRACTION**2 * (1 - slant**2))
            bent = REFRACTION * rays + inward * normals + 1e-9
            far = _on_faces(spots + bent * ((np.sign(bent) - spots) / bent).min(axis=1, keepdims=True))
            seen = np.maximum(
                behind * rng.uniform(0.3, 1.1, 6)[far[0], None], faces[far] * rng.uniform(0.4, 1)
            )
            bare = 1 - np.clip((paint.min(axis=1, keepdims=True) - style.paint.min()) / 80, 0, 1)
            paint += style.clarity * bare * (seen * (0.1 + 0.9 * style.paint / style.paint.max()) - paint)
        return paint


def _on_faces(spots: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The face, row and column of spots on a cube's surface."""
    axis, each = np.abs(spots).argmax(axis=1), np.arange(len(spots))
    column, row = (
        np.clip((spots[each, (axis + i) % 3] + 1) * FACE / 2, 0, FACE - 1).astype(int) for i in (1, 2)
    )
    return axis * 2 + (spots[each, axis] < 0), row, column

"""Discs and checkers: flat, domed, dished, ringed, marbled, inlaid."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import circle, rectangle, unit
from tools.simulator.canvas import Canvas, Solid
from tools.simulator.materials import mosaic, noise, pick, rosette, texture

SIZE = 56  # pixels across a face
_Y, _X = np.mgrid[-1 : 1 : SIZE * 1j, -1 : 1 : SIZE * 1j].astype(np.float32) * 1.02
_R = np.hypot(_X, _Y) + 1e-6
_MASK = (np.clip((1 - _R) * SIZE / 2 + 0.5, 0, 1) * 255).astype(np.uint8)
_ROOM = np.clip(noise(np.random.default_rng(0), (48, 48), 5, 4) * 3 - 2, 0, 1)  # lamps and windows


@dataclass(frozen=True)
class Mould:
    """What all the pieces of one set share."""

    radius: float
    height: float
    normals: np.ndarray
    grooves: np.ndarray
    gloss: float
    sharpness: float
    sheen: float  # the soft shine of satin plastic, which can turn black to grey
    spun: float  # the bow tie of light on a dished or turned face
    glints: float  # the room, mirrored in a polished face
    material: str
    rim: np.ndarray | None  # the colour of a metal ring round the face
    rim_from: float
    dazzle: float = 0.0  # the lamp's own image, which can fill the hollow of a polished face

    @classmethod
    def random(cls, rng: Generator, radius: float, height: float, fancy: float, wild: bool) -> "Mould":
        """`fancy` runs from 0 for plain plastic to 1 for the whole range."""
        between = rng.uniform
        bevel = between(0.04, 0.25)
        slope = np.clip((_R - 1 + bevel) / bevel, 0, 1) ** 2 * between(0.5, 2)
        grooves = np.ones_like(_R)
        shape = pick(rng, flat=1.3, domed=0.5, dished=0.5 + 0.5 * wild + fancy * 0.6, ringed=0.05 + fancy)
        if shape == "domed":
            slope += _R * between(0.1, 0.6)
        if shape == "dished" or (shape == "ringed" and rng.random() < 0.5):
            lip = between(0.45, 0.92)
            slope -= _R / lip * between(0.15, 0.8) * np.clip((lip - _R) * 15, 0, 1)
        for _ in range(rng.integers(1, 4) if shape == "ringed" else 0):
            across = (_R - between(0.3, 0.85)) / between(0.03, 0.08)
            slope += across * np.exp(-(across**2)) * between(-2, 2)
            grooves *= 1 - between(0, 0.3) * np.exp(-(across**2))
        normals = np.dstack([slope * _X / _R, slope * _Y / _R, np.ones_like(_R)])
        metal = np.array([between(0.65, 1), between(0.92, 1), 1]) * between(90, 230)
        return cls(
            radius=radius,
            height=height,
            normals=normals / np.linalg.norm(normals, axis=2, keepdims=True),
            grooves=grooves,
            gloss=between(0, 1) ** 1.5,
            sharpness=float(np.exp(between(np.log(6), np.log(400)))),
            sheen=between(0.1, 0.45) * (rng.random() < 0.35),
            spun=between(0.1, 0.7) * (rng.random() < (0.6 if shape == "dished" else 0.08)),
            glints=between(0.2, 0.8) * (rng.random() < 0.15 + 0.35 * fancy) if wild else 0,
            material=pick(rng, plain=1.5, marble=0.8 * fancy, wood=0.8 * fancy, inlay=0.2 * fancy),
            rim=(metal, metal, metal * 0.15)[rng.integers(3)] if rng.random() < 0.2 * fancy else None,
            rim_from=between(0.8, 0.93),
        )


@dataclass(frozen=True)
class Disc:
    mould: Mould
    paint: np.ndarray
    x: float
    y: float
    z: float = 0.0
    underside: np.ndarray | None = None  # a Reversi disc's other colour
    seed: int = 0

    @property
    def top(self) -> float:
        return self.z + self.mould.height

    @cached_property
    def solid(self) -> Solid:
        return circle((self.x, self.y), self.mould.radius), self.z, self.top

    def draw(self, canvas: Canvas) -> None:
        mould, outline, r = self.mould, self.solid[0], self.mould.radius * 1.04
        side = self.paint if mould.rim is None else mould.rim
        waist = self.z
        if self.underside is not None:
            waist += mould.height / 2
            canvas.walls(outline, self.z, waist, self.underside)
        canvas.walls(outline, waist, self.top, side)
        face = self._face() * (canvas.lamp.shade(mould.normals, self.x, self.y) * mould.grooves)[..., None]
        # A broad highlight is fainter than a sharp glint, and neither quite hides a piece's colour.
        gloss = mould.gloss * min(0.2 + mould.sharpness / 200, 0.8)
        x, y = np.random.default_rng(self.seed).normal((self.x, self.y), 0.7)  # no piece lies quite level
        shine = gloss * canvas.highlights(mould.normals, x, y, mould.sharpness)
        shine += mould.sheen * canvas.highlights(mould.normals, x, y, 14)
        if mould.spun:
            across, down, _ = canvas.lamp.towards(x, y) + unit(canvas.camera.eye - (x, y, 0))
            along = (_X * across + _Y * down) / (_R * np.hypot(across, down))
            mirrored = np.exp(-3 * np.hypot(across, down) ** 2)
            shine += mould.spun * (0.3 + 0.7 * mirrored) * (0.25 + along**4 * (0.8 + 0.3 * along))
        if mould.glints:
            across, down = (mould.normals[..., :2] * 16 + np.float32((x, y)) + 16).transpose(2, 0, 1)
            lamps, shadows = (
                mould.glints * cv2.remap(_ROOM, *way, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
                for way in ((across, down), (down + 9, across))
            )
            shine += lamps
            face *= 1 - 0.8 * shadows[..., None]
        if (level := shine[_R < 0.8].mean()) > 0.46:
            shine *= 0.46 / level
        if mould.dazzle:
            across, down, _ = canvas.lamp.towards(x, y) + unit(canvas.camera.eye - (x, y, 0))
            out = np.hypot(_X - across, _Y - down) / 0.6
            shine += (1 - shine) * mould.dazzle * np.exp(-(out**3)) * (_R < 0.75)
        face = cv2.convertScaleAbs(face + (270 - face) * shine[..., None])
        size = int(np.clip(canvas.camera.scale * r * 2.4, 8, SIZE))
        face, mask = (
            cv2.resize(layer, (size, size), interpolation=cv2.INTER_AREA) for layer in (face, _MASK)
        )
        canvas.plane(face, rectangle(self.x - r, self.y - r, self.x + r, self.y + r), self.top, mask)

    def _face(self) -> np.ndarray:
        rng, mould = np.random.default_rng(self.seed), self.mould
        paint = self.paint * rng.normal(1, 0.02 if mould.material == "plain" else 0.06)
        if mould.material == "plain":
            face = np.full((SIZE, SIZE, 3), np.minimum(paint, 255), np.uint8)
        else:
            face = texture(rng, (SIZE, SIZE), paint, SIZE, mould.material, 1 + mould.gloss / 2)
            spin = cv2.getRotationMatrix2D((SIZE / 2, SIZE / 2), rng.uniform(0, 360), 1)
            face = cv2.warpAffine(face, spin, (SIZE, SIZE), borderMode=cv2.BORDER_REFLECT)
        if mould.material == "inlay":
            rng = np.random.default_rng(int(mould.sharpness * 1000))  # one pattern for the whole set
            paints = [np.minimum(paint, 255), paint * 0.3, paint * 0.4 + 150]
            if rng.random() < 0.5:
                np.copyto(face, mosaic(rng, (SIZE, SIZE), 7, paints), where=(_R < 0.65)[..., None])
            else:
                rosette(rng, face, np.full(2, SIZE / 2), np.full(2, SIZE * 0.36), paints)
        if mould.rim is not None:
            face[mould.rim_from < _R] = mould.rim
        return face.astype(np.float32)

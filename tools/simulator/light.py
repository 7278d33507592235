"""A lamp over the table, and what it does to a whole picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import unit
from tools.simulator.materials import noise


@dataclass(frozen=True)
class Lamp:
    place: np.ndarray
    second: np.ndarray  # the direction of a window or another lamp, seen only in highlights
    share: float  # of the light on the table that casts shadows
    softness: float  # of a shadow's edge, in units
    gain: np.ndarray  # colour and exposure
    unevenness: float
    glare: float
    seed: int

    @classmethod
    def random(cls, rng: Generator, centre: np.ndarray, eye: np.ndarray, wild: bool) -> "Lamp":
        between = rng.uniform
        height = np.linalg.norm(centre) * between(2, 6)
        place = np.array([*(centre + rng.normal(0, 0.5, 2) * height), height])
        if rng.random() < 0.3:  # facing the camera across the board, so that glossy pieces mirror it
            mirrored = (centre - eye[:2]) / eye[2] * height
            place[:2] = centre + mirrored + rng.normal(0, 0.15, 2) * height
        warmth = rng.normal(0, 0.11 if wild else 0.07)
        tint = np.array([1 - warmth, 1 + rng.normal(0, 0.025), 1 + warmth * 0.7])
        exposure = between(0.3, 0.7) if wild and rng.random() < 0.2 else between(0.7, 1.3 if wild else 1.1)
        return cls(
            place=place,
            second=unit([*rng.normal(0, 0.7, 2), 1]),
            share=between(0.08, 0.65),
            softness=float(np.exp(between(np.log(0.02), np.log(0.2)))),
            gain=tint * exposure,
            unevenness=between(0.02, 0.25 if wild else 0.14),
            glare=between(0.1, 0.55 if wild else 0.3) * (rng.random() < 0.35),
            seed=int(rng.integers(2**31)),
        )

    def towards(self, x: float, y: float) -> np.ndarray:
        return unit(self.place - (x, y, 0))

    def throw(self, places: np.ndarray, z: float) -> np.ndarray:
        """Where the shadows of places at height z fall."""
        return places + (places - self.place[:2]) * z / max(self.place[2] - z, 1)

    def shade(self, normal: np.ndarray, x: float, y: float) -> np.ndarray:
        """The brightness of surfaces, where a level one has 1."""
        light = self.towards(x, y)
        direct = np.maximum(normal @ light.astype(np.float32), 0) / max(light[2], 0.5)
        return (1 - self.share) * (0.62 + 0.38 * normal[..., 2]) + self.share * direct

    def field(self, resolution: tuple[int, int], shadow: int | None) -> tuple[np.ndarray, np.ndarray]:
        """Gain (128 is 1) and glare for each pixel; `shadow` seeds the shadow of someone leaning in."""
        rng, shape = np.random.default_rng(self.seed), (72, 96)
        y, x = np.mgrid[-1 : 1 : shape[0] * 1j, -1 : 1 : shape[1] * 1j].astype(np.float32)
        gain = np.exp(self.unevenness * noise(rng, shape, 60, 70)) * (
            1 - rng.uniform(0, 0.2) * (x * x + y * y)
        )
        (cx, cy), (wide, high) = rng.uniform(-0.6, 0.6, 2), rng.uniform(0.12, 0.7, 2)
        spread = ((x - cx + (y - cy) * rng.normal(0, 0.5)) / wide) ** 2 + ((y - cy) / high) ** 2
        glare = self.glare * 255 * np.exp(-(np.minimum(spread, 30) ** rng.choice([1, 1, 3])))
        if shadow is not None:
            rng = np.random.default_rng(shadow)
            edge = (noise(rng, shape, 35, 35) - 0.35) * rng.uniform(2, 25)
            gain *= 1 - rng.uniform(0.2, 0.55) * np.clip(edge, 0, 1)
        gains = np.clip((gain * (1 - glare / 400))[..., None] * self.gain * 128, 0, 255).astype(np.uint8)
        glares = np.clip(glare[..., None] * self.gain, 0, 255).astype(np.uint8)
        return cv2.resize(gains, resolution), cv2.resize(glares, resolution)

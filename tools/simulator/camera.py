"""A pinhole camera over a table. Units are squares or points; x runs right, y towards player 1, z up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True)
class Pinhole:
    resolution: tuple[int, int]
    target: tuple[float, float]
    distance: float
    tilt: float  # radians from straight down
    side: float  # the direction in which it stands; 0 is behind player 1
    roll: float
    focal: float = 1000.0
    shift: tuple[float, float] = (0.0, 0.0)

    @cached_property
    def eye(self) -> np.ndarray:
        lean = np.sin(self.tilt)
        away = np.array([lean * np.sin(self.side), lean * np.cos(self.side), np.cos(self.tilt)])
        return np.array([*self.target, 0.0]) + self.distance * away

    @cached_property
    def matrix(self) -> np.ndarray:
        forward = (np.array([*self.target, 0.0]) - self.eye) / self.distance
        right = np.array([np.cos(self.side), -np.sin(self.side), 0.0])
        down = np.cross(right, forward)
        cos, sin = np.cos(self.roll), np.sin(self.roll)
        axes = np.array([cos * right + sin * down, cos * down - sin * right, forward])
        x, y = np.divide(self.resolution, 2) + self.shift
        lens = np.array([[self.focal, 0, x], [0, self.focal, y], [0, 0, 1]])
        return lens @ np.column_stack([axes, -axes @ self.eye])

    @property
    def scale(self) -> float:
        """Pixels to a unit, at the target."""
        return self.focal / self.distance

    def plane(self, z: float = 0.0) -> np.ndarray:
        """The homography from the level plane at height z to the picture."""
        plane = self.matrix[:, [0, 1, 3]]
        plane[:, 2] += self.matrix[:, 2] * z
        return plane

    def project(self, places: ArrayLike, z: float = 0.0) -> np.ndarray:
        plane = self.plane(z)
        seen = np.asarray(places, float) @ plane[:, :2].T + plane[:, 2]
        return seen[..., :2] / np.maximum(seen[..., 2:], 0.3)


def rectangle(left: float, top: float, right: float, bottom: float) -> np.ndarray:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)


def circle(centre: ArrayLike, radius: float, sides: int = 24) -> np.ndarray:
    turns = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    return np.add(centre, radius * np.column_stack([np.cos(turns), np.sin(turns)]))


def turned(places: ArrayLike, angle: float) -> np.ndarray:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(places, float) @ np.array([[cos, sin], [-sin, cos]])


def unit(vector: ArrayLike) -> np.ndarray:
    return np.divide(vector, np.linalg.norm(vector))

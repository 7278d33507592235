"""What else is on the table: its top, boxes, clocks, cables, cups and racks of spare pieces."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import circle, rectangle, turned
from tools.simulator.canvas import Canvas, Solid
from tools.simulator.faces import ink_for
from tools.simulator.lettering import any_font, glyphs, stamp
from tools.simulator.materials import colour, fill, mosaic, pick, printed, stroke, texture


@dataclass(frozen=True)
class Cup:
    paint: np.ndarray
    x: float
    y: float
    radius: float = 1.0
    top: float = 2.4

    @property
    def solid(self) -> Solid:
        return circle((self.x, self.y), self.radius), 0.0, self.top

    def draw(self, canvas: Canvas) -> None:
        canvas.walls(self.solid[0], 0, self.top, self.paint)
        for share, paint in ((1, self.paint * 1.1 + 8), (0.86, self.paint * 0.4)):
            fill(
                canvas.image,
                canvas.camera.project(circle((self.x, self.y), self.radius * share), self.top),
                paint,
            )


@dataclass(frozen=True)
class Slab:
    """A flat-topped thing with a picture on it: a clock, a score card, a row of checkers on edge."""

    face: np.ndarray
    paint: np.ndarray
    outline: np.ndarray
    z: float
    top: float

    @property
    def x(self) -> float:
        return self.outline[:, 0].mean()

    @property
    def y(self) -> float:
        return self.outline[:, 1].mean()

    @property
    def solid(self) -> Solid:
        return self.outline, self.z, self.top

    def draw(self, canvas: Canvas) -> None:
        canvas.walls(self.outline, self.z, self.top, self.paint)
        canvas.plane(self.face, self.outline, self.top)


def counter(rng: Generator, clock: bool, wild: bool) -> tuple[np.ndarray, np.ndarray]:
    """The face of a clock or a score card, and the colour of its body."""
    paint = colour(rng, black=2, white=2, grey=1, brown=1, red=0.5, blue=0.5)
    face, font = np.full((80, 240, 3), paint, np.uint8), any_font(rng, wild)
    panel = colour(rng, white=3, grey=1, cream=1, any=0.5) if rng.random() < 0.7 else paint
    ink, turn = ink_for(rng, panel), np.pi * rng.integers(2)
    times = [f"{rng.integers(13)}:{rng.integers(60):02}" for _ in range(2)]
    texts = (
        times if clock else [str(number) for number in rng.choice([0, 1, 2, 2, 3, 4, 4, 5, 7, 8, 11, 16], 3)]
    )
    width, height = 240 / len(texts), rng.uniform(22, 50)
    for i, text in enumerate(texts):
        fill(face, rectangle(i * width + 5, 10, (i + 1) * width - 5, 70), panel)
        size = (min(height * 0.65 * len(text), width - 16), height)
        stamp(face, glyphs(text, font, int(rng.integers(2))), ((i + 0.5) * width, 40), size, ink, turn)
    return face, paint


def on_edge(paint: np.ndarray, count: int) -> np.ndarray:
    """A row of checkers standing on edge, from above."""
    across, along = np.linspace(-1, 1, 24), np.linspace(-1, 1, 8)[:, None]
    shade = np.tile((1 - 0.5 * across**2) * (1 - 0.6 * along**4), (count, 1))
    return np.clip(shade[..., None] * (paint + 12), 0, 255).astype(np.uint8)


def tabletop(rng: Generator, resolution: tuple[int, int], wild: bool) -> np.ndarray:
    shape = (resolution[1] // 2, resolution[0] // 2)
    kind = pick(rng, wood=4, felt=2, plain=3, marble=1, cloth=0.6 * wild)
    if kind == "cloth":
        top = mosaic(rng, shape, rng.uniform(2, 25), [colour(rng), colour(rng)])
    else:
        paint = colour(rng, tan=2, brown=2, cream=1, grey=0.5) if kind == "wood" else colour(rng)
        top = texture(rng, shape, paint, shape[0] / 12, kind)
    spin = cv2.getRotationMatrix2D((shape[1], shape[0]), rng.uniform(0, 180), 2.0)
    return cv2.warpAffine(top, spin, resolution, borderMode=cv2.BORDER_REFLECT)


def scatter(
    rng: Generator, canvas: Canvas, centre: np.ndarray, reach: float, things: int, floor: float
) -> None:
    """Put things round a board; it is painted afterwards, so none of them lies on it."""
    for _ in range(things):
        at = centre + turned([reach * rng.uniform(0.9, 2.2), 0], rng.uniform(0, 7))
        size = reach * rng.uniform(0.05, 0.5, 2)
        match pick(rng, box=5, cup=1, cable=1.5):
            case "box":
                outline, top = (
                    turned(rectangle(*-size, *size), rng.uniform(0, 7)) + at,
                    floor + rng.uniform(0, 1.5),
                )
                canvas.walls(outline, floor, top, colour(rng))
                canvas.plane(printed(rng, (96, 128)), outline, top)
            case "cup":
                Cup(colour(rng), *at, rng.uniform(0.4, 1.2)).draw(canvas)
            case _:
                path = at + np.cumsum(np.cumsum(rng.normal(0, reach / 25, (12, 2)), axis=0), axis=0)
                stroke(canvas.image, canvas.camera.project(path, floor), colour(rng), rng.uniform(1, 6))


def rack(face: np.ndarray, area: np.ndarray, paints: list[np.ndarray], pitch: float) -> None:
    """Pieces stored on edge, painted into a board's texture: stripes down an area in pixels."""
    (left, top), (right, bottom) = area
    for i, y in enumerate(np.arange(top, bottom, pitch)):
        fill(face, rectangle(left, y, right, y + pitch * 0.7), paints[i % len(paints)])

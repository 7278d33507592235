"""Colours and flat textures: felt, wood, marble, print. Colours are blue, green, red from 0 to 255."""

import colorsys
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

LETTERS = list("ABCDEFGHKMNOPRSTabcdefghmnorst0123456789&")


def hsv(hue: float, saturation: float, value: float) -> np.ndarray:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1]) * 255


def lightness(colour: np.ndarray) -> float:
    return float(np.dot(colour, (0.114, 0.587, 0.299)))


def pick(rng: Generator, **weights: float) -> str:
    shares = np.array(list(weights.values()), float)
    return list(weights)[rng.choice(len(shares), p=shares / shares.sum())]


def colour(rng: Generator, **weights: float) -> np.ndarray:
    """A colour from the named families, by weight; from all of them where none is named."""
    between = rng.uniform
    families = {
        "white": ((0.05, 0.17), (0, 0.14), (0.78, 0.98)),
        "cream": ((0.08, 0.15), (0.15, 0.5), (0.68, 0.96)),
        "tan": ((0.06, 0.12), (0.4, 0.8), (0.5, 0.88)),
        "brown": ((0.01, 0.1), (0.3, 0.8), (0.17, 0.52)),
        "black": ((0, 1), (0, 0.25), (0.03, 0.22)),
        "grey": ((0, 1), (0, 0.15), (0.25, 0.75)),
        "red": ((-0.04, 0.03), (0.6, 0.98), (0.35, 0.9)),
        "green": ((0.27, 0.5), (0.45, 1), (0.25, 0.75)),
        "blue": ((0.53, 0.7), (0.35, 0.95), (0.2, 0.8)),
        "any": ((0, 1), (0.1, 1), (0.15, 0.95)),
    }
    ranges = families[pick(rng, **(weights or dict.fromkeys(families, 1)))]
    return hsv(*(between(*span) for span in ranges))


@cache
def _noise_bank() -> np.ndarray:
    return np.random.default_rng(0).standard_normal((2048, 2048), np.float32)


def noise(rng: Generator, shape: tuple[int, int], down: float, across: float) -> np.ndarray:
    """Smooth noise of about unit spread, with features this many pixels high and wide."""
    rows, columns = (
        min(int(size / max(step, 1)) + 2, 2047) for size, step in zip(shape, (down, across), strict=True)
    )
    y, x = rng.integers(2048 - rows), rng.integers(2048 - columns)
    return cv2.resize(
        _noise_bank()[y : y + rows, x : x + columns], shape[::-1], interpolation=cv2.INTER_CUBIC
    )


def tinted(shade: np.ndarray, base: np.ndarray, warmth: float = 0.0) -> np.ndarray:
    """`base`, lighter and darker by `shade`; with warmth its dark parts turn redder, as wood's do."""
    gains = (1 + warmth, 1, 1 - warmth)
    levels = np.linspace(-1, 1, 256)[:, None, None]
    table = np.clip(base * (1 + levels * gains), 0, 255).astype(np.uint8)
    index = cv2.add(shade * 127.5, 127.5, dtype=cv2.CV_8U)
    return cv2.LUT(cv2.cvtColor(index, cv2.COLOR_GRAY2BGR), table)


def texture(
    rng: Generator, shape: tuple[int, int], base: np.ndarray, scale: float, kind: str, strength: float = 1.0
) -> np.ndarray:
    """`scale` is pixels to a unit."""
    between = rng.uniform
    if kind == "wood":
        step = 1 if rng.random() < 0.65 else -1
        fine = (scale * between(0.4, 4), scale * between(0.015, 0.07))[::step]
        broad = (scale * between(2, 12), scale * between(0.1, 0.8))[::step]
        shade = noise(rng, shape, *fine) * between(0.02, 0.12) + noise(rng, shape, *broad) * between(
            0.02, 0.17
        )
        if rng.random() < 0.3:  # growth rings, which wander and close into knots
            size = scale * between(2, 6)
            rings = np.sin(noise(rng, shape, *(size * between(1, 4), size)[::step]) * between(5, 25))
            shade -= rings**4 * between(0.05, 0.25) - 0.05
        return tinted(shade * strength, base, 0.25)
    if kind == "marble":
        size = scale * between(0.2, 1.2)
        veins = np.sin(noise(rng, shape, size, size * between(0.6, 2)) * between(1, 4))
        return tinted(veins * between(0.04, 0.2) * strength, base)
    grain, cloud = between(1, 1 + scale * 0.06), scale * between(0.5, 4)
    rough = between(0.015, 0.1) if kind == "felt" else 0.005
    shade = noise(rng, shape, grain, grain) * rough + noise(rng, shape, cloud, cloud) * rough * 0.5
    return tinted(shade * strength, base)


def fill(image: np.ndarray, outline: np.ndarray, paint: np.ndarray | float) -> None:
    corners = np.rint(np.clip(outline, -2e4, 2e4) * 16).astype(np.int32)
    cv2.fillPoly(image, [corners], np.asarray(paint, float).ravel().tolist(), cv2.LINE_AA, 4)


def dot(image: np.ndarray, centre: np.ndarray, radius: float, paint: np.ndarray) -> None:
    at = round(centre[0] * 16), round(centre[1] * 16)
    cv2.circle(image, at, max(round((radius - 0.5) * 16), 1), paint.tolist(), -1, cv2.LINE_AA, 4)


def stroke(image: np.ndarray, path: np.ndarray, paint: np.ndarray | float, width: float) -> None:
    corners = np.rint(np.clip(path, -2e4, 2e4) * 16).astype(np.int32)
    ink = np.asarray(paint, float).ravel().tolist()
    cv2.polylines(image, [corners], False, ink, int(np.clip(round(width), 1, 1000)), cv2.LINE_AA, 4)


def blend(image: np.ndarray, layer: np.ndarray, mask: np.ndarray) -> None:
    """Lay `layer` on `image` in place, where the 8-bit mask says."""
    alpha = mask.astype(np.float32) * np.float32(1 / 255)
    image[:] = cv2.blendLinear(layer, image, alpha, 1 - alpha)


def write(
    rng: Generator, image: np.ndarray, at: np.ndarray, height: float, paint: np.ndarray, letters: int
) -> None:
    text, font = "".join(rng.choice(LETTERS, letters)), int(rng.choice([0, 2, 3, 4, 6, 7]))
    width = max(1, int(height * rng.uniform(0.05, 0.16)))
    cv2.putText(image, text, (int(at[0]), int(at[1])), font, height / 22, paint.tolist(), width, cv2.LINE_AA)


def rosette(
    rng: Generator, image: np.ndarray, centre: np.ndarray, size: np.ndarray, paints: list[np.ndarray]
) -> None:
    """Inlay: nested stars, diamonds and rings."""
    for share in np.linspace(1, 0.15, rng.integers(2, 8)):
        rays = int(rng.choice([2, 2, 4, 8, 16]))
        turns = np.arange(2 * rays) * np.pi / rays
        reach = share * np.where(np.arange(2 * rays) % 2, rng.choice([1, 0.5, 0.75]), 1)
        star = centre + size * reach[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
        fill(image, star, paints[rng.integers(len(paints))])


def mosaic(rng: Generator, shape: tuple[int, int], tile: float, paints: list[np.ndarray]) -> np.ndarray:
    """A small motif repeated, as in marquetry, cloth and keyboards."""
    motif = np.array(paints, np.uint8)[rng.integers(len(paints), size=rng.integers(2, 6, 2))]
    rows, columns = (int(size / max(tile, 1)) + 1 for size in shape)
    tiled = np.tile(motif, (rows // len(motif) + 1, columns // motif.shape[1] + 1, 1))[:rows, :columns]
    return cv2.blur(cv2.resize(tiled, shape[::-1], interpolation=cv2.INTER_NEAREST), (2, 2))


def printed(rng: Generator, shape: tuple[int, int]) -> np.ndarray:
    """The face of some other thing on the table: a box lid, a clock, a score card, a keyboard."""
    paints = [colour(rng) for _ in range(3)]
    if rng.random() < 0.25:
        return mosaic(rng, shape, rng.uniform(2, 16), paints)
    face = np.full((*shape, 3), paints[0], np.uint8)
    for _ in range(rng.integers(9)):
        at, paint, size = rng.random(2) * shape[::-1], colour(rng), rng.uniform(0.05, 0.4, 2) * min(shape)
        match pick(rng, text=3, patch=2, shape=1):
            case "text":
                write(rng, face, at - (shape[1] / 4, 0), size[0], paint, rng.integers(1, 9))
            case "patch":
                cv2.rectangle(face, (at - size).astype(int), (at + size).astype(int), paint.tolist(), -1)
            case _:
                rosette(rng, face, at, size, [paint, *paints])
    return face

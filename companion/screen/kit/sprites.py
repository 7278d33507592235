"""Smooth one-colour shapes, in pixels.

Pygame smooths no filled shape, so small ones are drawn large and shrunk, and large ones get a smooth outline.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

from companion.presenter.shades import Colour
from companion.screen.kit.box import Point

ZOOM = 4
LARGE = 36_000  # pixels; shrinking more than this would keep a Pi waiting


def _shrunk(w: int, h: int, colour: Colour, draw: Callable[[pygame.Surface], object]) -> pygame.Surface:
    large = pygame.Surface((w * ZOOM, h * ZOOM), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))  # or edges would be averaged with black
    draw(large)
    return pygame.transform.smoothscale(large, (w, h))


@lru_cache(256)
def circle(diameter: int, colour: Colour, width: float = 0) -> pygame.Surface:
    def draw(large: pygame.Surface) -> None:
        radius = diameter * ZOOM / 2
        pygame.draw.circle(large, colour, (radius, radius), radius)
        if width:
            pygame.draw.circle(large, (*colour[:3], 0), (radius, radius), radius - width * ZOOM)

    return _shrunk(diameter, diameter, colour, draw)


def draw_shape(
    surface: pygame.Surface, points: Sequence[Point], colour: Colour, width: float, filled: bool
) -> None:
    """A line with round ends and joints through the points, a filled polygon, or both."""
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs) - width / 2), math.floor(min(ys) - width / 2)
    w, h = math.ceil(max(xs) + width / 2) + 1 - left, math.ceil(max(ys) + width / 2) + 1 - top
    if w * h < LARGE:
        local = tuple((round((x - left) * ZOOM), round((y - top) * ZOOM)) for x, y in points)
        surface.blit(_small_shape(w, h, local, colour, width, filled), (left, top))
        return
    for polygon in _polygons(points, width - 1, filled):
        pygame.draw.aalines(surface, colour, True, polygon)
        pygame.draw.polygon(surface, colour, [(round(x), round(y)) for x, y in polygon])
    if diameter := round(width):
        for x, y in points:
            surface.blit(
                circle(diameter, colour), (round(x - diameter / 2 + 0.5), round(y - diameter / 2 + 0.5))
            )


@lru_cache(128)
def _small_shape(
    w: int, h: int, points: tuple[Point, ...], colour: Colour, width: float, filled: bool
) -> pygame.Surface:
    def draw(large: pygame.Surface) -> None:
        for polygon in _polygons(points, width * ZOOM, filled):
            pygame.draw.polygon(large, colour, polygon)
        for point in points:
            pygame.draw.circle(large, colour, point, width * ZOOM / 2)

    return _shrunk(w, h, colour, draw)


def _polygons(points: Sequence[Point], width: float, filled: bool) -> Iterator[Sequence[Point]]:
    if filled:
        yield points
        points = [*points, points[0]]
    for (x0, y0), (x1, y1) in pairwise(points if width > 0 else ()):
        reach = width / 2 / (math.hypot(x1 - x0, y1 - y0) or 1)
        dx, dy = (y0 - y1) * reach, (x1 - x0) * reach
        yield [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]

"""Smooth one-colour shapes, in pixels. Pygame smooths no filled shape, so each is drawn large and shrunk."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame

from companion.screen.kit.theme import Colour

Pixels = tuple[tuple[float, float], ...]


def _shrunk(w: int, h: int, colour: Colour, draw: Callable[[pygame.Surface, int], object]) -> pygame.Surface:
    zoom = 4 if w * h < 40_000 else 2
    large = pygame.Surface((w * zoom, h * zoom), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))  # or edges would be averaged with black
    draw(large, zoom)
    return pygame.transform.smoothscale(large, (w, h))


@lru_cache(256)
def circle(diameter: int, colour: Colour, width: float = 0) -> pygame.Surface:
    def draw(large: pygame.Surface, zoom: int) -> None:
        radius = diameter * zoom / 2
        pygame.draw.circle(large, colour, (radius, radius), radius)
        if width:
            pygame.draw.circle(large, (*colour[:3], 0), (radius, radius), radius - width * zoom)

    return _shrunk(diameter, diameter, colour, draw)


@lru_cache(96)
def shape(points: Pixels, colour: Colour, width: float, filled: bool) -> pygame.Surface:
    """A line with round ends and joints through the points, a filled polygon, or both."""

    def draw(large: pygame.Surface, zoom: int) -> None:
        path, radius = [(x * zoom, y * zoom) for x, y in points], width * zoom / 2
        if filled:
            pygame.draw.polygon(large, colour, path)
            path.append(path[0])
        if not width:
            return
        for (x0, y0), (x1, y1) in zip(path, path[1:], strict=False):
            length = math.hypot(x1 - x0, y1 - y0) or 1
            dx, dy = (y0 - y1) * radius / length, (x1 - x0) * radius / length
            sides = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)]
            pygame.draw.polygon(large, colour, sides)
        for point in path:
            pygame.draw.circle(large, colour, point, radius)

    w, h = (math.ceil(max(axis) + width / 2) + 1 for axis in zip(*points, strict=True))
    return _shrunk(w, h, colour, draw)

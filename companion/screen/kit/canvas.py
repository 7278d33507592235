"""Drawing in layout units on a surface of any size."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import pygame

from companion.presenter.shades import Colour
from companion.screen.kit import lettering, sprites
from companion.screen.kit.box import Box, Point
from companion.screen.kit.theme import CARD, FAINT, ROUND, STANDARD, TEXT, Theme

WIDTH, HEIGHT = 800, 480
SMALLEST_TEXT = 14
LEFT = TOP = 0.0
MIDDLE = 0.5
RIGHT = 1.0

Painter = Callable[..., None]  # called with a canvas, then its own arguments


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float | None = None, theme: Theme = STANDARD) -> None:
        w, h = surface.get_size()
        self.surface, self.theme = surface, theme
        self.scale = scale or min(w / WIDTH, h / HEIGHT)
        self.box = Box(0, 0, w / self.scale, h / self.scale)
        self.written: list[str] = []
        self.overflows: list[str] = []
        self.sizes: dict[str, float] = {}  # at which each text was written

    def clear(self, colour: Colour) -> None:
        self.surface.fill(self.theme.shade(colour))
        self.written, self.overflows, self.sizes = [], [], {}

    def pixels(self, box: Box) -> pygame.Rect:
        x, y, right, bottom = (round(edge * self.scale) for edge in (box.x, box.y, box.right, box.bottom))
        return pygame.Rect(x, y, right - x, bottom - y)

    def rect(self, box: Box, colour: Colour, radius: float = ROUND, width: float = 0) -> None:
        """An opaque rounded rectangle, or its outline."""
        self._rect(box, self.theme.shade(colour), radius, width)
        if self.theme.large and colour == CARD:
            self._rect(box, self.theme.shade(FAINT), radius, 2)

    def _rect(self, box: Box, colour: Colour, radius: float, width: float) -> None:
        """Four quarters of a circle, joined by plain fills."""
        x, y, w, h = self.pixels(box)
        stroke = max(1, round(width * self.scale)) if width else 0
        r = min(max(round(radius * self.scale), stroke), w // 2, h // 2)
        if r > 0:
            corners = sprites.circle(2 * r, colour, stroke)
            for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
                place = x + across * (w - r), y + down * (h - r)
                self.surface.blit(corners, place, (across * r, down * r, r, r))
        band = stroke or r
        fills = [(x + r, top, w - 2 * r, band) for top in (y, y + h - band)]
        if stroke:
            fills += [(left, y + r, stroke, h - 2 * r) for left in (x, x + w - stroke)]
        else:
            fills.append((x, y + r, w, h - 2 * r))
        for fill in fills:
            self.surface.fill(colour, fill)

    def circle(self, centre: Point, radius: float, colour: Colour, width: float = 0) -> None:
        diameter = max(1, round(2 * radius * self.scale))
        self.blit(sprites.circle(diameter, self.theme.shade(colour), round(width * self.scale, 1)), centre)

    def polygon(self, points: Sequence[Point], colour: Colour, rounding: float = 0) -> None:
        self._shape(points, colour, rounding, filled=True)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self._shape(points, colour, width, filled=False)

    def _shape(self, points: Sequence[Point], colour: Colour, width: float, filled: bool) -> None:
        pixels = [(x * self.scale, y * self.scale) for x, y in points]
        sprites.draw_shape(self.surface, pixels, self.theme.shade(colour), width * self.scale, filled)

    def blit(self, sprite: pygame.Surface, centre: Point) -> None:
        w, h = sprite.get_size()
        self.surface.blit(
            sprite, (round(centre[0] * self.scale - w / 2), round(centre[1] * self.scale - h / 2))
        )

    def sprite(self, w: float, h: float, paint: Painter, *arguments: Hashable) -> pygame.Surface:
        """What `paint` draws on a clear canvas of this size, remembered for the next time."""
        painted = _large if w * h > 30_000 else _small
        return painted(
            math.ceil(w * self.scale), math.ceil(h * self.scale), self.scale, self.theme, paint, arguments
        )

    def stamp(self, box: Box, paint: Painter, *arguments: Hashable) -> None:
        self.blit(self.sprite(box.w, box.h, paint, *arguments), box.centre)

    def text(
        self,
        text: str,
        box: Box,
        size: float,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        across: float = LEFT,
        down: float = MIDDLE,
        foreign: bool = False,
        grow: bool = True,
    ) -> None:
        """Write at `size` or as near as fits. Only `foreign` text, such as a name, may be cut short.

        The size will `grow` with the theme, unless the caller has seen to that.
        """
        if grow:
            size = min(self.theme.grown(size), max(size, box.h / 1.1))
        setting = self._setting(text, box, size, bold)
        self.written.append(text)
        self.sizes[text] = setting.size / self.scale
        if setting.cut and not foreign:
            self.overflows.append(text)
        area, step = self.pixels(box), setting.size * lettering.LEADING
        top = area.y + (area.h - step * len(setting.lines)) * down
        for number, line in enumerate(setting.lines):
            sprite = lettering.line(line, setting.size, bold, self.theme.shade(colour))
            x = area.x + (area.w - sprite.get_width()) * across
            self.surface.blit(
                sprite, (round(x), round(top + step * (number + 0.5) - sprite.get_height() / 2))
            )

    def label(self, text: str, centre: Point, size: float, colour: Colour = TEXT) -> None:
        """A few bold characters, such as a number, centred on a point."""
        self.blit(
            lettering.line(text, max(1, round(size * self.scale)), True, self.theme.shade(colour)), centre
        )

    def text_height(self, text: str, w: float, size: float, bold: bool = False) -> float:
        setting = self._setting(text, Box(0, 0, w, 10_000), size, bold)
        return len(setting.lines) * setting.size * lettering.LEADING / self.scale + 1

    def _setting(self, text: str, box: Box, size: float, bold: bool) -> lettering.Typeset:
        w, h, largest, smallest = (
            round(n * self.scale) for n in (box.w, box.h, size, min(size, SMALLEST_TEXT))
        )
        return lettering.fit(text, w, h, largest, smallest, bold)


def _painted(
    w: int, h: int, scale: float, theme: Theme, paint: Painter, arguments: tuple[Hashable, ...]
) -> pygame.Surface:
    canvas = Canvas(pygame.Surface((w, h), pygame.SRCALPHA), scale, theme)
    paint(canvas, *arguments)
    return canvas.surface


# A board at 1920x1080 takes 4 MB, so few of those are kept.
_small, _large = lru_cache(192)(_painted), lru_cache(4)(_painted)

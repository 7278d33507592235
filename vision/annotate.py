"""Draws what was seen on the picture that it was seen in."""

import cv2
import numpy as np

from vision.evidence import CLEAR, BackgammonLook, Cube, Die, Floats, Look, ReversiLook
from vision.geometry import UNIT_SQUARE, Image, between, mapped, side_lengths

SURE, UNSURE = (90, 220, 60), (0, 190, 255)
LIGHT, DARK = (255, 255, 255), (20, 20, 20)
Paint = tuple[int, int, int]


def annotate(image: Image, look: Look) -> Image:
    """A copy with the board's outline (green if sure, else amber) and a badge on each piece."""
    pen = _Pen(image.copy(), look)
    pen.line(UNIT_SQUARE[[0, 1, 2, 3, 0]], 2)
    if isinstance(look, ReversiLook):
        _squares(pen, look)
    if isinstance(look, BackgammonLook):
        _points(pen, look)
    return pen.image


class _Pen:
    """Draws at places from 0 to 1 between the board's corners."""

    def __init__(self, image: Image, look: Look) -> None:
        corners = np.array(look.corners)
        self.image, self.ink = image, SURE if look.sure else UNSURE
        self._to_image = between(UNIT_SQUARE, corners)
        self._radius = max(7, int(side_lengths(corners).mean() / 42))

    def line(self, places: Floats, weight: int = 1) -> None:
        pixels = mapped(self._to_image, places).astype(np.int32)
        cv2.polylines(self.image, [pixels], False, self.ink, weight * (1 + self._radius // 16), cv2.LINE_AA)

    def badge(self, x: float, y: float, text: str, paint: Paint) -> None:
        column, row = map(int, mapped(self._to_image, (x, y)))
        cv2.circle(self.image, (column, row), self._radius + 2, self.ink, -1, cv2.LINE_AA)
        cv2.circle(self.image, (column, row), self._radius, paint, -1, cv2.LINE_AA)
        style = cv2.FONT_HERSHEY_SIMPLEX, self._radius / 20
        weight = 1 + self._radius // 12
        width, height = cv2.getTextSize(text, *style, weight)[0]
        ink = LIGHT if paint == DARK else DARK
        cv2.putText(
            self.image, text, (column - width // 2, row + height // 2), *style, ink, weight, cv2.LINE_AA
        )


def _squares(pen: _Pen, look: ReversiLook) -> None:
    size = len(look.squares)
    for at in np.arange(1, size) / size:
        pen.line(np.array([(at, 0), (at, 1)]))
        pen.line(np.array([(0, at), (1, at)]))
    for row, marks in enumerate(look.rows):
        for column, mark in enumerate(marks):
            if mark != ".":
                pen.badge(
                    (column + 0.5) / size,
                    (row + 0.5) / size,
                    mark,
                    {"B": DARK, "W": LIGHT, "?": UNSURE}[mark],
                )


def _points(pen: _Pen, look: BackgammonLook) -> None:
    def tally(x: float, y: float, count: int | None) -> None:
        if count is None:
            pen.badge(x, y, "?", UNSURE)
        elif count:
            pen.badge(x, y, str(abs(count)), LIGHT if count > 0 else DARK)

    for place, count in enumerate(look.counts):
        column, (base, tip) = place % 12, (0, 0.4) if place < 12 else (1, 0.6)
        x = (column + 0.5 + look.bar_width * (column >= 6)) / (12 + look.bar_width)
        pen.line(np.array([(x, base), (x, tip)]))
        tally(x, tip, count)
    for y, side, count in zip((0.3, 0.7), (1, -1), look.on_bar, strict=True):
        tally(0.5, y, None if count is None else side * count)
    things: list[tuple[Die | Cube, int | None]] = [(die, die.face) for die in look.dice]
    if look.cube:
        things.append((look.cube, look.cube.value))
    for thing, number in things:
        clear = number and thing.chance >= CLEAR
        pen.badge(thing.x, thing.y - 0.06, str(number or "?"), SURE if clear else UNSURE)

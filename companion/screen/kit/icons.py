"""Icons as strokes on a square from -10 to 10, since the font has no such characters."""

import math

from companion.presenter.shades import Colour
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import Canvas

Stroke = list[Point]


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> Stroke:
    """Clockwise from three o'clock, in degrees."""
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def _dot(x: float, y: float) -> Stroke:
    return _arc(x, y, 0.4)


def _frame(left: float, top: float, right: float, bottom: float) -> Stroke:
    return [
        *_arc(left + 2, top + 2, 2, 180, 270),
        *_arc(right - 2, top + 2, 2, 270, 360),
        *_arc(right - 2, bottom - 2, 2, 0, 90),
        *_arc(left + 2, bottom - 2, 2, 90, 180),
        (left, top + 2),
    ]


_EYE = [_arc(0, 5.5, 11.4, 209, 331), _arc(0, -5.5, 11.4, 29, 151), _arc(0, 0, 2.4)]
_STAR = [
    (radius * math.sin(math.pi * tip / 5), 1 - radius * math.cos(math.pi * tip / 5))
    for tip, radius in enumerate([10, 4.6] * 5 + [10])
]

ICONS: dict[str, list[Stroke]] = {
    "left": [[(3, -7), (-4, 0), (3, 7)]],
    "right": [[(-3, -7), (4, 0), (-3, 7)]],
    "tick": [[(-8, 1), (-3, 6), (8, -6)]],
    "cross": [[(-6, -6), (6, 6)], [(-6, 6), (6, -6)]],
    "plus": [[(-7, 0), (7, 0)], [(0, -7), (0, 7)]],
    "menu": [[(-8, y), (8, y)] for y in (-6, 0, 6)],
    "play": [[(-5, -8), (8, 0), (-5, 8), (-5, -8)]],
    "pause": [[(x, -7), (x, 7)] for x in (-4, 4)],
    "flip": [_arc(0, 0, 7, 20, 310), [(5.6, -9.6), (5.4, -4.4), (0.4, -4.4)]],
    "undo": [[(-8, -4), *_arc(2, 2, 6, -90, 90), (-4, 8)], [(-4, -8), (-8, -4), (-4, 0)]],
    "warning": [[(0, -9), (10, 8), (-10, 8), (0, -9)], [(0, -2.5), (0, 1.5)], _dot(0, 4.8)],
    "help": [[*_arc(0, -3.5, 4.5, 190, 410), (0, 2), (0, 3)], _dot(0, 7.6)],
    "info": [_arc(0, 0, 9), [(0, 0), (0, 4.5)], _dot(0, -4)],
    "eye": _EYE,
    "blind": [*_EYE, [(-8, 8), (8, -8)]],
    "camera": [_frame(-10, -5, 10, 8), _arc(0, 1.5, 3.2), [(-4, -5), (-3, -8), (3, -8), (4, -5)]],
    "discs": [_arc(-3.5, -3, 6.5, 100, 340), _arc(3.5, 3, 6.5)],
    "person": [_arc(0, -4.5, 4.2), _arc(0, 11, 8, 195, 345)],
    "sound": [[(-9, -3), (-5, -3), (1, -8), (1, 8), (-5, 3), (-9, 3), (-9, -3)], _arc(1, 0, 7.5, -40, 40)],
    "die": [_frame(-9, -9, 9, 9), _dot(-4, -4), _dot(0, 0), _dot(4, 4)],
    "book": [
        [
            (0, -5),
            (-4, -7),
            (-10, -7),
            (-10, 6),
            (-4, 6),
            (0, 8),
            (4, 6),
            (10, 6),
            (10, -7),
            (4, -7),
            (0, -5),
            (0, 8),
        ]
    ],
    "clock": [_arc(0, 0, 9), [(0, -5), (0, 0), (4, 2.5)]],
    "sliders": [[(-9, -5), (0, -5)], _arc(4, -5, 3), [(0, 5), (9, 5)], _arc(-4, 5, 3)],
    "power": [_arc(0, 1, 8, -50, 230), [(0, -9), (0, 0)]],
    "chart": [[(-9, -9), (-9, 8), (9, 8)], [(-5, 3), (-1, -3), (3, 1), (8, -6)]],
    "flag": [[(-7, 9), (-7, -8), (8, -8), (4, -3.5), (8, 1), (-7, 1)]],
    "pencil": [[(-8, 8), (-7, 3), (4, -8), (8, -4), (-3, 7), (-8, 8)]],
    "home": [[(-10, 0), (0, -9), (10, 0)], [(-7, -2), (-7, 8), (7, 8), (7, -2)]],
    "bulb": [[(-3, 5), *_arc(0, -3, 6.5, 130, 410), (3, 5), (-3, 5)], [(-2, 9), (2, 9)]],
    "robot": [_frame(-9, -4, 9, 9), _dot(-3.5, 2), _dot(3.5, 2), [(0, -4), (0, -8)], _dot(0, -8.5)],
    "star": [_STAR],
    "erase": [
        [(-10, 0), (-4, -7), (10, -7), (10, 7), (-4, 7), (-10, 0)],
        [(0, -2.5), (5, 2.5)],
        [(0, 2.5), (5, -2.5)],
    ],
    "phone": [_frame(-6, -10, 6, 10), _dot(0, 6)],
    "shift": [[(0, -9), (9, 1), (4, 1), (4, 8), (-4, 8), (-4, 1), (-9, 1), (0, -9)]],
}


def draw_icon(canvas: Canvas, name: str, centre: Point, size: float, colour: Colour) -> None:
    canvas.stamp(Box.around(centre, size * 1.2), _paint, name, colour)


def _paint(canvas: Canvas, name: str, colour: Colour) -> None:
    (cx, cy), unit = canvas.box.centre, canvas.box.w / 24
    for stroke in ICONS[name]:
        canvas.line([(cx + x * unit, cy + y * unit) for x, y in stroke], colour, 2.2 * unit)

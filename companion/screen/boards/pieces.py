"""Discs, checkers, dice and the cube."""

import math

import pygame

from companion.presenter.shades import Colour, brightness, darker, lighter
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import INK, PAPER, SHADOW, ink_on

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def draw_piece(canvas: Canvas, centre: Point, radius: float, colour: Colour, squeeze: float = 1) -> None:
    """A disc or checker; `squeeze` narrows one that is turning over."""
    sprite = canvas.sprite(2.3 * radius, 2.3 * radius, _paint_piece, round(radius, 1), colour)
    if squeeze < 1:
        w, h = sprite.get_size()
        sprite = pygame.transform.smoothscale(sprite, (max(2, round(w * squeeze)), h))
    canvas.blit(sprite, centre)


def _paint_piece(canvas: Canvas, radius: float, colour: Colour) -> None:
    x, y = centre = canvas.box.centre
    pale = brightness(colour) > 0.5
    canvas.circle((x, y + radius * 0.1), radius, SHADOW)
    # A rim of the other shade sets a piece off from a point of its own colour.
    share, rim = (1, max(1.5, radius * 0.1)) if canvas.theme.large else (0.55, max(1.2, radius * 0.06))
    canvas.circle(centre, radius, darker(colour, share) if pale else lighter(colour, share))
    canvas.circle(centre, radius - rim, colour)
    canvas.circle(
        centre, radius * 0.66, darker(colour, 0.08) if pale else lighter(colour, 0.1), radius * 0.08
    )


def draw_ghost(canvas: Canvas, centre: Point, radius: float, colour: Colour, ring: Colour) -> None:
    """Where a piece should go."""
    canvas.circle(centre, radius, (*colour, 255 if canvas.theme.large else 190))
    draw_ring(canvas, centre, radius, ring)
    draw_icon(canvas, "plus", centre, radius * 1.1, ink_on(colour))


def draw_ring(canvas: Canvas, centre: Point, radius: float, colour: Colour) -> None:
    """Edged in black, as a set may be any colour."""
    width, edge = (max(4, radius * 0.26), 2) if canvas.theme.large else (max(3, radius * 0.22), 1.5)
    canvas.circle(centre, radius + width / 2 + edge, INK, width + 2 * edge)
    canvas.circle(centre, radius + width / 2, colour, width)


def draw_badge(canvas: Canvas, icon: str, centre: Point, radius: float, colour: Colour) -> None:
    canvas.circle(centre, radius + 1.5, INK)
    canvas.circle(centre, radius, colour)
    draw_icon(canvas, icon, centre, radius * 1.25, INK)


def draw_die(
    canvas: Canvas, centre: Point, size: float, face: int | None, colour: Colour = PAPER, angle: float = 0
) -> None:
    """A face of None is a die that could not be read, and 0 is one not yet rolled."""
    sprite = canvas.sprite(size, size, _paint_die, face, colour)
    canvas.blit(pygame.transform.rotozoom(sprite, angle, 1) if angle else sprite, centre)


def draw_tumbling_die(
    canvas: Canvas, centre: Point, size: float, face: int | None, colour: Colour, progress: float, nth: int
) -> None:
    """A die that rolls in and comes to rest on `face` as `progress` reaches 1."""
    left = (1 - progress) ** 2
    if face and progress < 0.7:
        face = (face + nth + 5 * int(progress * 10)) % 6 + 1
    hop = abs(math.sin(progress * 3 * math.pi)) * left * size * 0.3
    draw_die(canvas, (centre[0], centre[1] - hop), size, face, colour, left * (300 if nth % 2 else -260))


def _paint_die(canvas: Canvas, face: int | None, colour: Colour) -> None:
    top = _paint_block(canvas, colour)
    if face is None:
        canvas.label("?", top.centre, top.w * 0.7, ink_on(colour))
    for across, down in PIPS.get(face or 0, []):
        canvas.circle(top.at(0.5 + across * 0.25, 0.5 + down * 0.25), top.w * 0.095, ink_on(colour))


def draw_cube(canvas: Canvas, centre: Point, size: float, value: int, colour: Colour = PAPER) -> None:
    canvas.stamp(Box.around(centre, size), _paint_cube, value, colour)


def _paint_cube(canvas: Canvas, value: int, colour: Colour) -> None:
    top = _paint_block(canvas, colour)
    canvas.label(str(value), top.centre, top.w * min(0.66, 1.25 / len(str(value))), ink_on(colour))


def _paint_block(canvas: Canvas, colour: Colour) -> Box:
    box, size = canvas.box.inset(1), canvas.box.w
    canvas.rect(box, darker(colour, 0.25) if brightness(colour) > 0.5 else lighter(colour, 0.4), size * 0.2)
    top = box.inset(max(1, size * 0.015)).cut_bottom(size * 0.03)[1]
    canvas.rect(top, colour, size * 0.19)
    return top

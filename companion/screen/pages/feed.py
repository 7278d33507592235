"""The camera's picture, with the lines of the board that was found in it."""

import numpy as np
import pygame

from companion.screen.boards.pieces import draw_ring
from companion.screen.kit.box import Box, Point
from companion.screen.kit.canvas import Canvas
from companion.screen.kit.icons import draw_icon
from companion.screen.kit.theme import FAINT, INK, MINT, SHELF
from companion.screen.ui import Ui
from vision.evidence import Corners, Look, ReversiLook

PANEL = 250  # the width left beside it


def draw_feed(ui: Ui, box: Box, grid: bool = True) -> Box | None:
    """Returns where the picture lies, if there is one."""
    canvas, frame = ui.canvas, ui.snapshot.frame
    canvas.rect(box, SHELF)
    if frame is None:
        draw_icon(canvas, "camera", box.centre, 90, FAINT)
        return None
    height, width = frame.shape[:2]
    place = box.fit(width / height)
    area = canvas.pixels(place)
    step = max(1, width // area.w)
    pixels = np.ascontiguousarray(frame[::step, ::step])
    picture = pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGR")
    canvas.surface.blit(pygame.transform.smoothscale(picture, area.size), area)
    look = ui.snapshot.look
    if grid and look and look.corners and ui.snapshot.sight != "no_board":
        _draw_grid(canvas, place, tuple((x / width, y / height) for x, y in look.corners), look)
    return place


def _draw_grid(canvas: Canvas, place: Box, corners: Corners, look: Look) -> None:
    """`corners` run from 0 to 1 across the picture."""
    points = np.array([(*corner, 1) for corner in corners]).T
    weights = np.linalg.lstsq(points[:, [0, 1, 3]], points[:, 2], rcond=None)[0]
    origin, right, down = (points[:, [0, 1, 3]] * weights * (-1, 1, 1)).T  # a square's perspective image

    def pixel(across: float, below: float) -> Point:
        x, y, depth = origin * (1 - across - below) + right * across + down * below
        x, y = place.at(*np.clip((x, y) / np.maximum(depth, 1e-6), -2, 3))
        return x * canvas.scale, y * canvas.scale

    if isinstance(look, ReversiLook):
        size = len(look.squares)
        uprights = levels = [line / size for line in range(size + 1)]
    else:
        uprights, levels = [0, 0.5, 1], [0, 0.5, 1]
    canvas.surface.set_clip(canvas.pixels(place))
    lines = [(pixel(x, 0), pixel(x, 1)) for x in uprights] + [(pixel(0, y), pixel(1, y)) for y in levels]
    for colour, shift in ((INK, 1), (MINT, 0)):
        for (x0, y0), (x1, y1) in lines:
            pygame.draw.aaline(canvas.surface, colour, (x0 + shift, y0 + shift), (x1 + shift, y1 + shift))
    for corner in corners:
        draw_ring(canvas, place.at(*corner), 6, MINT)
    canvas.surface.set_clip(None)

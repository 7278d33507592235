"""Decoration in the middle of a backgammon board: logos, inlay, stickers and painted dice."""

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import circle, rectangle, turned
from tools.simulator.faces import PIPS
from tools.simulator.lettering import any_font, glyphs, stamp
from tools.simulator.materials import (
    LETTERS,
    colour,
    dot,
    fill,
    mosaic,
    noise,
    pick,
    rosette,
    stroke,
    texture,
)
from tools.simulator.stage import Box


def decorate(
    rng: Generator, box: Box, centre: np.ndarray, room: float, paints: list[np.ndarray], wild: bool
) -> None:
    """Decorate one half, whose points' tips are `room` from its centre."""
    between, at = rng.uniform, box.pixels(centre)
    style = pick(
        rng,
        none=4 if wild else 8,
        logo=2.5,
        rosette=2,
        band=0.8,
        panel=1,
        filigree=1.5 if wild else 1,
        painted_dice=0.7 * wild,
    )
    size = np.array([between(0.5, 2.2), room * between(0.5, 1)])
    if style in ("band", "panel"):
        band = rectangle(-3, -size[1], 3, size[1]) + centre
        fill(box.face, box.pixels(band), paints[rng.integers(5)])
        (left, top), (right, bottom) = box.pixels(band[::2] + [(0, 0.1), (0, -0.1)]).astype(int)
        shape = (max(bottom - top, 1), right - left)
        inlay = (
            mosaic(rng, shape, box.scale * between(0.06, 0.2), paints)
            if style == "panel"
            else texture(rng, shape, paints[3], box.scale, "wood")
        )
        box.face[top : top + shape[0], left:right] = inlay
    if style in ("rosette", "panel"):
        rosette(rng, box.face, at, size * box.scale, paints)
    if style == "logo":
        if rng.random() < 0.5:
            plate = rectangle(*-size / 2, *size / 2) if rng.random() < 0.6 else circle((0, 0), room * 0.9)
            fill(box.face, box.pixels(plate + centre), colour(rng))
        word = glyphs("".join(rng.choice(LETTERS, rng.integers(1, 10))), any_font(rng, wild))
        height = min(between(0.25, 0.9), 4.5 * word.shape[0] / word.shape[1]) * box.scale
        span = (height * word.shape[1] / word.shape[0], height)
        stamp(box.face, word, at, span, colour(rng), np.pi * rng.integers(2))
    if style == "filigree":
        _filigree(rng, box, at, size * box.scale * 2)
    if style == "painted_dice":
        for side in (-1, 1):
            _painted_die(rng, box, centre + (side * 0.9, rng.normal(0, 0.2)), between(0.55, 1))


def _filigree(rng: Generator, box: Box, at: np.ndarray, size: np.ndarray) -> None:
    """A symmetrical figure with holes in it: a stencil, a crest or a sticker."""
    falloff = np.hypot(*np.mgrid[-1:1:96j, -1:1:96j]) ** 3
    for _ in range(rng.integers(1, 4)):
        grain = rng.uniform(3, 22)
        relief = noise(rng, (96, 96), grain, grain)
        figure = (relief + relief[:, ::-1] + rng.uniform(0.3, 2.5) - 4 * falloff > 0).astype(np.uint8) * 255
        stamp(box.face, cv2.dilate(figure, None), at, size, colour(rng, black=1, brown=1))
        stamp(box.face, figure, at, size, colour(rng, white=2, cream=2, any=3))


def _painted_die(rng: Generator, box: Box, centre: np.ndarray, edge: float) -> None:
    """Three faces in outline, flat and larger than any real die."""
    spokes = circle((0, 0), edge, 3) @ turned(np.eye(2), rng.uniform(0, 7))
    paint, ink = colour(rng, white=3, cream=1, any=1), colour(rng, black=3, red=1)
    for sides in (spokes[[i, i - 1]] for i in range(3)):
        outline = box.pixels(centre + rectangle(0, 0, 1, 1) @ sides)
        fill(box.face, outline, paint)
        stroke(box.face, outline[[0, 1, 2, 3, 0]], ink, box.scale * 0.04)
        for pip in np.array(PIPS[rng.integers(1, 7)]) * 0.27 + 0.5:
            dot(box.face, box.pixels(centre + pip @ sides), edge * box.scale * 0.09, ink)

"""What is printed on dice and doubling cubes. The six faces look towards +x, -x, +y, -y, up and down."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.lettering import Font, any_font, glyphs, stamp
from tools.simulator.materials import LETTERS, colour, dot, hsv, lightness, pick, rosette
from vision.channels import CUBE_FACES

FACE = 64  # pixels across
MIDDLE = np.full(2, (FACE - 1) / 2)
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}
RED = np.array([35, 25, 170])


def ink_for(rng: Generator, ground: np.ndarray) -> np.ndarray:
    while True:
        ink = colour(rng, black=8, white=8, cream=1, tan=1, red=1.3, green=0.7, blue=0.8, brown=0.7)
        if abs(lightness(ink) - lightness(ground)) > 55:
            return ink


@dataclass(frozen=True)
class Pips:
    ink: np.ndarray
    radius: float  # in half edges
    spread: float
    ace: float  # how many times larger the one is
    red: tuple[int, ...]  # the faces with red pips, as on Asian dice
    hollow: float  # how plainly a drilled pip is shaded

    @classmethod
    def random(cls, rng: Generator, paint: np.ndarray, ball: float, flush: bool) -> "Pips":
        between = rng.uniform
        radius = between(0.13, 0.24)
        room = min((np.sqrt(ball**2 - 1) - radius * 0.8) / np.sqrt(2), 0.6)
        asian = not flush and lightness(paint) > 150 and rng.random() < 0.25
        return cls(
            ink=hsv(0.12, between(0, 0.15), between(0.8, 1)) if flush else ink_for(rng, paint),
            radius=radius,
            spread=between(*sorted((max(0.38, radius * 2.05), room))),
            ace=between(1.2, 2.4) if asian else between(1, 1.4) ** (rng.random() < 0.2),
            red=((1,), (1, 4))[rng.integers(2)] if asian else (),
            hollow=between(0, 0.6) * (not flush and rng.random() < 0.6),
        )

    def print(self, rng: Generator, faces: np.ndarray, top: int) -> None:
        first = rng.choice([n for n in PIPS if n not in (top, 7 - top)])
        second = rng.choice([n for n in PIPS if n not in (top, 7 - top, first, 7 - first)])
        aside = rng.normal(0, 0.3, 2)
        for face, value in zip(faces, [first, 7 - first, second, 7 - second, top, 7 - top], strict=True):
            ink, step = RED if value in self.red else self.ink, rng.choice([1, -1])
            radius = min(self.radius * (self.ace if value == 1 else 1), 0.48) * FACE / 2
            for centre in (np.array(PIPS[value]) * (step, 1))[:, ::step] * self.spread * FACE / 2 + MIDDLE:
                dot(face, centre, radius, ink)
                if self.hollow:
                    dot(face, centre + aside * radius, radius * 0.4, ink + (150 - ink) * self.hollow)


@dataclass(frozen=True)
class Numerals:
    ink: np.ndarray
    font: Font
    weight: int
    height: float  # as a share of the face
    width: float  # against the font's own
    room: float  # the share of the face that can be printed on
    panel: np.ndarray | None  # the colour of a disc or square behind the number
    round_panel: bool
    logo: bool  # in place of 64
    turn: float

    @classmethod
    def random(cls, rng: Generator, paint: np.ndarray, ball: float, wild: bool) -> "Numerals":
        between, panel = rng.uniform, None
        room = min(np.sqrt(ball**2 - 1), 1) * 0.92
        if rng.random() < 0.35:
            panel, room = ink_for(rng, paint), room * between(0.65, 1)
        return cls(
            ink=ink_for(rng, paint if panel is None else panel),
            font=any_font(rng, wild),
            weight=int(rng.choice([0, 0, 1, 2])),
            height=room * between(0.36 if wild else 0.42, 0.8),
            width=between(0.75, 1.15),
            room=room,
            panel=panel,
            round_panel=rng.random() < 0.55,
            logo=rng.random() < (0.55 if wild else 0.3),
            turn=np.pi / 4 * (rng.random() < 0.15),
        )

    def print(self, rng: Generator, faces: np.ndarray, top: int) -> None:
        others = rng.permutation([value for value in CUBE_FACES if value != top])
        reach = self.room * FACE / 2
        for face, value in zip(faces, [*others[:4], top], strict=False):
            if self.panel is not None and self.round_panel:
                dot(face, MIDDLE, reach, self.panel)
            elif self.panel is not None:
                face[(edge := int(FACE / 2 - reach)) : FACE - edge, edge : FACE - edge] = self.panel
            if value == 64 and self.logo:
                self._logo(rng, face)
                continue
            mask, height = glyphs(str(value), self.font, self.weight), self.height * FACE
            width = height * self.width * mask.shape[1] / mask.shape[0]
            size = np.array([width, height]) * min(1, (reach * 1.6 / width) ** 0.6)
            turn = self.turn + rng.integers(4) * np.pi / 2
            stamp(face, mask, MIDDLE, np.minimum(size, reach * 1.7), self.ink, turn)

    def _logo(self, rng: Generator, face: np.ndarray) -> None:
        reach, between = self.room * FACE / 2, rng.uniform
        letters = [letter for letter in LETTERS if letter.isalpha()]
        match pick(rng, monogram=2, star=1, picture=1):
            case "monogram":
                initials = glyphs("".join(rng.choice(letters, rng.choice([1, 1, 2, 3]))), self.font, 1)
                stamp(face, initials, MIDDLE - (0, reach * 0.25), reach * between(0.6, 1.1, 2), self.ink)
                name = glyphs("".join(rng.choice(letters, 5)), self.font)
                stamp(face, name, MIDDLE + (0, reach * 0.55), (reach * 1.4, reach * 0.3), self.ink)
            case "star":
                rosette(rng, face, MIDDLE, reach * between(0.6, 0.95, 2), [self.ink, self.ink, colour(rng)])
            case _:
                dot(face, MIDDLE, reach * between(0.5, 0.9), colour(rng))
                strokes = (MIDDLE + rng.normal(0, reach / 3, (rng.integers(5, 12), 2))).astype(np.int32)
                cv2.polylines(face, [strokes], False, self.ink.tolist(), int(rng.integers(1, 4)), cv2.LINE_AA)

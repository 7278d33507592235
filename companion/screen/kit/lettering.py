"""Text wrapped and shrunk to fit its box, in pixels."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from companion.presenter.shades import Colour

FONTS = Path(__file__).parent.with_name("fonts")
LEADING = 1.24
BETWEEN_STEPS = re.compile(
    r"(?<=[\d*)f]) (?=(\d+|bar)/)"
)  # the font's space is so thin that 6/1 5/1 runs together


class Typeset(NamedTuple):
    lines: tuple[str, ...]
    size: int
    cut: bool  # it did not fit, and ends in an ellipsis


@cache
def font(size: int, bold: bool) -> pygame.font.Font:
    # The font module is never shut down, as that would leave these dangling.
    pygame.font.init()
    return pygame.font.Font(str(FONTS / f"Manrope-{'ExtraBold' if bold else 'SemiBold'}.ttf"), size)


@lru_cache(192)
def line(text: str, size: int, bold: bool, colour: Colour) -> pygame.Surface:
    return font(size, bold).render(text or " ", True, colour)


@lru_cache(4096)
def width(text: str, size: int, bold: bool) -> int:
    return font(size, bold).size(text)[0]


@lru_cache(512)
def fit(text: str, w: int, h: int, largest: int, smallest: int, bold: bool) -> Typeset:
    # Names come from files, and SDL refuses control characters and anything past 16 bits.
    text = "".join(c if c == "\n" or (c.isprintable() and c <= "\uffff") else " " for c in text[:1000])
    text = BETWEEN_STEPS.sub("  ", text)
    for size in [*range(largest, smallest, -max(1, largest // 16)), smallest]:
        lines = _wrapped(text, w, size, bold)
        room = max(1, int(h / (size * LEADING) + 0.15))
        if len(lines) <= room and all(width(each, size, bold) <= w for each in lines):
            return Typeset(tuple(lines), size, cut=False)
    kept = [*lines[: room - 1], " ".join(lines[room - 1 :])] if len(lines) > room else lines
    return Typeset(tuple(_shortened(each, w, smallest, bold) for each in kept), smallest, cut=True)


def _wrapped(text: str, w: int, size: int, bold: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        current, *words = paragraph.split(" ")
        for word in words:
            if width(f"{current} {word}", size, bold) <= w:
                current = f"{current} {word}"
            else:
                lines.append(current.strip())
                current = word
        lines.append(current.strip())
    return lines


def _shortened(text: str, w: int, size: int, bold: bool) -> str:
    if width(text, size, bold) <= w:
        return text
    text = text[: 4 * w // size]
    while text and width(f"{text}…", size, bold) > w:
        text = text[:-1]
    return f"{text.rstrip()}…"

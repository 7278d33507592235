"""A set's own colours, kept legible."""

from dataclasses import dataclass

from companion.rules.player import Player
from companion.screen.kit.theme import Colour, brightness, darker, lighter, within
from vision.evidence import Palette


@dataclass(frozen=True)
class Colours:
    board: Colour
    light: Colour = (246, 241, 228)
    dark: Colour = (36, 38, 44)
    points: tuple[Colour, Colour] = ((176, 82, 62), (214, 190, 146))

    def of(self, player: Player) -> Colour:
        return self.light if player is Player.WHITE else self.dark


FELT = Colours(board=(42, 128, 96))
BAIZE = Colours(board=(58, 104, 92))


def legible(palette: Palette | None, default: Colours) -> Colours:
    """The camera's hues, with the board's brightness held well between the two sides' pieces."""
    if palette is None:
        return default
    board = _steady(palette.board, 0.36, 0.64)
    first, second = (_apart(_steady(point, 0.24, 0.74), board) for point in palette.points or default.points)
    return Colours(board, _steady(palette.light, 0.86, 1), _steady(palette.dark, 0.08, 0.22), (first, second))


def _steady(colour: Colour, least: float, most: float) -> Colour:
    """Rounded, so that the camera's noise seldom has the board painted afresh."""
    return within(tuple(int(channel) // 8 * 8 + 4 for channel in colour), least, most)


def _apart(point: Colour, board: Colour) -> Colour:
    if sum(abs(a - b) for a, b in zip(point, board, strict=True)) > 70:
        return point
    return lighter(point, 0.25) if brightness(point) > brightness(board) else darker(point, 0.25)

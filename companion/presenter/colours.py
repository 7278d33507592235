"""A set's own colours, kept legible."""

from dataclasses import dataclass

from companion.presenter.shades import Colour, brightness, darker, lighter, mix, within
from companion.rules.player import Player
from vision.evidence import Palette


@dataclass(frozen=True)
class Colours:
    board: Colour
    light: Colour = (246, 241, 228)
    dark: Colour = (36, 38, 44)
    points: tuple[Colour, Colour] = ((176, 82, 62), (214, 190, 146))

    def of(self, player: Player) -> Colour:
        return self.light if player is Player.WHITE else self.dark


MOST_CHROMA = 90  # a louder board would drown the marks on it
FELT = Colours(board=(42, 128, 96))
BAIZE = Colours(board=(58, 104, 92))
# For weak eyes: the board and both kinds of point keep a contrast of 3 to 1 with both black and white.
STARK = Colours((36, 96, 176), (255, 255, 255), (0, 0, 0), ((164, 138, 44), (140, 142, 148)))


def legible(palette: Palette | None, default: Colours) -> Colours:
    """The camera's hues, calmed, with the board's brightness held well between the two sides' pieces."""
    if palette is None:
        return default
    board = _steady(palette.board, 0.36, 0.64)
    first, second = (_apart(_steady(point, 0.4, 0.72), board) for point in palette.points or default.points)
    light, dark = _steady(palette.light, 0.86, 1), _steady(palette.dark, 0.08, 0.22)
    # A faint tint on a piece is the lamp's, not the set's.
    light, dark = (
        (default.light if _chroma(light) < 45 else light),
        (default.dark if _chroma(dark) < 25 else dark),
    )
    return Colours(board, light, dark, (first, second))


def _chroma(colour: Colour) -> int:
    return max(colour) - min(colour)


def _steady(colour: Colour, least: float, most: float) -> Colour:
    """Rounded, so that the camera's noise seldom has the board painted afresh."""
    shade = within(tuple(int(channel) // 8 * 8 + 4 for channel in colour), least, most)
    grey = (round(255 * brightness(shade)),) * 3
    return mix(grey, shade, min(1, MOST_CHROMA / max(_chroma(shade), 1)))


def _apart(point: Colour, board: Colour) -> Colour:
    if sum(abs(a - b) for a, b in zip(point, board, strict=True)) > 70:
        return point
    return lighter(point, 0.25) if brightness(point) > brightness(board) else darker(point, 0.25)

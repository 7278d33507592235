"""The screen's own colours, and arithmetic to keep a set's colours legible."""

Colour = tuple[int, ...]  # red, green, blue, and perhaps opacity

NIGHT = (22, 30, 38)
SHELF = (15, 21, 27)
CARD = (38, 50, 62)
EDGE = (70, 87, 103)
TEXT = (243, 240, 232)
QUIET = (163, 177, 189)
FAINT = (96, 112, 126)
INK = (24, 30, 36)
PAPER = (250, 245, 233)
GOLD = (255, 205, 98)
SKY = (126, 205, 245)
MINT = (132, 220, 170)
CORAL = (255, 122, 102)
BRICK = (158, 44, 38)
SHADOW = (0, 0, 0, 70)

GAP = 10
ROUND = 14


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(colour[:3], other[:3], strict=True))


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 255, 255), share)


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, (0, 0, 0), share)


def brightness(colour: Colour) -> float:
    return (0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]) / 255


def within(colour: Colour, least: float, most: float) -> Colour:
    """The nearest shade of the colour whose brightness lies in the range."""
    now = brightness(colour)
    if now > most:
        return darker(colour, 1 - most / now)
    if now < least:
        # Turning the lamp up keeps the hue; white makes up what that cannot.
        gain = min(least / max(now, 0.01), 255 / max(*colour[:3], 1), 2)
        lit = tuple(round(channel * gain) for channel in colour[:3])
        return lighter(lit, max(0, (least - brightness(lit)) / (1 - brightness(lit))))
    return colour


def ink_on(colour: Colour) -> Colour:
    return INK if brightness(colour) > 0.5 else TEXT

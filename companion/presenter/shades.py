"""Arithmetic on colours."""

Colour = tuple[int, ...]  # red, green, blue, and perhaps opacity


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

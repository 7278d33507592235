"""An empty backgammon board: felt, leather or inlaid wood, with trays, hinges and logos."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import circle, rectangle
from tools.simulator.materials import blend, colour, dot, fill, mosaic, pick, printed, stroke, texture
from tools.simulator.ornament import decorate
from tools.simulator.stage import Box


@dataclass(frozen=True)
class Layout:
    """A board's measurements, in point widths."""

    bar: float  # from the last point of one half to the first of the other
    height: float
    point: float
    radius: float  # of a checker
    margin: float  # of bare field round the points

    @classmethod
    def random(cls, rng: Generator, wild: bool) -> "Layout":
        radius = rng.uniform(0.45, 0.495) if rng.random() < 0.7 else rng.uniform(0.34 if wild else 0.4, 0.46)
        height = radius * 2 * rng.uniform(10.8, 14.5) if rng.random() < 0.85 else rng.uniform(11.5, 15.5)
        margin = rng.uniform(0.05, 0.4) * (rng.random() < 0.3)
        bar = rng.uniform(0.35, 1.7) * (not wild or rng.random() > 0.04)
        return cls(bar + 2 * margin * bool(bar), height, height * rng.uniform(0.33, 0.46), radius, margin)

    @property
    def width(self) -> float:
        return 12 + self.bar

    def along(self, place: int, reach: float) -> np.ndarray:
        """The spot on a point's centre line at this distance from its base."""
        column = place % 12
        return np.array(
            [column + 0.5 + self.bar * (column >= 6), reach if place < 12 else self.height - reach]
        )


def build(
    rng: Generator, layout: Layout, scale: float, checkers: list[np.ndarray], rim: float, wild: bool
) -> Box:
    """The wells are the two halves, then any trays."""
    between, width, height, margin = rng.uniform, layout.width, layout.height, layout.margin
    edge, tray = margin + between(0.25, 0.9), between(1.25, 1.7)
    left, right = [(0, 0), (tray, tray), (0, tray), (tray, 0)][rng.choice(4, p=[0.35, 0.45, 0.1, 0.1])]
    bounds = (-edge - left, -edge, width + edge + right, height + edge)
    shape = (round((height + 2 * edge) * scale), round((bounds[2] - bounds[0]) * scale))
    kind = pick(rng, felt=3, plain=3, wood=4 if wild else 2, marble=0.2)
    field, paints = _colours(rng, kind, checkers, wild)
    frame = colour(rng, brown=3, tan=2 if kind == "wood" else 0.7, black=2.5, cream=0.5, red=0.5, any=0.7)
    if wild and kind == "wood" and rng.random() < 0.4:  # all of one wood
        frame = np.minimum(field * between(0.6, 1.15), 255)
    face = texture(rng, shape, frame, scale, "wood" if kind == "wood" else pick(rng, wood=1, felt=1, plain=1))
    inner = margin * bool(layout.bar)
    wells = [
        rectangle(-margin, -margin, 6 + inner, height + margin),
        rectangle(6 + layout.bar - inner, -margin, width + margin, height + margin),
    ]
    trays = [
        rectangle(x, 0, x + 1.1, height)
        for x, has in ((-margin - tray, left), (width + margin + tray - 1.1, right))
        if has
    ]
    box = Box(bounds, scale, face, wells + trays, rim, frame)
    if wild:
        box.lacquer = between(0.08, 0.4) * (rng.random() < (0.5 if kind == "wood" else 0.1))
    mask = np.zeros(shape, np.uint8)
    for well in box.wells:
        fill(mask, box.pixels(well), 255)
    blend(face, texture(rng, shape, field, scale, kind, between(0.6, 2 if wild else 1.5)), mask)
    if kind == "wood" and wild and rng.random() < 0.4:
        _veneer(rng, box, layout, field)
    _points(rng, box, layout, kind, paints, wild)
    seed, inlay = rng.integers(2**31), [field, *paints, frame, colour(rng)]
    for x in (3, 9 + layout.bar):  # the two halves alike
        centre = np.array([x, height / 2])
        decorate(np.random.default_rng(seed), box, centre, height / 2 - layout.point, inlay, wild)
    lining = colour(rng, black=2, green=1, brown=1) if rng.random() < 0.5 else None
    for well in trays:
        if lining is not None:
            fill(face, box.pixels(well), lining)
        for y in (0.38, 0.58) if rng.random() < 0.5 else ():
            fill(face, box.pixels(rectangle(well[0, 0], y * height, well[1, 0], (y + 0.03) * height)), frame)
        if wild and rng.random() < 0.3:  # a maker's plate
            y = between(0, height - 2)
            (x0, y0), (x1, y1) = box.pixels([(well[0, 0], y), (well[1, 0], y + between(0.7, 2))]).astype(int)
            face[y0:y1, x0:x1] = printed(rng, (y1 - y0, x1 - x0))
    _bar(rng, box, layout, wild)
    return box


def _colours(
    rng: Generator, kind: str, checkers: list[np.ndarray], wild: bool
) -> tuple[np.ndarray, list[np.ndarray]]:
    while True:
        if kind == "wood":
            field = colour(rng, tan=3, brown=3, cream=1.5, black=0.4)
            paints = [
                colour(rng, cream=3, tan=1.5, white=0.7),
                colour(rng, brown=3, black=1.5, red=0.7, tan=0.4),
            ]
        else:
            field = colour(
                rng, green=2, cream=2, white=2, tan=1.3, grey=1.3, brown=1, black=1, blue=1, any=0.7, red=0.3
            )
            paints = [
                colour(rng, white=2, cream=2, red=2, tan=1, any=2, grey=0.5),
                colour(rng, black=3, red=2, brown=2, green=1, any=2),
            ]
        if wild and rng.random() < 0.15:  # checkers of the board's own wood or leather
            field = np.minimum(
                checkers[int(rng.random() < 0.75)] * rng.uniform(0.7, 1.5) + rng.uniform(0, 20, 3), 255
            )
        elif rng.random() < 0.35:  # sets are often made with checkers to match the points
            paints = [np.minimum(paint * rng.uniform(0.85, 1.1), 255) for paint in checkers]
        contrasts = sorted(np.abs(field - paint).max() for paint in paints)
        if contrasts[1] > 40 and contrasts[0] > (0 if wild and rng.random() < 0.4 else 22):
            return field, paints[:: rng.choice([1, -1])]


def _veneer(rng: Generator, box: Box, layout: Layout, field: np.ndarray) -> None:
    """A field pieced together from wedges of wood, each with a tone of its own."""
    for place in range(24):
        if place % 6:
            wedge = [
                layout.along(place, reach) - (x, 0)
                for x, reach in ((0.5, 0), (1, layout.point), (0, layout.point))
            ]
            mask = np.zeros(box.face.shape[:2], np.uint8)
            fill(mask, box.pixels(wedge), 255)
            toned = cv2.convertScaleAbs(box.face, alpha=rng.uniform(0.65, 1.3))
            cv2.copyTo(toned, mask // 128, box.face)


def _points(
    rng: Generator, box: Box, layout: Layout, kind: str, paints: list[np.ndarray], wild: bool
) -> None:
    between, shape = rng.uniform, box.face.shape[:2]
    half = 0.5 if rng.random() < 0.6 else between(0.38, 0.5)
    fancy = 1.2 if wild else 0.4
    style = pick(
        rng, sharp=7, rounded=2, outlined=1.2, split=0.5, inlaid=fancy, busy=fancy, nested=fancy, beaded=fancy
    )
    tip, trim, line = (
        between(0, 0.035),
        colour(rng, black=1, cream=1, white=0.5, tan=0.5),
        between(0.02, 0.09),
    )
    if style == "rounded":
        outline = np.vstack(
            [circle((0, half), half, 16)[8:], [(half, half), (tip, layout.point), (-tip, layout.point)]]
        )
    else:
        outline = np.array([(-half, 0), (half, 0), (tip, layout.point), (-tip, layout.point)])
    outlines = [
        box.pixels(layout.along(place, 0) + outline * (1, 1 if place < 12 else -1)) for place in range(24)
    ]
    twin = rng.random() < 0.1  # opposite points usually differ in colour
    for parity, paint in enumerate(paints):
        mask = np.zeros(shape, np.uint8)
        for place, corners in enumerate(outlines):
            if (place + (place >= 12 and not twin)) % 2 == parity:
                fill(mask, corners, 255)
        if style == "inlaid":
            layer = mosaic(
                rng, shape, box.scale * between(0.06, 0.2), [paint, paint, trim, paints[1 - parity]]
            )
        elif style == "busy":  # printed or carved all over
            grain = box.scale * between(0.04, 0.16)
            layer = texture(rng, shape, paint, grain, "marble", between(2, 6))
        else:
            layer = texture(rng, shape, paint, box.scale, kind if kind == "wood" else "plain")
        blend(box.face, layer, mask)
    bead = between(0.07, 0.16) * (rng.random() < 0.12)  # a dot beyond each tip
    beads = int(rng.integers(12, 30))
    for place, corners in enumerate(outlines):
        if bead:
            dot(box.face, box.pixels(layout.along(place, layout.point + bead)), bead * box.scale, trim)
        base, core = box.pixels(layout.along(place, 0)), paints[(place + place // 12) % 2]
        if style in ("outlined", "busy"):
            stroke(box.face, np.vstack([corners, corners[:1]]), trim, line * box.scale)
        elif style == "inlaid":
            fill(box.face, base + (corners - base) * (0.5, 0.6), core)
        elif style == "nested":
            fill(box.face, base + (corners - base) * 0.75, trim)
            fill(box.face, base + (corners - base) * (0.55, 0.6), core)
        elif style == "beaded":
            for i, share in enumerate(np.linspace(0.02, 0.95, beads)):
                for foot, end in corners[[[0, 3], [1, 2]]]:
                    at = foot + (end - foot) * share
                    dot(
                        box.face,
                        at,
                        (0.03 + line / 2) * box.scale,
                        (trim, 255 - trim, core)[i % (2 + beads % 2)],
                    )
        elif style == "split":
            fill(box.face, np.array([base, *corners[1:3]]), core * 0.6 + trim * 0.3)


def _bar(rng: Generator, box: Box, layout: Layout, wild: bool) -> None:
    half, x, between = layout.bar / 2 - layout.margin, layout.width / 2, rng.uniform
    if half <= 0:
        return
    if rng.random() < 0.7:
        gap = between(0.01, 0.07)
        fill(
            box.face,
            box.pixels(rectangle(x - gap, -2, x + gap, layout.height + 2)),
            box.paint * between(0.1, 0.6),
        )
    if rng.random() < 0.65:
        metal = colour(rng, grey=2, cream=2, tan=2, white=1, green=0.4, black=0.5)
        wide, long, along = min(half, between(0.15, 0.55)), between(0.3, 1), between(0.1, 0.3)
        for y in (along * layout.height, (1 - along) * layout.height):
            fill(box.face, box.pixels(rectangle(x - wide, y - long, x + wide, y + long)), metal)
            if wild and rng.random() < 0.5:  # polished, so that it mirrors the room in streaks
                (x0, y0), (x1, y1) = box.pixels([(x - wide, y - long), (x + wide, y + long)]).astype(int)
                plate = box.face[y0 : y1 + 1, x0 : x1 + 1]
                plate[:] = texture(rng, plate.shape[:2], metal, box.scale * 0.5, "marble", between(1, 4))
            fill(box.face, box.pixels(rectangle(x - 0.03, y - long, x + 0.03, y + long)), metal * 0.6)
            for screw in rectangle(-wide, -long, wide, long) * 0.62:
                fill(box.face, box.pixels(circle(screw + (x, y), 0.05, 8)), metal * 0.45)
            for _ in range(rng.integers(4) if wild else 0):  # knuckles, catches and engraving
                half_size = between(0.2, 1, 2) * (wide, long)
                line = rectangle(*-half_size, *half_size)[[0, 1, 2, 3, 0]] + (x, y)
                stroke(box.face, box.pixels(line), metal * between(0.3, 1.4), box.scale * between(0.02, 0.06))

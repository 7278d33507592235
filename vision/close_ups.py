"""Looks closely, at the camera's full resolution, at the spots that a scan marks as dice or as the cube."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.channels import AIM_STEP, Backgammon, CloseUp
from vision.evidence import Floats
from vision.geometry import CLOSE_UP_SIZE, CUBE_SPAN, DIE_SPAN, Image, close_up, mapped, warped
from vision.network import STRIDE, Network, peaks, sampled, sigmoid, softmax
from vision.scan import RING, Scan

FAINTEST = 0.05  # mark that is worth a look
PLAIN = 0.3  # mark. Stronger ones count no more, since real things are marked more faintly than rendered ones
BESIDE, SHOULDER = 8.5, 0.35  # so many view pixels from its middle, a lone blob is below this share of itself
AIMS, AIMED = 3, 1.8  # tries to centre a close-up on a top face, to within so many of its pixels
SETTLED, HOPELESS = 0.995, 0.98  # so certain of a face, or that nothing is there, no more glances are needed
# The zoom, turn and mirroring of further glances.
GLANCES = ((0.87, 0.2, True), (1.13, -0.2, False), (1.06, 0.1, True), (0.93, -0.1, False))


class Lean:
    """How upright things lean in a view: the step from a checker's top face to its foot, at any place."""

    def __init__(self, scan: Scan) -> None:
        tops = peaks(scan.maps[Backgammon.CHECKER], 0.5)[0]
        facts = sampled(scan.maps, tops)
        on_field = facts[:, Backgammon.ON_BAR] < 0
        tops, steps = tops[on_field], facts[on_field, Backgammon.FOOT_X :] * STRIDE
        self._middle, self._step, self._growth = np.zeros(2), np.zeros(2), 0.0
        if len(tops):
            # Feet lie towards the spot beneath the camera, and further the further off that is.
            self._middle, self._step = tops.mean(axis=0), steps.mean(axis=0)
            apart = tops - self._middle
            self._growth = float((apart * steps).sum() / ((apart**2).sum() + 100**2))

    def at(self, place: Floats) -> Floats:
        return np.asarray(self._step + self._growth * (place - self._middle))


class Mark(NamedTuple):
    place: Floats  # in the view
    strength: float


@dataclass(frozen=True)
class Sighting:
    top: Floats  # in the view
    mark: Mark
    logits: Floats  # of the close-ups
    picture: Image

    @property
    def clues(self) -> tuple[float, float]:
        """To whether the thing is there: the log odds by the close-ups, and the faintness of its mark."""
        close = np.logaddexp.reduce(self.faces) - self.logits[CloseUp.NOTHING]
        return float(close), float(np.log(min(self.mark.strength / PLAIN, 1)))

    @property
    def classes(self) -> Floats:
        return softmax(self.logits[: CloseUp.COCKED])

    @property
    def faces(self) -> Floats:
        return self.logits[CloseUp.FACES : CloseUp.COCKED]


@dataclass(frozen=True)
class Magnifier:
    network: Network
    channel: Backgammon
    span: float
    height: float  # the thing's usual height, in checkers
    most: int  # spots examined
    mirrors: bool  # pips may be mirrored, but digits not

    def marks(self, scan: Scan) -> list[Mark]:
        """The strongest ones."""
        tops, strength = peaks(scan.maps[self.channel], FAINTEST)
        fresh = scan.is_fresh(tops)
        return [Mark(tops[i], float(strength[i])) for i in np.argsort(-strength)[: self.most] if fresh[i]]

    def shoulder(self, scan: Scan, seen: Sighting) -> Mark | None:
        """Two things that touch make one blob, which then runs on beside the one that was seen."""
        places = seen.top + BESIDE * RING
        heat = sigmoid(sampled(scan.maps[self.channel][None], places)[:, 0])
        runs_on = heat.max() > SHOULDER * seen.mark.strength
        return Mark(places[heat.argmax()], seen.mark.strength) if runs_on else None

    def examine(self, scan: Scan, mark: Mark, lean: Floats, thorough: bool) -> Sighting:
        angle = float(np.arctan2(lean[1], lean[0]))
        seen = self._aimed(scan, mark, mark.place, angle)
        if thorough and mark.strength > PLAIN and seen.classes[CloseUp.FACES :].max() < SETTLED:
            higher = self._aimed(scan, mark, mark.place - lean * self.height / 2, angle)
            seen = max(seen, higher, key=lambda each: each.classes[CloseUp.FACES :].max())
        logits = [seen.logits]
        for zoom, turn, mirrored in GLANCES:
            if seen.classes[CloseUp.NOTHING] > HOPELESS or (seen.classes.max() > SETTLED and not thorough):
                break
            picture = self._picture(scan, seen.top, zoom, angle + turn)
            logits.append(self.network(picture[:, :: -1 if mirrored and self.mirrors else 1])[0])
            seen = replace(seen, logits=np.mean(logits, axis=0))
        return seen

    def _aimed(self, scan: Scan, mark: Mark, top: Floats, angle: float) -> Sighting:
        """From the side, a scan marks a thing's body as often as its top, so the network takes aim first."""
        for _ in range(AIMS):
            picture = self._picture(scan, top, 1, angle)
            seen = Sighting(top, mark, self.network(picture)[0], picture)
            aim = AIM_STEP * seen.logits[CloseUp.AIM_X :]
            if np.hypot(*aim) < AIMED or (mark.strength < PLAIN and seen.classes.argmax() == CloseUp.NOTHING):
                break
            top = mapped(close_up(top, self.span, angle), aim + (CLOSE_UP_SIZE - 1) / 2)
        return seen

    def _picture(self, scan: Scan, top: Floats, zoom: float, angle: float) -> Image:
        to_image = scan.to_image @ close_up(top, self.span * zoom, angle)
        return warped(scan.image, to_image, (CLOSE_UP_SIZE, CLOSE_UP_SIZE))


DICE = Magnifier(Network("dice"), Backgammon.DIE, DIE_SPAN, height=2, most=8, mirrors=True)
CUBE = Magnifier(Network("cube"), Backgammon.CUBE, CUBE_SPAN, height=3.5, most=4, mirrors=False)

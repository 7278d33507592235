"""Looks closely, at the camera's full resolution, at the spots that a scan marks as dice or as the cube."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.channels import AIM_STEP, Backgammon, CloseUp
from vision.evidence import Floats
from vision.geometry import CLOSE_UP_SIZE, CUBE_SPAN, DIE_SPAN, Image, close_up, mapped, warped
from vision.network import STRIDE, Network, peaks, sampled, sigmoid, softmax
from vision.scan import RING, Scan

FAINTEST = 0.05  # mark that is worth a look
PLAIN = 0.25  # mark that is worth a second, though the first shows nothing
BESIDE, SHOULDER = 8.5, 0.3  # so many view pixels from a lone thing's middle, its blob is fainter than this
AIMS, AIMED = 2, 0.05  # tries to centre a close-up on a top face, to within this share of its span
SETTLED, HOPELESS = 0.995, 0.98  # so certain of a face, or that nothing is there, no more glances are needed
# The zoom, turn and mirroring of further glances.
GLANCES = ((0.87, 0.2, True), (1.13, -0.2, False), (1.06, 0.1, True), (0.93, -0.1, False))
TURN = np.pi / 8  # leans are rounded to this, so that a thing that lies still gives the same close-up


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
        """To whether the thing is there: the log odds by the close-ups and by the scan."""
        close = np.logaddexp.reduce(self.faces) - self.logits[CloseUp.NOTHING]
        return float(close), float(np.log(self.mark.strength / (1.05 - self.mark.strength)))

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

    def shoulder(self, scan: Scan, top: Floats) -> Mark | None:
        """Two things that touch make one blob: what is left of it once the thing at `top` is taken out."""
        places = top + BESIDE * RING
        heat = sigmoid(sampled(scan.maps[self.channel][None], places)[:, 0])
        return Mark(places[heat.argmax()], float(heat.max())) if heat.max() > SHOULDER else None

    def examine(self, scan: Scan, mark: Mark, lean: Floats, thorough: bool) -> Sighting:
        top, angle = mark.place, np.round(np.arctan2(lean[1], lean[0]) / TURN) * TURN

        def glance(zoom: float, turn: float, mirrored: bool) -> tuple[Image, Floats]:
            to_image = scan.to_image @ close_up(top, self.span * zoom, angle + turn)
            picture = warped(scan.image, to_image, (CLOSE_UP_SIZE, CLOSE_UP_SIZE))
            return picture, self.network(picture[:, :: -1 if mirrored and self.mirrors else 1])[0]

        # From the side, a scan marks the thing's body as often as its top, so the network takes aim first.
        picture, first = glance(1, 0, False)
        for _ in range(
            AIMS if mark.strength > PLAIN or first[: CloseUp.COCKED].argmax() != CloseUp.NOTHING else 0
        ):
            aim = (CLOSE_UP_SIZE - 1) / 2 + AIM_STEP * first[CloseUp.AIM_X :]
            aimed = mapped(close_up(top, self.span, angle), aim)
            if np.linalg.norm(aimed - top) < AIMED * self.span:
                break
            top = aimed
            picture, first = glance(1, 0, False)
        logits = [first]
        for other in GLANCES:
            classes = softmax(np.mean(logits, axis=0)[: CloseUp.COCKED])
            if classes[CloseUp.NOTHING] > HOPELESS or (classes.max() > SETTLED and not thorough):
                break
            logits.append(glance(*other)[1])
        return Sighting(top, mark, np.mean(logits, axis=0), picture)


DICE = Magnifier(Network("dice"), Backgammon.DIE, DIE_SPAN, height=2, most=8, mirrors=True)
CUBE = Magnifier(Network("cube"), Backgammon.CUBE, CUBE_SPAN, height=3.5, most=4, mirrors=False)

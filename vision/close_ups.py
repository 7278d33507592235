"""Looks closely, at the camera's full resolution, at the spots that a scan marks as dice or as the cube."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vision.channels import AIM_STEP, BackgammonMap, CloseUpOutput
from vision.evidence import CLEAR, Floats
from vision.geometry import BACKGAMMON_VIEW, CLOSE_UP_SIZE, Image, close_up, mapped, warped
from vision.network import Network, peaks, sampled, sigmoid, softmax
from vision.scan import RING, Scan

FAINTEST, MOST = 0.15, 12  # the marks that are worth a look
STRONG = 0.5  # a mark that is worth several looks
FLOOR = 0.03, 0.5  # of the field's width, either way from the middle of the bar
# The odds of each face for a cube in the open, against a 2. A big red 1 looks much like a cube's logo.
OFFERED = (1, 0.6, 0.3, 0.1, 0.03, 0.03)
SECOND_CUBE = 0.1  # and of a cube there, if one is in plain sight elsewhere
BESIDE, SHOULDER = 8.5, 0.35  # so many view pixels from its middle, a lone blob is below this share of itself
AIMS, AIMED = 3, 2.0  # tries to centre a close-up on a top face, to within so many of its pixels
ASIDE = 4.0  # view pixels from an unclear mark, at which aim is taken afresh
SETTLED, HOPELESS = 0.995, 0.98  # so certain of a face, or that nothing is there, no more glances are needed
TALL = 1.15  # the view is so much taller than a usual board, and a die is read better in its own shape
# The zoom and turn of further glances. What is unclear is often small, or leans otherwise than was thought.
GLANCES = ((0.87, 0.4), (0.87, -0.4), (0.7, 0.0), (0.87, 0.8), (0.87, -0.8))

_network = Network("close_up")


class ScanMark(NamedTuple):
    place: Floats  # in the view
    strength: float


@dataclass(frozen=True)
class CloseUp:
    top: Floats  # in the view
    mark: ScanMark
    logits: Floats  # of the close-ups
    picture: Image
    in_the_open: bool  # on the board's floor or out on the table, where dice are thrown

    def clues(self, kind: CloseUpOutput, cube_elsewhere: bool = False) -> tuple[float, float, bool]:
        """To whether it is a die, or the cube: the log odds by the close-ups, how faint its mark is, and
        whether it lies where dice do."""
        rivals = self.logits[: CloseUpOutput.COCKED].copy()
        rivals[CloseUpOutput.CUBE :] += self.in_the_open * np.log(
            np.multiply(OFFERED, SECOND_CUBE**cube_elsewhere)
        )
        others = np.delete(rivals, np.s_[kind : kind + 6])
        odds = np.logaddexp.reduce(self.faces(kind)) - np.logaddexp.reduce(others)
        return float(odds), float(np.log(self.mark.strength)), self.in_the_open

    def faces(self, kind: CloseUpOutput) -> Floats:
        return self.logits[kind : kind + 6]

    @property
    def classes(self) -> Floats:
        return softmax(self.logits[: CloseUpOutput.COCKED])

    @property
    def clarity(self) -> float:
        """The chance of its likeliest face."""
        return float(self.classes[CloseUpOutput.DIE :].max())

    @property
    def promising(self) -> bool:
        """Whether the scan or the close-up gives cause to take better aim."""
        return self.mark.strength > STRONG or bool(self.classes[CloseUpOutput.NOTHING] < HOPELESS)


def marks(scan: Scan) -> list[ScanMark]:
    """The strongest ones."""
    tops, strength = peaks(scan.maps[BackgammonMap.BLOCK], FAINTEST)
    fresh = scan.is_fresh(tops)
    return [ScanMark(tops[i], float(strength[i])) for i in np.argsort(-strength)[:MOST] if fresh[i]]


def shoulder(scan: Scan, seen: CloseUp) -> ScanMark | None:
    """Two things that touch make one blob, which then runs on beside the one that was seen."""
    places = seen.top + BESIDE * RING
    heat = sigmoid(sampled(scan.maps[BackgammonMap.BLOCK][None], places)[:, 0])
    runs_on = heat.max() > SHOULDER * seen.mark.strength
    return ScanMark(places[heat.argmax()], seen.mark.strength) if runs_on else None


def examine(scan: Scan, mark: ScanMark, lean: Floats, thorough: bool) -> CloseUp:
    angle = float(np.arctan2(lean[1], lean[0]))
    seen = _aimed(scan, mark, mark.place, angle)
    # The mark may be on a die's front, which is taller from lower down, or between two that touch.
    along, across = ASIDE * np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    for step in (-along - lean, across, -across) if seen.promising else ():
        if seen.clarity < (SETTLED if thorough else CLEAR):
            seen = max(seen, _aimed(scan, mark, mark.place + step, angle), key=lambda each: each.clarity)
    logits = [seen.logits]
    for zoom, turn in GLANCES:
        if seen.classes[CloseUpOutput.NOTHING] > HOPELESS or (seen.clarity > SETTLED and not thorough):
            break
        logits.append(_network(_picture(scan, seen.top, zoom, angle + turn))[0])
        seen = replace(seen, logits=np.mean(logits, axis=0))
    return seen


def _aimed(scan: Scan, mark: ScanMark, top: Floats, angle: float) -> CloseUp:
    """From the side, a scan marks a thing's body as often as its top, so the network takes aim first."""
    for _ in range(AIMS):
        picture = _picture(scan, top, 1, angle)
        seen = CloseUp(top, mark, _network(picture)[0], picture, _in_the_open(scan, top))
        aim = AIM_STEP * seen.logits[CloseUpOutput.AIM_X :]
        if np.hypot(*aim) < AIMED or not seen.promising:
            break
        top = mapped(close_up(top, 1, angle, TALL), aim + (CLOSE_UP_SIZE - 1) / 2)
    return seen


def _in_the_open(scan: Scan, place: Floats) -> bool:
    """The bar and the frame have hinges and clocks. Any other view than the board's is of the table."""
    out = abs(place[0] - BACKGAMMON_VIEW.size[0] / 2) / BACKGAMMON_VIEW.field[0]
    return bool(scan.view is not BACKGAMMON_VIEW or FLOOR[0] < out < FLOOR[1])


def _picture(scan: Scan, top: Floats, zoom: float, angle: float) -> Image:
    to_image = scan.to_image @ close_up(top, zoom, angle, TALL)
    return warped(scan.image, to_image, (CLOSE_UP_SIZE, CLOSE_UP_SIZE))

"""Cuts close-ups of dice, of cubes and of what might pass for them out of scenes."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import turned
from tools.training.real_dice import laid_on, real_dice
from tools.training.samples import Sample, decoded, degraded
from tools.training.scenes import Scene
from vision.channels import AIM_STEP, CUBE_FACES, DIE_FACES, CloseUpOutput
from vision.geometry import BACKGAMMON_VIEW, CLOSE_UP_SIZE, close_up, inside, mapped, warped
from vision.network import levelled, softmax

Judge = Callable[[np.ndarray], np.ndarray]  # the logits of the network in training, for a batch
POINT = 24  # pixels of the view
ON_TOP = 0.6  # of a die's size: a close-up that is centred further from its top face shows nothing
DECOYS = 4  # kept for a scene
CROWDED = 12  # dice and cubes


def close_ups(rng: Generator, scene: Scene, judge: Judge) -> Iterator[Sample]:
    table = _Table(rng, scene)
    yield from table.dice_and_cubes()
    yield from table.real_dice(rng.poisson(2 + 0.3 * len(table.tops)))
    # Most marks in real pictures are false, and what fools the network changes as it learns.
    if len(table.tops) < CROWDED and ("decoys" not in scene or rng.random() < 0.35):
        # Small arrays kept between PyTorch's large ones would fragment the heap by gigabytes.
        scene["decoys"] = table.decoys(judge).tolist()
    for spots, mean in ((scene.get("decoys", []), DECOYS), (table.checkers, 0.6), (table.anywhere(3), 1)):
        for at in rng.permutation(spots)[: rng.poisson(mean)]:
            if table.is_clear(at):
                yield table.sample(at + rng.normal(0, 0.7, 2), CloseUpOutput.NOTHING)


class _Table:
    """A scene, with places in the pixels of the backgammon view."""

    def __init__(self, rng: Generator, scene: Scene) -> None:
        self.rng, self.scene, self.picture = rng, scene, decoded(scene["picture"])
        self.to_image = BACKGAMMON_VIEW.to_image(scene["corners"])
        to_view, field = np.linalg.inv(self.to_image), BACKGAMMON_VIEW.field
        self.eye, self.height = scene["eye"][:2] * field + BACKGAMMON_VIEW.margin, scene["eye"][2] * field[0]
        self.blocks = np.vstack([scene["dice"], scene["cubes"]])
        self.tops, self.sizes = mapped(to_view, self.blocks[:, :2]), self.blocks[:, 2] * POINT
        self.checkers = mapped(to_view, scene["checkers"][:, :2])

    def dice_and_cubes(self) -> Iterator[Sample]:
        rng, cover = self.rng, decoded(self.scene["cover"], cv2.IMREAD_GRAYSCALE)
        for number, (top, size, block) in enumerate(zip(self.tops, self.sizes, self.blocks, strict=True)):
            x, y, _, face, tilted, lifted, in_sight = block
            if not (in_sight and inside(self.picture, block[:2])) or cover[int(y / 4), int(x / 4)]:
                continue
            is_die = number < len(self.scene["dice"])
            kind, faces = (CloseUpOutput.DIE, DIE_FACES) if is_die else (CloseUpOutput.CUBE, CUBE_FACES)
            classes = kind + (np.arange(6) if tilted else faces.index(face))
            # Cubes are fewer and harder to learn, and a one is the face that most things can pass for.
            for _ in range(1 if is_die and face != 1 else 2):
                at = top + rng.normal(0, 0.3 + 0.06 * size, 2)
                yield self.sample(at, classes, tilted or lifted, np.clip(size / 10, 0.8, 1.6))
            yield from self._near_misses(top, size)

    def _near_misses(self, top: np.ndarray, size: float) -> Iterator[Sample]:
        """A scan may mark the side of a die, the more so the lower the camera, or the gap between two."""
        rng, lean = self.rng, self._lean(top)
        slope = np.hypot(*lean)
        if rng.random() < min(0.45 * slope, 0.65):
            side = top + size / 2 * (lean + turned(lean / slope, rng.uniform(-1, 1))) + rng.normal(0, 0.7, 2)
            if self.is_clear(side):
                yield self.sample(side, CloseUpOutput.NOTHING, aim_at=top)
        if rng.random() < 0.1:
            off = top + rng.normal(0, 0.35 * size, 2)
            yield self.sample(
                off, CloseUpOutput.NOTHING if self.is_clear(off) else np.arange(CloseUpOutput.COCKED)
            )

    def real_dice(self, count: int) -> Iterator[Sample]:
        rng, dice = self.rng, real_dice("train")
        for at in self.anywhere(count):
            while not (die := dice[rng.integers(len(dice))]).legible:
                pass
            picture = laid_on(rng, die, self._picture(self._warp(at)), rng.uniform(18, 42))
            right = np.arange(CloseUpOutput.COCKED) == CloseUpOutput.DIE + DIE_FACES.index(die.face)
            # Their labels don't say where the top face is, so they teach no aim.
            yield degraded(rng, picture), right, np.float32(0), np.full(2, np.nan, "f")

    def decoys(self, judge: Judge) -> np.ndarray:
        """The spots that the network most takes for a die or the cube, of some that are small and sharp."""
        size, flags = np.floor_divide(BACKGAMMON_VIEW.size, 2), cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        green = cv2.extractChannel(self.picture, 1)
        view = cv2.warpPerspective(green, self.to_image @ np.diag([2, 2, 1]), size, flags=flags)
        sharp = cv2.goodFeaturesToTrack(view, 70, 0.01, 6, blockSize=5)
        fresh = self.anywhere(20) if sharp is None else self.rng.permutation(2 * sharp[:, 0])[:20]
        spots = [*self.scene.get("decoys", []), *fresh, *self.rng.permutation(self.checkers)[:2]]
        spots = np.array([at for at in spots if self.is_clear(at)])
        if not len(spots):
            return spots
        logits = judge(np.array([levelled(self._picture(self._warp(at))) for at in spots]))
        return spots[
            np.argsort(softmax(logits[:, : CloseUpOutput.COCKED])[:, CloseUpOutput.NOTHING])[:DECOYS]
        ]

    def anywhere(self, count: int) -> np.ndarray:
        return self.rng.uniform(0.05, 0.95, (count, 2)) * BACKGAMMON_VIEW.size

    def is_clear(self, at: np.ndarray) -> bool:
        return bool((np.hypot(*(self.tops - at).T) > ON_TOP * self.sizes).all())

    def sample(
        self,
        at: np.ndarray,
        classes: int | np.ndarray,
        cocked: bool = False,
        blur: float = 1.0,
        aim_at: np.ndarray | None = None,
    ) -> Sample:
        """Unless it is given, the aim is at the nearest top face."""
        right = np.zeros(CloseUpOutput.COCKED, bool)
        right[classes] = True
        warp = self._warp(at, mirrored=not right[CloseUpOutput.CUBE :].any() and self.rng.random() < 0.5)
        if aim_at is None:
            apart = np.hypot(*(self.tops - at).T) / self.sizes
            aim_at = self.tops[apart.argmin()] if apart.min(initial=np.inf) < 1.1 else np.full(2, np.nan)
        aim = (mapped(np.linalg.inv(warp), aim_at) - (CLOSE_UP_SIZE - 1) / 2) / AIM_STEP
        return degraded(self.rng, self._picture(warp), blur), right, np.float32(cocked), aim.astype("f")

    def _lean(self, at: np.ndarray) -> np.ndarray:
        return (self.eye - at) / self.height

    def _warp(self, at: np.ndarray, mirrored: bool = False) -> np.ndarray:
        rng = self.rng
        # In use the lean is measured from the checkers, roughly, and there may be none.
        x, y = self._lean(at) + rng.normal(0, 0.1 if rng.random() < 0.93 else 1, 2)
        zoom, angle = np.exp(rng.normal(-0.04, 0.12)), np.arctan2(y, x) + rng.normal(0, 0.1)
        tall = np.exp(rng.uniform(-0.4, 0.2)) if rng.random() < 0.15 else 1.0  # a squat or a tall board
        stretch = np.exp(rng.normal(0, 0.07)) * (-1 if mirrored else 1)
        stretching = [[stretch, 0, (1 - stretch) * (CLOSE_UP_SIZE - 1) / 2], [0, 1, 0], [0, 0, 1]]
        return close_up(at, zoom, angle, tall) @ stretching

    def _picture(self, warp: np.ndarray) -> np.ndarray:
        return warped(self.picture, self.to_image @ warp, (CLOSE_UP_SIZE,) * 2)

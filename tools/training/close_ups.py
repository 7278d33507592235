"""Cut close-ups of dice, of cubes and of what might pass for them out of scenes."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from tools.training.samples import Sample, decoded, degraded
from tools.training.scenes import Scene
from vision.backgammon import BackgammonReader
from vision.channels import AIM_STEP, CUBE_FACES, DIE_FACES, Backgammon, CloseUp
from vision.geometry import BACKGAMMON_VIEW, CLOSE_UP_SIZE, close_up, inside, mapped, warped
from vision.network import peaks

POINT = 24  # pixels of the view


def close_ups(rng: Generator, scene: Scene) -> Iterator[Sample]:
    picture, cover = decoded(scene["picture"]), decoded(scene["cover"], cv2.IMREAD_GRAYSCALE)
    to_image = BACKGAMMON_VIEW.to_image(scene["corners"])
    to_view, field = np.linalg.inv(to_image), BACKGAMMON_VIEW.field
    eye, height = scene["eye"][:2] * field + BACKGAMMON_VIEW.margin, scene["eye"][2] * field[0]
    blocks = np.vstack([scene["dice"], scene["cubes"]])
    tops, sizes = mapped(to_view, blocks[:, :2]), blocks[:, 2] * POINT

    def sample(at: np.ndarray, classes: object, cocked: bool = False, blur: float = 1.0) -> Sample:
        # In use the lean is measured from the checkers, roughly, and there may be none.
        x, y = (eye - at) / height + rng.normal(0, 0.1 if rng.random() < 0.93 else 1, 2)
        zoom, angle = np.exp(rng.normal(0, 0.09)), np.arctan2(y, x) + rng.normal(0, 0.1)
        tall = np.exp(rng.uniform(-0.4, 0.2)) if rng.random() < 0.15 else 1.0  # a squat or a tall board
        warp = close_up(at, zoom, angle, tall)
        right = np.isin(np.arange(CloseUp.COCKED), classes)
        mirrored = not right[CloseUp.CUBE :].any() and rng.random() < 0.5  # digits can't be
        stretch = np.exp(rng.normal(0, 0.07)) * (-1 if mirrored else 1)
        warp = warp @ [[stretch, 0, (1 - stretch) * (CLOSE_UP_SIZE - 1) / 2], [0, 1, 0], [0, 0, 1]]
        crop = degraded(rng, warped(picture, to_image @ warp, (CLOSE_UP_SIZE,) * 2), blur)
        aim = np.full(2, np.nan)
        if len(tops) and (apart := np.hypot(*(tops - at).T) / sizes).min() < 1.1:
            aim = (mapped(np.linalg.inv(warp), tops[apart.argmin()]) - (CLOSE_UP_SIZE - 1) / 2) / AIM_STEP
        return crop, right, np.float32(cocked), aim.astype("f")

    for number, (top, size, block) in enumerate(zip(tops, sizes, blocks, strict=True)):
        x, y, _, face, tilted, lifted, in_sight = block
        kind, faces = (CloseUp.DIE, DIE_FACES) if number < len(scene["dice"]) else (CloseUp.CUBE, CUBE_FACES)
        if in_sight and inside(picture, np.array([x, y])) and not cover[int(y / 4), int(x / 4)]:
            classes = kind + (np.arange(6) if tilted else faces.index(face))
            blur = np.clip(size / 10, 0.8, 1.6)
            for _ in range(2 if kind is CloseUp.CUBE else 1):  # cubes are fewer, and harder to learn
                yield sample(top + rng.normal(0, 0.3 + 0.06 * size, 2), classes, tilted or lifted, blur)
            if rng.random() < 0.18:  # a scan may mark the front, or the gap between two
                lean = (eye - top) / height * size * rng.uniform(0.2, 0.7)
                off = top + lean + rng.normal(0, 0.3 * size, 2)
                far = (np.hypot(*(tops - off).T) > 0.6 * sizes).all()
                yield sample(off, CloseUp.NOTHING if far else np.arange(CloseUp.COCKED))
    checkers, sharp = mapped(to_view, scene["checkers"][:, :2]), _sharp_spots(picture, to_image)
    bare = np.linalg.norm(sharp[:, None] - checkers, axis=2).min(axis=1, initial=np.inf) > POINT * 0.7
    x, y = np.abs((sharp - BACKGAMMON_VIEW.margin) / field - 0.5).T
    fittings, ornament = (x < 0.05) | (x > 0.5), (y < 0.13) & (x > 0.05) & (x < 0.5)
    kinds = (
        (_marks(scene, picture), 5),
        (sharp[bare], 0.3),
        (sharp[fittings], 0.6),
        (sharp[ornament], 0.6),
        (checkers, 0.5),
    )
    for spots, share in kinds:
        for at in rng.permutation(spots)[: rng.poisson(share * (0.7 + len(blocks) / 25))]:
            if (np.hypot(*(tops - at).T) > 0.68 * sizes).all():
                yield sample(at + rng.normal(0, 0.7, 2), CloseUp.NOTHING)


def _marks(scene: Scene, picture: np.ndarray) -> np.ndarray:
    """Where the shipped scan is fooled, the close-up must not be. A crowded table's marks are all true."""
    if "marks" not in scene:
        scene["marks"] = np.zeros((0, 2))
        if len(scene["dice"]) + len(scene["cubes"]) < 12:
            scan = BackgammonReader().scan(picture, scene["corners"])
            scene["marks"] = peaks(scan.maps[Backgammon.BLOCK], 0.07)[0]
    return scene["marks"]


def _sharp_spots(picture: np.ndarray, to_image: np.ndarray) -> np.ndarray:
    """What passes for a die or a cube is small and sharp: inlay, lettering, hinges, a clock's digits."""
    size, flags = np.floor_divide(BACKGAMMON_VIEW.size, 2), cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    view = cv2.warpPerspective(
        cv2.extractChannel(picture, 1), to_image @ np.diag([2, 2, 1]), size, flags=flags
    )
    sharp = cv2.goodFeaturesToTrack(view, 70, 0.01, 6, blockSize=5)
    return np.zeros((0, 2)) if sharp is None else 2 * sharp.reshape(-1, 2)

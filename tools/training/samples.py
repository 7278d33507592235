"""Cut samples out of scenes: a warped, degraded crop and the maps that a network should draw for it."""

from collections import deque
from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from tools.simulator.camera import rectangle, turned
from tools.simulator.clutter import tabletop
from tools.simulator.materials import fill, printed
from tools.training.scenes import Scene
from vision.backgammon import faint_edges_raised
from vision.channels import GAMES, BackgammonMap, ReversiMap
from vision.geometry import (
    BACKGAMMON_VIEW,
    FINDER_SIZE,
    REVERSI_VIEW,
    UNIT_SQUARE,
    UprightView,
    between,
    inside,
    mapped,
    warped,
)
from vision.network import SPREAD, STRIDE, cells, levelled

Sample = tuple[np.ndarray, ...]  # the input, then its targets
_hands: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=100)


@cache
def _grain() -> np.ndarray:
    return np.random.default_rng(0).standard_normal((600, 600, 3), np.float32)


def decoded(data: bytes, flags: int = cv2.IMREAD_COLOR) -> np.ndarray:
    return cv2.imdecode(np.frombuffer(data, np.uint8), flags)


def degraded(rng: Generator, picture: np.ndarray, blur: float = 1.0) -> np.ndarray:
    """What cheap lenses, sensors and encoders do."""
    saturation = rng.uniform(0.6, 1.45) if rng.random() > 0.03 else 0
    mix = (
        saturation * np.eye(3)
        + (1 - saturation) * np.array([0.114, 0.587, 0.299])
        + rng.normal(0, 0.025, (3, 3))
    )
    levels = (np.arange(256) / 255) ** np.exp(rng.normal(0, 0.22))
    levels += rng.uniform(-0.3, 0.8) * levels * (1 - levels) * (2 * levels - 1)
    floor = rng.uniform(-0.06, 0.08)
    exposure = rng.uniform(0.8, 1.25) if rng.random() < 0.9 else rng.uniform(1.2, 1.6)
    table = np.clip((levels * (1 - floor) * exposure + floor) * 255, 0, 255).astype(np.uint8)
    picture = cv2.LUT(cv2.transform(picture, mix), table)
    if (chance := rng.random()) < 0.3:
        picture = cv2.GaussianBlur(
            picture, (0, 0), rng.uniform(0.4, 1) * blur, sigmaY=rng.uniform(0.4, 1) * blur
        )
    elif chance < 0.6:
        amount = rng.uniform(0.3, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    if rng.random() < 0.2:  # a phone's local contrast
        amount, reach = rng.uniform(0.2, 0.8), int(rng.integers(9, 40))
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (reach, reach)), -amount, 0)
    (height, width), (y, x) = picture.shape[:2], rng.integers(300, size=2)
    picture = cv2.scaleAdd(
        _grain()[y : y + height, x : x + width], abs(rng.normal(0, 2.5)), picture.astype(np.float32)
    )
    picture = cv2.convertScaleAbs(picture)
    if rng.random() < 0.35:
        picture = decoded(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 95))])[1].tobytes()
        )
    return levelled(picture) * np.float32(rng.uniform(0.85, 1.1)) - np.float32(rng.uniform(-0.05, 0.15))


def blobs(pixels: np.ndarray, size: int) -> np.ndarray:
    """One map for each place, [place, y, x]."""
    apart = np.arange(size // STRIDE, dtype=np.float32) - cells(pixels).astype(np.float32)[..., None]
    profile = np.exp(-np.minimum(apart**2 / (2 * SPREAD**2), 20))
    return profile[:, 1, :, None] * profile[:, 0, None, :]


class Crop:
    """A square of a view whose corners are a little wrong, as when following, or very, as in a search."""

    def __init__(
        self,
        rng: Generator,
        scene: Scene,
        picture: np.ndarray,
        view: UprightView,
        size: int,
        quarter_turns: bool,
    ) -> None:
        corners = scene["corners"][:: rng.choice([1, -1])]
        corners = np.roll(corners, rng.integers(4) if quarter_turns else 2 * rng.integers(2), axis=0)
        error = rng.choice([0.008, 0.025, 0.06], p=[0.5, 0.3, 0.2]) * view.field[0]
        seen = view.corners + rng.normal(0, error, (4, 2))
        if rng.random() < 0.2:  # fitted a row too large or small, which the network must not go along with
            row = view.field[0] / (10 if quarter_turns else 16)
            left, top, right, bottom = rng.choice([-1, 0, 1, 1], 4) * row
            seen += rectangle(left, top, -right, -bottom)
        if (
            not quarter_turns and rng.random() < 0.12
        ):  # a squat or a tall board, whose checkers are drawn oval
            seen = (seen - seen.mean(axis=0)) * (1, rng.uniform(0.8, 1.35)) + seen.mean(axis=0)
        seen -= np.clip(rng.uniform(-0.15, 1.15, 2), 0, 1) * np.subtract(view.size, size)
        self.size, self.to_image = size, between(seen, corners)
        self.to_crop = np.linalg.inv(self.to_image)
        self.picture = warped(picture, self.to_image, (size, size))
        self.pixels = np.indices((size // STRIDE,) * 2)[::-1].transpose(1, 2, 0) * STRIDE + (STRIDE - 1) / 2
        on_cover = (mapped(self.to_image, self.pixels) / 4).astype(np.float32)
        cover = decoded(scene["cover"], cv2.IMREAD_GRAYSCALE)
        self.hand = cv2.remap(cover, on_cover, None, cv2.INTER_LINEAR) / np.float32(255)
        self._haunt(rng)
        self.visible = (1 - self.hand) * inside(cover, on_cover)

    def _haunt(self, rng: Generator) -> None:
        """Sometimes add a hand from an earlier crop, smeared and half transparent as a fast one is."""
        if self.hand.mean() > 0.015:
            _hands.append((self.picture, self.hand))
        elif _hands and rng.random() < 0.25:
            turn, smear = rng.integers(4), tuple(map(int, rng.permutation([1, int(16 ** rng.random())])))
            hand, mask = (np.rot90(layer, turn).copy() for layer in _hands[rng.integers(len(_hands))])
            alpha = cv2.blur(cv2.resize(mask, (self.size, self.size)), smear)
            # A faint dark sleeve is just what a shadow looks like.
            brighter = np.average(hand[..., 2] > self.picture[..., 2], weights=alpha + 1e-6) > 0.7
            alpha *= np.float32(rng.uniform(0.25 if brighter else 0.8, 0.95))
            self.picture = cv2.blendLinear(cv2.blur(hand, smear), self.picture, alpha, 1 - alpha)
            self.hand = np.maximum(self.hand, mask)

    def blobs(self, pixels: np.ndarray) -> np.ndarray:
        return blobs(mapped(self.to_crop, pixels), self.size)


def reversi(rng: Generator, scene: Scene) -> Iterator[Sample]:
    picture, marks = decoded(scene["picture"]), scene["marks"]
    n, real = len(marks), scene["game"] == "reversi"
    to_picture = between(UNIT_SQUARE * n, scene["corners"])
    centres = np.indices((n, n))[::-1].reshape(2, -1).T + 0.5
    astray, doubtful = np.zeros((2, n, n), bool)
    for disc in scene["discs"]:
        if (off := np.abs(disc % 1 - 0.5).max()) > 0.26:
            near = (np.abs(centres - disc).max(axis=1) < 0.75).reshape(n, n)
            (astray if off > 0.35 else doubtful)[near] = True
    for _ in range(2):
        crop = Crop(rng, scene, picture, REVERSI_VIEW, 128, quarter_turns=True)
        target, weight = np.zeros((2, len(ReversiMap), *crop.hand.shape), np.float32)
        places = mapped(np.linalg.inv(to_picture) @ crop.to_image, crop.pixels)
        x, y = np.clip(places, 0, n - 1).astype(int).transpose(2, 0, 1)
        middle = (np.abs(places - np.dstack([x, y]) - 0.5).max(axis=2) < 0.3) * crop.visible * real
        target[ReversiMap.HAND], weight[ReversiMap.HAND] = crop.hand, 1 + crop.hand
        if real:
            target[ReversiMap.CENTRE] = crop.blobs(mapped(to_picture, centres)).max(axis=0) * crop.visible
        weight[ReversiMap.CENTRE] = 1
        target[ReversiMap.ASTRAY] = astray[y, x]
        weight[ReversiMap.ASTRAY] = middle * np.where(astray, 5, 1.5 * ~doubtful)[y, x]
        target[ReversiMap.EMPTY :] = np.arange(3)[:, None, None] == marks[y, x]
        weight[ReversiMap.EMPTY :] = middle * np.where(astray[y, x], 0.3, 3)
        seen = _with_window(rng, crop.picture) if rng.random() < 0.15 else crop.picture
        yield degraded(rng, seen), target, weight


def _with_window(rng: Generator, picture: np.ndarray) -> np.ndarray:
    """A glossy board mirrors a window as a pale patch with straight edges, which is no hand."""
    size, pane = len(picture), np.zeros(picture.shape[:2], np.uint8)
    fill(
        pane,
        turned(rng.uniform(15, 70, (4, 2)) * (2 * UNIT_SQUARE - 1), rng.uniform(0, 7))
        + rng.uniform(0, size, 2),
        255,
    )
    alpha = cv2.GaussianBlur(pane, (0, 0), rng.uniform(0.5, 4)) * np.float32(rng.uniform(0.1, 0.45) / 255)
    light = np.full_like(picture, rng.uniform(0.85, 1, 3) * 255)
    return cv2.blendLinear(light, picture, alpha, 1 - alpha)


def backgammon(rng: Generator, scene: Scene) -> Iterator[Sample]:
    picture, checkers = decoded(scene["picture"]), scene["checkers"]
    blocks = np.vstack([scene["dice"], scene["cubes"]])
    for _ in range(5):
        crop = Crop(rng, scene, picture, BACKGAMMON_VIEW, 128, quarter_turns=False)
        target, weight = np.zeros((2, len(BackgammonMap), *crop.hand.shape), np.float32)
        tops, feet = mapped(crop.to_crop, checkers[:, :2]), mapped(crop.to_crop, checkers[:, 2:4])
        near = (np.abs(tops - crop.size / 2) < crop.size / 2 + 12).all(axis=1)
        if near.any():
            maps, level = blobs(tops[near], crop.size), np.minimum(checkers[near, 4], 2)
            for channel in range(3):
                target[channel] = maps[level == channel].max(axis=0, initial=0)
            facts = np.column_stack([checkers[near, 5:], (feet - tops)[near] / STRIDE])
            target[BackgammonMap.LIGHT :] = facts[maps.argmax(axis=0)].transpose(2, 0, 1)
            weight[BackgammonMap.LIGHT :] = (
                maps.max(axis=0) * crop.visible * np.array([0.5, 0.5, 0.3, 0.3])[:, None, None]
            )
        target[BackgammonMap.BLOCK] = crop.blobs(blocks[blocks[:, -1] > 0, :2]).max(axis=0, initial=0)
        bases, tips = crop.blobs(scene["bases"]), crop.blobs(scene["tips"])
        rows = [bases[:12], tips[:12], tips[12:], bases[12:]]
        first, last = mapped(crop.to_crop, scene["bases"][[0, 12]])
        target[BackgammonMap.TOP_BASE : BackgammonMap.HAND] = [
            row.max(axis=0) for row in rows[:: 1 if first[1] < last[1] else -1]
        ]
        target[: BackgammonMap.HAND] *= crop.visible
        weight[: BackgammonMap.HAND] = np.array([3, 2, 1, 2, 1, 1, 1, 1])[:, None, None]
        # Checkers on the bar are few, and each matters.
        on_bar = blobs(tops[checkers[:, 6] > 0], crop.size).max(axis=0, initial=0)
        weight[: BackgammonMap.TOP_BASE] *= 1 + 2 * np.sqrt(on_bar)
        # A false mark can be overruled, by a close-up or by counting, but what has no mark is lost.
        weight[BackgammonMap.CHECKER] *= 1 + target[BackgammonMap.CHECKER]
        weight[BackgammonMap.BLOCK] *= 1 + 4 * np.sqrt(target[BackgammonMap.BLOCK])
        target[BackgammonMap.HAND], weight[BackgammonMap.HAND] = crop.hand, 0.5
        seen = faint_edges_raised(crop.picture) if rng.random() < 0.15 else crop.picture
        yield degraded(rng, seen), target, weight


def finder(rng: Generator, scene: Scene) -> Iterator[Sample]:
    size, picture = 192, decoded(scene["picture"], cv2.IMREAD_REDUCED_COLOR_2)
    corners = scene["corners"] / 2
    for _ in range(2):
        zoom = (
            FINDER_SIZE
            / picture.shape[1]
            * (rng.uniform(0.8, 1.4) if rng.random() < 0.65 else rng.uniform(0.25, 0.8))
        )
        angle = (
            rng.integers(4) * np.pi / 2 + rng.normal(0, 0.05) if rng.random() < 0.85 else rng.uniform(0, 7)
        )
        stretch = np.diag([zoom * rng.choice([1, -1]), zoom * np.exp(rng.normal(0, 0.1))])
        linear = turned(stretch, angle).T
        # Most of a large picture is far from the board, and must not be marked for want of anything better.
        middle = size / 2 + rng.normal(0, 35 if rng.random() < 0.8 else 200, 2)
        warp = np.column_stack([linear, middle - linear @ corners.mean(axis=0)])
        source = cv2.blur(picture, (2, 2)) if zoom < 0.5 else picture
        crop = cv2.warpAffine(source, warp, (size, size), _room(rng, size), borderMode=cv2.BORDER_TRANSPARENT)
        target = np.zeros((len(GAMES), size // STRIDE, size // STRIDE), np.float32)
        if scene["game"]:
            mask = np.zeros((size, size), np.uint8)
            fill(mask, corners @ linear.T + warp[:, 2], 255)
            target[GAMES.index(scene["game"])] = (
                cv2.resize(mask, target.shape[1:], interpolation=cv2.INTER_AREA) / 255
            )
        yield degraded(rng, crop, blur=0.7), target, np.ones_like(target)


def _room(rng: Generator, size: int) -> np.ndarray:
    """What lies round a scene: the black beyond a picture's edge, or a surface with things on it."""
    if rng.random() < 0.25:
        return np.zeros((size, size, 3), np.uint8)
    part = int(size * rng.uniform(0.3, 1))
    room = cv2.resize(tabletop(rng, (size, size), wild=True)[:part, :part], (size, size))
    for _ in range(rng.integers(4)):
        (y, x), (high, wide) = rng.integers(size - 20, size=2), rng.integers(20, 90, 2)
        thing = room[y : y + high, x : x + wide]
        thing[:] = printed(rng, thing.shape[:2])
    return room

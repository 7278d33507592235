"""What the two games' tables share: a camera, a lamp, clutter, hands, and the order of painting."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from tools.simulator.camera import Pinhole, rectangle, turned
from tools.simulator.canvas import Canvas, Sprite
from tools.simulator.clutter import Cup, Slab, scatter, tabletop
from tools.simulator.dice import Block
from tools.simulator.discs import Disc
from tools.simulator.hands import Arm
from tools.simulator.light import Lamp
from tools.simulator.materials import fill

Piece = Disc | Block | Cup | Slab


@dataclass(frozen=True)
class Hand:
    """Fingertips at x and y, from 0 to 1 across the field. Player 0 reaches from y = 0."""

    x: float
    y: float
    player: int = 1
    height: float = 1.0
    turn: float = 0.0  # radians: about 1.3 lays the forearm along the rim


@dataclass
class Box:
    """A board: a floor at height 0, sunk in wells below a rim. One texture covers both."""

    bounds: tuple[float, float, float, float]
    scale: float
    face: np.ndarray
    wells: list[np.ndarray]
    rim: float
    paint: np.ndarray
    thickness: float = 0.3
    lacquer: float = 0.0  # how plainly the walls mirror the floor

    def floor(self, x: float, y: float) -> float:
        """The height at which a thing put down here rests."""
        if any((well[0] <= (x, y)).all() and (well[2] >= (x, y)).all() for well in self.wells):
            return 0.0
        left, top, right, bottom = self.bounds
        return self.rim + 1e-3 if left <= x <= right and top <= y <= bottom else -self.thickness

    def pixels(self, places: np.ndarray) -> np.ndarray:
        return (np.asarray(places, float) - self.bounds[:2]) * self.scale - 0.5


class Stage:
    """A table seen by a camera. The field runs from (0, 0) to `size`."""

    box: Box
    surround = (
        0.5,
        0.5,
        0.5,
        0.5,
    )  # how far the camera is meant to see beyond the left, top, right and bottom

    def __init__(
        self, seed: int, size: tuple[float, float], resolution: tuple[int, int], wild: bool, steepest: float
    ) -> None:
        self.seed, self.size, self.wild = seed, np.array(size), wild
        self.rng = np.random.default_rng([seed, 1])
        self.camera = self._aim(resolution, steepest)
        self.lamp = Lamp.random(self.rng, self.size / 2, self.camera.eye, wild)
        self.kept_in_view = rectangle(0, 0, *size)  # when the board or the camera is moved
        self.arms: list[Arm] = []
        self.pieces: list[Piece] = []
        self.spares: list[Piece] = []
        self._other_lamp: Lamp | None = None
        self._shadow: int | None = None
        self._redraw()

    @property
    def corners(self) -> np.ndarray:
        return self.camera.project(rectangle(0, 0, *self.size))

    def switch_lamp(self) -> None:
        if self._other_lamp is None:
            lamp = Lamp.random(self.rng, self.size / 2, self.camera.eye, self.wild)
            self._other_lamp = replace(lamp, gain=lamp.gain * self.rng.uniform(0.4, 0.65), glare=0)
        self.lamp, self._other_lamp = self._other_lamp, self.lamp
        self._redraw()

    def bump(self) -> None:
        self._move(0.02, 0.03)

    def push(self) -> None:
        self._move(0.07, 0.15)

    def cast_shadow(self, on: bool) -> None:
        self._shadow = int(self.rng.integers(2**31)) if on else None
        self._field = self._still = None

    def picture(
        self, hands: list[Hand] | tuple[Hand, ...] = (), cover: np.ndarray | None = None
    ) -> np.ndarray:
        """The table as it is now; `cover` is marked where hands hide it. Don't paint on the result."""
        if self._scene is None:
            self._scene = self._paint()
        if not hands:
            if self._still is None:
                self._still = self._lit(self._scene)
            return self._still
        canvas = Canvas(self.camera, self.lamp, self._scene.copy())
        for hand in hands:
            tip = self.size * (hand.x, hand.y)
            x, y = self.size * (0.5 + (self.arms[hand.player].bend), 2.2 if hand.player else -1.2) - tip
            self.arms[hand.player].draw(canvas, tip, np.arctan2(-x, y) + hand.turn, 0.4 + hand.height, cover)
        return self._lit(canvas.image)

    def _set(self, pieces: list[Piece]) -> None:
        self.pieces, self._scene, self._still = pieces, None, None

    def _redraw(self) -> None:
        self._ground = self._field = self._scene = self._still = None
        self._sprites: dict[int, tuple[Disc, Sprite]] = {}  # holding the disc keeps its id its own

    def _lit(self, image: np.ndarray) -> np.ndarray:
        if self._field is None:
            self._field = self.lamp.field(self.camera.resolution, self._shadow)
        gain, glare = self._field
        lit = cv2.multiply(image, gain, scale=1 / 128)
        return cv2.add(lit, glare) if self.lamp.glare else lit

    def _aim(self, resolution: tuple[int, int], steepest: float) -> Pinhole:
        rng = self.rng
        side = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.12) if rng.random() < 0.7 else rng.uniform(0, 7)
        roll = rng.normal(0, 0.04) if rng.random() < 0.8 else rng.uniform(0, 7)
        tilt = np.radians(steepest) * rng.random() ** (1.25 if self.wild else 1)
        distance = self.size.max() * rng.uniform(1.1 if self.wild else 1.4, 3)
        camera = Pinhole(resolution, tuple(self.size / 2), distance, tilt, side, roll)
        outline = camera.project(rectangle(*np.negative(self.surround[:2]), *self.size + self.surround[2:]))
        low, high = outline.min(axis=0), outline.max(axis=0)
        zoom = (resolution / (high - low)).min() * rng.uniform(0.72, 1.03 if self.wild else 0.94)
        slack = np.maximum(resolution - (high - low) * zoom, 0) * rng.uniform(-0.3, 0.3, 2)
        shift = (np.divide(resolution, 2) - (low + high) / 2) * zoom + slack
        return replace(camera, focal=camera.focal * zoom, shift=tuple(shift))

    def _move(self, shift: float, turn: float) -> None:
        """Move the board in the picture, as far as keeps it in view."""
        camera = self.camera
        for share in np.linspace(1, 0.1, 30):
            step = turned([shift * share * camera.resolution[1], 0], self.rng.uniform(0, 7))
            side = camera.side + turn * share * self.rng.uniform(-1, 1)
            self.camera = replace(camera, shift=tuple(camera.shift + step), side=side)
            kept = self.camera.project(self.kept_in_view)
            if ((kept > 8) & (kept < np.subtract(camera.resolution, 8))).all():
                break
        else:
            self.camera = camera
        self._redraw()

    def _paint_ground(self) -> tuple[np.ndarray, np.ndarray]:
        """The empty board on its table, and the mask of its rim."""
        rng, box = np.random.default_rng([self.seed, 2]), self.box
        canvas = Canvas(self.camera, self.lamp, tabletop(rng, self.camera.resolution, self.wild))
        things = rng.integers(25 if self.wild else 5) * (rng.random() < 0.75)
        scatter(rng, canvas, self.size / 2, self.size.max() * 0.7, things, -box.thickness)
        outline = rectangle(*box.bounds)
        canvas.shadows([(outline, -box.thickness, box.rim)], -box.thickness)
        canvas.plane(box.face, outline, 0)
        rim = np.full(box.face.shape[:2], 255, np.uint8)
        for well in box.wells:
            fill(rim, box.pixels(well), 0)
        if box.rim > 0.1:
            sides = [np.array([well[i - 1], well[i], well[i]]) for well in box.wells for i in range(4)]
            canvas.shadows((side, 0, box.rim) for side in sides)
        for well in box.wells:
            canvas.walls(well, 0, box.rim, box.paint, inside=True)
        for well in box.wells[: 2 * (box.lacquer > 0)]:
            self._mirror(canvas, well)
        canvas.walls(outline, -box.thickness, box.rim, box.paint)
        canvas.plane(box.face, outline, box.rim, rim)
        seen = Canvas(self.camera, self.lamp, np.zeros_like(canvas.image[..., 0]))
        fill(seen.image, self.camera.project(outline, box.rim), 255)
        for well in box.wells:
            fill(seen.image, self.camera.project(well, box.rim), 0)
        return canvas.image, seen.image

    def _mirror(self, canvas: Canvas, well: np.ndarray) -> None:
        """Show the floor's image in the wall beyond it."""
        (left, top), (right, bottom) = np.rint(self.box.pixels(well[::2])).astype(int)
        face, depth = self.box.face[top:bottom, left:right][::-1], well[2, 1] - well[0, 1]
        strength = np.full(face.shape[:2], self.box.lacquer * 255, np.uint8)
        for way, edge in ((-1, well[:2]), (1, well[2:])):
            if (edge[0, 1] - self.camera.eye[1]) * way > 0:
                behind, wall = canvas.image.copy(), np.zeros(canvas.image.shape[:2], np.uint8)
                canvas.plane(face, well + (0, way * depth), 0, strength)
                foot, top = self.camera.project(edge), self.camera.project(edge[::-1], self.box.rim)
                fill(wall, np.vstack([foot, top]), 255)
                cv2.copyTo(behind, (wall < 128).view(np.uint8), canvas.image)

    def _paint(self) -> np.ndarray:
        if self._ground is None:
            self._ground = self._paint_ground()
        ground, rim = self._ground
        canvas = Canvas(self.camera, self.lamp, ground.copy())
        eye = self.camera.eye
        pieces = sorted(
            self.pieces + self.spares, key=lambda p: (round(p.top, 1), -np.hypot(p.x - eye[0], p.y - eye[1]))
        )
        sunk = [piece for piece in pieces if piece.top <= self.box.rim]
        standing = [piece for piece in pieces if piece.top > self.box.rim]
        canvas.shadows(piece.solid for piece in pieces if piece.solid[1] <= 0)
        for piece in sunk:
            self._draw(canvas, piece)
        if sunk:
            cv2.copyTo(ground, rim // 128, canvas.image)  # the near rim hides what lies behind it
        for piece in standing:
            self._draw(canvas, piece)
        return canvas.image

    def _draw(self, canvas: Canvas, piece: Piece) -> None:
        if (bottom := piece.solid[1]) > 0:
            canvas.shadows([piece.solid], bottom)
        # In a game most discs lie still, so each is drawn once. A wild table is only painted once anyway.
        if isinstance(piece, Disc) and not self.wild:
            if id(piece) not in self._sprites:
                self._sprites[id(piece)] = piece, canvas.sprite(piece.solid, piece.draw)
            canvas.paste(self._sprites[id(piece)][1])
        else:
            piece.draw(canvas)

"""Paints level planes, walls and shadows as a camera sees them, back to front."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np

from tools.simulator.camera import Pinhole, rectangle, unit
from tools.simulator.light import Lamp
from tools.simulator.materials import blend, fill

Solid = tuple[np.ndarray, float, float]  # a convex outline, its bottom and its top
Sprite = tuple[np.ndarray, np.ndarray, np.ndarray]  # where it lies, its own light, and what it lets through


class Canvas:
    def __init__(self, camera: Pinhole, lamp: Lamp, image: np.ndarray) -> None:
        self.camera, self.lamp, self.image = camera, lamp, image

    def window(self, pixels: np.ndarray, margin: float = 2) -> tuple[np.ndarray, np.ndarray]:
        """The part of the image around some pixels, and its top left corner."""
        low = np.clip(pixels.min(axis=0) - margin, 0, self.camera.resolution).astype(int)
        high = np.clip(pixels.max(axis=0) + margin, 0, self.camera.resolution).astype(int)
        return self.image[low[1] : high[1], low[0] : high[0]], low

    def sprite(self, solid: Solid, draw: Callable[["Canvas"], None]) -> Sprite:
        """Draw a thing on black and on white, to be pasted any number of times."""
        outline, *heights = solid
        pixels = np.vstack([self.camera.project(outline, z) for z in heights])
        window, origin = self.window(pixels, 4 + self.camera.scale * 0.05)
        kept, layers = window.copy(), []
        for ground in (0, 255):
            window[:] = ground
            draw(self)
            layers.append(window.copy())
        window[:] = kept
        return origin, layers[0], np.maximum(layers[1], layers[0]) - layers[0]

    def paste(self, sprite: Sprite) -> None:
        (x, y), light, through = sprite
        window = self.image[y : y + light.shape[0], x : x + light.shape[1]]
        if window.size:
            window[:] = cv2.add(cv2.multiply(window, through, scale=1 / 255), light)

    def plane(self, face: np.ndarray, outline: np.ndarray, z: float, mask: np.ndarray | None = None) -> None:
        """Stretch a texture over four corners at height z."""
        pixels = self.camera.project(outline, z)
        window, origin = self.window(pixels)
        if not window.size:
            return
        height, width = face.shape[:2]
        edges = rectangle(-0.5, -0.5, width - 0.5, height - 0.5)
        warp = cv2.getPerspectiveTransform(edges.astype("f"), (pixels - origin).astype("f"))
        size = window.shape[1::-1]
        if mask is None:
            mask = np.full((height, width), 255, np.uint8)
        layer = cv2.warpPerspective(face, warp, size, borderMode=cv2.BORDER_REPLICATE)
        blend(window, layer, cv2.warpPerspective(mask, warp, size))

    def walls(
        self, outline: np.ndarray, bottom: float, top: float, paint: np.ndarray, inside: bool = False
    ) -> None:
        """The sides of a clockwise outline that face the camera."""
        along = np.roll(outline, -1, axis=0) - outline
        normals = np.column_stack([along[:, 1], -along[:, 0], np.zeros(len(along))])
        normals *= (-1 if inside else 1) / np.linalg.norm(normals, axis=1, keepdims=True)
        facing = ((self.camera.eye[:2] - outline) * normals[:, :2]).sum(axis=1) > 0
        shades = self.lamp.shade(normals, *outline[0])
        low, high = self.camera.project(outline, bottom), self.camera.project(outline, top)
        sides = np.stack([low, np.roll(low, -1, axis=0), np.roll(high, -1, axis=0), high], axis=1)[facing]
        sides = np.rint(np.clip(sides, -2e4, 2e4) * 16).astype(np.int32)
        for side, shaded in zip(sides, (paint * shades[facing, None]).tolist(), strict=True):
            cv2.fillConvexPoly(self.image, side, shaded, cv2.LINE_AA, 4)

    def shadows(self, solids: Iterable[Solid], floor: float = 0.0) -> None:
        """Darken the floor where these solids keep the lamp off it, and a little all round them."""
        solids = list(solids)
        if not solids:
            return
        thrown = [
            self.camera.project(np.vstack([self.lamp.throw(outline, z - floor) for z in heights]), floor)
            for outline, *heights in solids
        ]
        scale = self.camera.scale
        window, origin = self.window(np.vstack(thrown), scale * 0.6)
        if min(window.shape[:2]) < 4:
            return
        cast, contact = np.zeros((2, window.shape[0] // 2, window.shape[1] // 2), np.uint8)
        for pixels, (outline, _, _) in zip(thrown, solids, strict=True):
            fill(cast, cv2.convexHull(((pixels - origin) / 2).astype("f"))[:, 0], 255)
            fill(contact, (self.camera.project(outline, floor) - origin) / 2, 255)
        cast = cv2.GaussianBlur(cast, (0, 0), self.lamp.softness * scale / 2)
        contact = cv2.GaussianBlur(contact, (0, 0), 0.03 * scale)
        share = self.lamp.share
        light = cv2.resize(
            cv2.addWeighted(cast, -share, contact, -0.7 * share * (1 - share) - 0.1, 255), window.shape[1::-1]
        )
        window[:] = cv2.multiply(window, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)

    def highlights(self, normal: np.ndarray, x: float, y: float, sharpness: float) -> np.ndarray:
        """How strongly surfaces mirror the lamps into the camera, from 0 to about 1."""
        view = unit(self.camera.eye - (x, y, 0))
        halfway = np.array([unit(view + self.lamp.towards(x, y)), unit(view + self.lamp.second)], np.float32)
        return np.exp(np.maximum((normal @ halfway.T - 1) * sharpness, -30)) @ np.array([1, 0.5], np.float32)

"""A USB camera, through OpenCV."""

import io
import os
import sys
import time
from pathlib import Path
from typing import cast

import cv2
import numpy as np
import PIL.Image

from hardware.errors import CameraError, CameraFault
from hardware.frame import Image
from hardware.opencv import quieten
from hardware.rig import Optics

# A Pi has dozens of video nodes that are not cameras. Only USB ones are listed here.
BY_ID = Path("/dev/v4l/by-id")
SIZE = (1280, 960)  # the driver picks the nearest that it has
MOST_TORN_FRAMES = 10
MJPG = cv2.VideoWriter.fourcc(*"MJPG")


class Webcam:
    def __init__(self, optics: Optics) -> None:
        quieten()
        self._swap = optics.swap_red_blue
        self._gap = 0.75 / optics.frames_per_second
        self._due = 0.0
        self._node: Path | None = None
        if sys.platform == "linux":
            self._node = _node(optics.source)
            self._capture = cv2.VideoCapture(str(self._node), cv2.CAP_V4L2)
        else:
            number = optics.source.removeprefix("usb:")
            self._capture = cv2.VideoCapture(int(number) if number.isdigit() else 0)
        # The format goes first: uncompressed, USB has room for only a few large frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, MJPG)
        width, height = optics.size or SIZE
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        self._capture.set(cv2.CAP_PROP_FPS, optics.frames_per_second)
        # Many webcams pad each frame, and OpenCV then prints "Corrupt JPEG data". Pillow is silent.
        self._gives_jpegs = bool(self._node) and self._capture.get(cv2.CAP_PROP_FOURCC) == MJPG
        if self._gives_jpegs:
            self._capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        self.name = f"USB camera {self._node or optics.source}"
        # A camera in use fails either to open or to give its first frame, and OpenCV does not say why.
        if not self._capture.grab():
            self.close()
            if not self._node:
                raise CameraError(CameraFault.ABSENT, "No USB camera was found")
            raise CameraError(CameraFault.BUSY, f"{self.name} gives no picture: is another program using it?")

    def capture(self) -> Image:
        torn = 0
        while torn < MOST_TORN_FRAMES and self._capture.grab():
            # Many webcams ignore the rate asked for. Their extra frames are drained, but not decoded.
            if (now := time.monotonic()) < self._due:
                continue
            image = self._retrieve()
            torn += image is None
            if image is not None:
                self._due = now + self._gap
                return cast(Image, cv2.cvtColor(image, cv2.COLOR_RGB2BGR) if self._swap else image)
        if self._node and not self._node.exists():
            raise CameraError(CameraFault.UNPLUGGED, "The USB camera was unplugged")
        raise CameraError(
            CameraFault.HUNG, "The USB camera sends no pictures: unplug it and plug it in again"
        )

    def _retrieve(self) -> Image | None:
        retrieved, data = self._capture.retrieve()
        if not (retrieved and self._gives_jpegs):
            return cast(Image, data) if retrieved else None
        try:
            with PIL.Image.open(io.BytesIO(data.tobytes()), formats=["JPEG"]) as picture:
                return cast(Image, cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR))
        except (OSError, ValueError, PIL.Image.DecompressionBombError):
            return None

    def adjust(self) -> None:
        """A webcam meters and focuses all the time."""

    def close(self) -> None:
        self._capture.release()


def _node(source: str) -> Path:
    if source == "auto":
        node = min(BY_ID.glob("*-video-index0"), default=None)
        if node is None:
            raise CameraError(CameraFault.ABSENT, "No USB camera was found")
    else:
        node = Path(source.replace("usb:", "/dev/video") if source.startswith("usb:") else source)
    if not node.exists():
        raise CameraError(CameraFault.ABSENT, f"There is no camera at {node}")
    if not os.access(node, os.R_OK | os.W_OK):
        raise CameraError(CameraFault.UNUSABLE, f"No permission to use {node}: join the group video")
    return node

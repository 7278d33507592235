"""Runs hardware.picamera on real picamera2 with libcamera's virtual camera. Start it by virtual_camera.sh.

It proves opening, capture, a busy camera, a timeout and recovery. The virtual camera has no sensor modes,
exposure or focus, and sends NV12 when asked for RGB888, so it proves nothing about those.
"""

import gc
import logging
import mmap
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

import cv2
import numpy as np

from hardware.camera import Camera
from hardware.errors import CameraError, CameraFault
from hardware.picamera import PiCamera
from hardware.rig import Optics

OPTICS = Optics(source="picamera")
WIDTH, HEIGHT = 1280, 960
STRIPES = np.array([[(200, 60, 60), (60, 200, 60), (60, 60, 200)]], np.uint8)  # blue, green, red
DESCRIPTION = f"""%YAML 1.1
---
"Virtual0":
  supported_formats: [{{width: {WIDTH}, height: {HEIGHT}, frame_rates: [30]}}]
  frames: {{path: /opt/stripes.jpg}}
"""


def describe_camera() -> None:
    cv2.imwrite("/opt/stripes.jpg", cv2.resize(STRIPES, (WIDTH, HEIGHT), interpolation=cv2.INTER_NEAREST))
    folder = Path("/usr/share/libcamera/pipeline/virtual")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "virtual.yaml").write_text(DESCRIPTION)


def picamera2_off_a_pi() -> Any:
    """Supplies the three things that it expects of a Pi: a display library, a raw mode and DMA memory."""
    sys.modules["kms"] = MagicMock()
    import libcamera
    import picamera2.picamera2
    from picamera2.allocators.allocator import Allocator, Sync

    class WholeBuffer(Sync):
        def __init__(self, allocator: Allocator, buffer: Any, write: bool) -> None:
            self.descriptor = buffer.planes[0].fd

        def __enter__(self) -> mmap.mmap:
            return mmap.mmap(self.descriptor, 0)

        get_buffer = __enter__

        def __exit__(self, *_: object) -> None:
            pass

    class PlainMemory(Allocator):
        def __init__(self) -> None:
            self.sync, self.made = WholeBuffer, {}

        def allocate(self, configuration: Any, use_case: str) -> None:
            self.made = {c.stream: [self.buffer(c) for _ in range(c.buffer_count)] for c in configuration}

        def buffer(self, stream: Any) -> Any:
            luma = stream.stride * stream.size.height
            descriptor = os.memfd_create("frame")
            os.ftruncate(descriptor, luma * 3 // 2)
            planes = [
                libcamera.FrameBuffer.Plane(descriptor, *part) for part in ((0, luma), (luma, luma // 2))
            ]
            os.close(descriptor)  # each plane holds a copy
            return libcamera.FrameBuffer(planes)

        def buffers(self, stream: Any) -> list[Any]:
            return self.made[stream]

    picamera2.picamera2.DmaAllocator = PlainMemory
    picamera2.Picamera2._get_raw_modes = lambda _: [{"format": "NV12", "size": (WIDTH, HEIGHT)}]
    return picamera2.Picamera2


def holds(claim: str, condition: Callable[[], object], seconds: float = 10) -> None:
    start = time.monotonic()
    while not condition():
        if time.monotonic() > start + seconds:
            print(f"FAILED: {claim}", flush=True)
            os._exit(1)  # picamera2's own exit hook may hang
        time.sleep(0.02)
    print(f"ok: {claim} ({time.monotonic() - start:.1f} s)", flush=True)


def refused_as_busy() -> bool:
    try:
        PiCamera(OPTICS).close()
    except CameraError as error:
        return error.fault is CameraFault.BUSY
    return False


def free_descriptors() -> list[int]:
    """The lowest few, which rise if any leak. There is no /proc to count them in."""
    gc.collect()
    opened = [os.dup(0) for _ in range(8)]
    for descriptor in opened:
        os.close(descriptor)
    return opened


def main() -> None:
    describe_camera()
    Picamera2 = picamera2_off_a_pi()
    logging.disable()  # picamera2 logs each refusal that we provoke
    devices: list[PiCamera] = []

    def opener(optics: Optics) -> PiCamera:
        devices.append(PiCamera(optics))
        return devices[-1]

    def fault() -> CameraFault | None:
        return camera.error and camera.error.fault

    def shows_stripes() -> bool:
        frame = camera.take(1)
        if not frame or frame.image.shape != (HEIGHT, WIDTH, 3):
            return False
        return bool(np.abs(frame.image[HEIGHT // 2, [200, 640, 1080]].astype(int) - STRIPES[0]).max() < 30)

    rival = Picamera2()
    holds("a camera in use is called busy", refused_as_busy)
    before = free_descriptors()
    holds("50 more tries fail", lambda: all(refused_as_busy() for _ in range(50)))
    holds("and leak no descriptor", lambda: free_descriptors() == before)
    with Camera(OPTICS, opener) as camera:
        holds("the capture thread reports it", lambda: fault() is CameraFault.BUSY)
        rival.close()
        holds("it opens once free, and shows the right colours", shows_stripes)
        camera.adjust()
        holds("30 frames follow", lambda: all(shows_stripes() for _ in range(30)))
        for round_ in (1, 2):
            # Holding every buffer stops the frames without an error, as a loose cable does.
            starved = devices[-1]._camera
            starved.post_callback = lambda request: request.acquire()
            holds(f"timeout {round_} is reported", lambda: fault() is CameraFault.HUNG)
            camera.take()
            holds("it reopens by itself", lambda: shows_stripes() and not fault())
            holds("on a new Picamera2", lambda opened=round_ + 1: len(devices) == opened)
    holds("it closes", lambda: not camera.wedged and not devices[-1]._camera.is_open)


if __name__ == "__main__":
    main()

"""A ribbon camera, through picamera2."""

import os
import time
from contextlib import suppress
from typing import Any, cast

import cv2

from hardware.errors import CameraError, CameraFault
from hardware.exposure import Controls, ExposureLock
from hardware.frame import Image
from hardware.rig import Optics

Size = tuple[int, int]
# Left to itself picamera2 picks modes that crop the view. These use the whole sensor.
WHOLE_SENSOR: dict[str, Size] = {"imx219": (1640, 1232), "imx708": (2304, 1296), "imx477": (2028, 1520)}
WIDTHS = {False: 1280, True: 1536}  # by whether the sensor is wide; multiples of 128 need no padding
FLICKER_MANUAL = 1
# picamera2 names formats by word order, so its RGB888 is OpenCV's BGR.
TO_BGR = {
    "RGB888": None,
    "BGR888": cv2.COLOR_RGB2BGR,
    "XRGB8888": cv2.COLOR_BGRA2BGR,
    "XBGR8888": cv2.COLOR_RGBA2BGR,
    "NV12": cv2.COLOR_YUV2BGR_NV12,
}


class PiCamera:
    FIRST_FRAME_SECONDS = 5.0
    FRAME_SECONDS = 2.0

    def __init__(self, optics: Optics) -> None:
        self._camera, model = _acquire()
        self.name = f"Pi camera {model}"
        self._swap = optics.swap_red_blue
        self._patience = self.FIRST_FRAME_SECONDS
        self._lock = ExposureLock(optics)
        try:
            self._start(model, optics)
        except Exception:
            self.close()
            raise

    def capture(self) -> Image:
        try:
            # Without `wait`, a loose cable blocks for ever and raises nothing.
            with self._camera.captured_request(wait=self._patience) as request:
                image, metadata = self._pixels(request), request.get_metadata()
        except TimeoutError:
            raise CameraError(
                CameraFault.HUNG, "The Pi camera sends no pictures: switch off and reseat its cable"
            ) from None
        self._patience = self.FRAME_SECONDS
        self._set(self._lock.follow(metadata, float(image[::16, ::16].mean()), time.monotonic()))
        return image

    def adjust(self) -> None:
        self._set(self._lock.release())

    def close(self) -> None:
        self._camera.cancel_all_and_flush()  # after a timeout, stopping hangs without this
        self._camera.close()

    def _start(self, model: str, optics: Optics) -> None:
        camera = self._camera
        mode = WHOLE_SENSOR.get(model.split("_")[0]) or _whole_sensor_mode(camera)
        width = min(WIDTHS[mode[0] / mode[1] > 1.6], mode[0])
        size = optics.size or (width, round(width * mode[1] / mode[0] / 8) * 8)
        camera.configure(
            camera.create_preview_configuration(
                main={"size": size, "format": "RGB888"},
                sensor={"output_size": mode},
                buffer_count=4,
                queue=False,
            )
        )
        self._stream = camera.camera_configuration()["main"]  # libcamera may have changed what we asked
        if self._stream["format"] not in TO_BGR:
            raise CameraError(CameraFault.UNUSABLE, f"The Pi camera sends {self._stream['format']} pictures")
        frame_time = 10**6 // optics.frames_per_second
        self._set(
            {
                "FrameDurationLimits": (frame_time, frame_time),
                "AeFlickerMode": FLICKER_MANUAL,
                "AeFlickerPeriod": self._lock.flicker_period,
                **self._lock.automatic,
            }
        )
        camera.start()

    def _set(self, controls: Controls) -> None:
        """Only those that this camera has: any other raises."""
        if controls:
            known = self._camera.camera_controls
            self._camera.set_controls({name: value for name, value in controls.items() if name in known})

    def _pixels(self, request: Any) -> Image:
        layout, (width, height) = self._stream["format"], self._stream["size"]
        if layout == "NV12":  # which picamera2 cannot shape into an array
            stride = self._stream["stride"]
            image = request.make_buffer("main")[: stride * height * 3 // 2].reshape(-1, stride)[:, :width]
        else:
            image = request.make_array("main")
        if (conversion := TO_BGR[layout]) is not None:
            image = cv2.cvtColor(image, conversion)
        return cast(Image, cv2.cvtColor(image, cv2.COLOR_RGB2BGR) if self._swap else image)


def _acquire() -> tuple[Any, str]:
    """The first ribbon camera, and its sensor's name."""
    try:
        from picamera2 import Picamera2
    except Exception as error:  # a mismatched numpy gives ValueError
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise CameraError(CameraFault.ABSENT, "A Pi camera needs apt's python3-picamera2") from None
        raise CameraError(CameraFault.UNUSABLE, f"picamera2 does not load: {error}") from error
    listed = Picamera2.global_camera_info()
    number = next((n for n, info in enumerate(listed) if "/usb" not in info["Id"]), None)
    if number is None:
        raise CameraError(CameraFault.ABSENT, "No Pi camera was found: switch off and reseat its cable")
    # Made in two steps because a failed constructor leaves a pipe open, and we try again for ever.
    camera = Picamera2.__new__(Picamera2)
    try:
        camera.__init__(number)
    except (RuntimeError, IndexError) as error:
        with suppress(AttributeError):
            if not camera.is_open:
                os.close(camera.notifyme_w)
        if "busy" in str(error.__cause__):
            raise CameraError(CameraFault.BUSY, "Another program is using the Pi camera") from error
        cause = error.__cause__ or error
        raise CameraError(CameraFault.UNUSABLE, f"The Pi camera does not open: {cause}") from error
    return camera, listed[number].get("Model", "")


def _whole_sensor_mode(camera: Any) -> Size:
    """The smallest mode with the widest view and enough pixels. Must be asked before `configure`."""
    modes = []
    with suppress(AttributeError):  # how picamera2 fails on a camera that has no raw stream
        modes = [mode for mode in camera.sensor_modes if "crop_limits" in mode]
    if not modes:
        return cast(Size, camera.sensor_resolution)

    def view(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    widest = max(map(view, modes))
    sizes: list[Size] = sorted(mode["size"] for mode in modes if view(mode) >= 0.97 * widest)
    return next((size for size in sizes if size[0] >= WIDTHS[False]), sizes[-1])

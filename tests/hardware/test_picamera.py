"""The adapter against autospecs of real picamera2 sources, which reject any call that they would."""

import importlib
import os
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, create_autospec, patch

import numpy as np
import pytest

from hardware.errors import CameraError, CameraFault
from hardware.picamera import PiCamera
from hardware.rig import Optics

NEEDS_A_PI = (
    "libcamera libcamera._libcamera videodev2 v4l2 prctl kms pykms av simplejpeg piexif tqdm jsonschema "
    "libarchive OpenEXR Imath PIL pidng pidng.camdefs pidng.core"
)
RIBBON = {"Id": "/base/axi/i2c@88000/imx708@1a", "Model": "imx708_wide", "Num": 0}
USB = {"Id": "/base/axi/usb@200000-1:1.0-046d:0825", "Model": "C270", "Num": 1}


@pytest.fixture(scope="module", params=["oldest", "newest"])
def real(request):
    source = Path(sys.prefix, "picamera2", request.param)
    if not source.is_dir():
        pytest.skip("needs picamera2's source, which ./run test fetches")
    stand_ins = {name: MagicMock() for name in NEEDS_A_PI.split()}
    with patch.dict(sys.modules, stand_ins), patch.object(sys, "path", [str(source), *sys.path]):
        module = importlib.import_module("picamera2")
    return SimpleNamespace(
        camera=create_autospec(module.Picamera2),
        request=create_autospec(module.CompletedRequest, instance=True),
    )


@pytest.fixture
def rig(real, monkeypatch):
    """`camera` and `request` are the autospecs that the adapter ends up calling."""
    kind, camera, request = real.camera, real.camera.return_value, real.request
    for mock in (kind, camera, camera.captured_request, camera.configure):
        mock.reset_mock()
        mock.side_effect = None
    kind.global_camera_info.return_value = [RIBBON, USB]
    camera.camera_controls = dict.fromkeys(["FrameDurationLimits", "AeFlickerPeriod", "ExposureTime"])
    camera.camera_configuration.return_value = {"main": {"format": "RGB888", "size": (1, 1), "stride": 3}}
    camera.captured_request.return_value = MagicMock(**{"__enter__.return_value": request})
    request.make_array.return_value = np.array([[(1, 2, 3)]], np.uint8)
    request.get_metadata.return_value = {}
    pipes = []

    class Picamera2:
        """The adapter calls __new__ and __init__ apart, which a mock cannot stand."""

        global_camera_info = kind.global_camera_info

        def __init__(self, *arguments):
            self.is_open, self.notifyme_w = False, os.open(os.devnull, os.O_WRONLY)
            pipes.append(self.notifyme_w)
            kind(*arguments)
            os.close(self.notifyme_w)

        def __getattr__(self, name):
            return getattr(camera, name)

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    return SimpleNamespace(kind=kind, camera=camera, request=request, pipes=pipes)


def test_the_autospec_rejects_a_wrong_call(rig):
    with pytest.raises(TypeError):
        rig.camera.captured_request(timeout=2)


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("imx219", (1640, 1232), (1280, 960)),
        ("imx708_wide", (2304, 1296), (1536, 864)),
        ("imx477", (2028, 1520), (1280, 960)),
        ("ov5647", (1296, 972), (1280, 960)),
    ],
)
def test_the_whole_sensor_is_used(rig, model, mode, size):
    rig.kind.global_camera_info.return_value = [RIBBON | {"Model": model}]
    rig.camera.sensor_modes = [
        {"size": (640, 480), "crop_limits": (16, 0, 2560, 1920)},
        {"size": (1296, 972), "crop_limits": (0, 0, 2592, 1944)},
        {"size": (1920, 1080), "crop_limits": (348, 434, 1928, 1080)},
        {"size": (2592, 1944), "crop_limits": (0, 0, 2592, 1944)},
    ]
    PiCamera(Optics())
    rig.camera.create_preview_configuration.assert_called_once_with(
        main={"size": size, "format": "RGB888"}, sensor={"output_size": mode}, buffer_count=4, queue=False
    )


def test_only_controls_that_the_camera_has_are_set(rig):
    PiCamera(Optics(mains_hertz=60)).adjust()
    assert [call.args[0] for call in rig.camera.set_controls.call_args_list] == [
        {"FrameDurationLimits": (66666, 66666), "AeFlickerPeriod": 8333},
        {"ExposureTime": 0},
    ]


@pytest.mark.parametrize(
    ("layout", "swap", "pixel"),
    [("RGB888", False, [1, 2, 3]), ("RGB888", True, [3, 2, 1]), ("BGR888", False, [3, 2, 1])],
)
def test_pixels_come_out_as_bgr_in_the_format_read_back(rig, layout, swap, pixel):
    rig.camera.camera_configuration.return_value["main"]["format"] = layout
    assert PiCamera(Optics(swap_red_blue=swap)).capture().tolist() == [[pixel]]


def test_a_loose_cable_times_out_and_jobs_are_cancelled_before_closing(rig):
    device = PiCamera(Optics())
    device.capture()
    rig.camera.captured_request.side_effect = TimeoutError
    with pytest.raises(CameraError) as raised:
        device.capture()
    device.close()
    assert raised.value.fault is CameraFault.HUNG
    assert [call.kwargs["wait"] for call in rig.camera.captured_request.call_args_list] == [5, 2]
    assert [call[0] for call in rig.camera.method_calls[-2:]] == ["cancel_all_and_flush", "close"]


def test_with_only_a_webcam_picamera2_is_never_opened(rig):
    rig.kind.global_camera_info.return_value = [USB]
    with pytest.raises(CameraError) as raised:
        PiCamera(Optics())
    assert raised.value.fault is CameraFault.ABSENT
    rig.kind.assert_not_called()


def test_a_busy_camera_says_so_and_leaks_no_pipe(rig):
    rig.kind.side_effect = RuntimeError("Camera __init__ sequence did not complete.")
    rig.kind.side_effect.__cause__ = RuntimeError("Failed to acquire camera: Device or resource busy")
    with pytest.raises(CameraError) as raised:
        PiCamera(Optics())
    assert raised.value.fault is CameraFault.BUSY
    with pytest.raises(OSError, match="Bad file"):
        os.fstat(rig.pipes[0])


def test_a_camera_that_cannot_be_configured_is_released(rig):
    rig.camera.configure.side_effect = RuntimeError("Invalid camera configuration")
    with pytest.raises(RuntimeError):
        PiCamera(Optics())
    rig.camera.close.assert_called_once_with()

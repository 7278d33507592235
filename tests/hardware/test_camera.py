import itertools
import queue
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware import webcam
from hardware.camera import Camera, open_device
from hardware.errors import CameraError, CameraFault
from hardware.rig import Optics
from tests.hardware.waiting import eventually


class Scripted:
    """A device whose captures wait for the test to hand over a number or an exception."""

    name = "scripted"

    def __init__(self):
        self.script, self.refusal = queue.Queue(), None
        self.asked = self.closed = self.adjusted = 0

    def open(self, optics):
        if self.refusal:
            raise self.refusal
        return self

    def capture(self):
        self.asked += 1
        if isinstance(step := self.script.get(), Exception):
            raise step
        return np.full((2, 2, 3), step, np.uint8)

    def adjust(self):
        self.adjusted += 1

    def close(self):
        self.closed += 1


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setattr(Camera, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(Camera, "CLOSING_SECONDS", 0.01)
    device = Scripted()
    yield device
    device.script.put(0)  # lets the thread end


def test_a_slow_reader_gets_only_the_newest_frame_and_only_once(device):
    with Camera(Optics(), device.open) as camera:
        for number in (1, 2, 3):
            device.script.put(number)
        eventually(lambda: device.asked == 4)
        assert camera.take().image.max() == 3
        assert camera.take() is None
        assert (camera.error, camera.name) == (None, "scripted")


@pytest.mark.parametrize("fault", [CameraFault.ABSENT, CameraFault.BUSY])
def test_a_camera_that_does_not_open_is_tried_until_it_does(device, fault):
    device.refusal = CameraError(fault, "no")
    with Camera(Optics(), device.open) as camera:
        assert eventually(lambda: camera.error).fault is fault
        device.refusal = None
        device.script.put(7)
        assert camera.take(10).image.max() == 7
        assert camera.error is None


@pytest.mark.parametrize(
    ("failure", "fault"),
    [(CameraError(CameraFault.UNPLUGGED, "gone"), CameraFault.UNPLUGGED), (KeyError(), CameraFault.UNUSABLE)],
)
def test_a_camera_that_fails_is_closed_and_opened_again(device, failure, fault):
    with Camera(Optics(), device.open) as camera:
        device.script.put(failure)
        assert eventually(lambda: camera.error).fault is fault
        assert device.closed == 1
        device.script.put(7)
        assert camera.take(10).image.max() == 7


def test_a_capture_that_never_returns_blocks_nobody(device):
    with Camera(Optics(), device.open) as camera:
        camera.HUNG_SECONDS = 0.01
        device.script.put(1)
        assert eventually(lambda: camera.error).fault is CameraFault.HUNG
        assert not camera.wedged
        camera.WEDGED_SECONDS = 0.01
        eventually(lambda: camera.wedged)
    assert camera.wedged


def test_adjusting_happens_once_between_captures(device):
    with Camera(Optics(), device.open) as camera:
        camera.adjust()
        device.script.put(1)
        device.script.put(2)
        eventually(lambda: device.asked == 3)
        assert device.adjusted == 1


class Driver:
    """Stands in for cv2.VideoCapture."""

    working = True
    jpegs = ()

    def __init__(self, *arguments):
        self.opened_with, self.settings, self.released = arguments, [], False
        Driver.last = self

    def set(self, *setting):
        self.settings.append(setting)

    def get(self, _fourcc):
        return cv2.VideoWriter.fourcc(*("MJPG" if self.jpegs else "YUYV"))

    def grab(self):
        return self.working

    def retrieve(self):
        if self.jpegs:
            data = np.frombuffer(self.jpegs.pop(0), np.uint8)
            raw = (cv2.CAP_PROP_CONVERT_RGB, 0) in self.settings
            return True, data[None] if raw else cv2.imdecode(data, cv2.IMREAD_COLOR)
        return self.working, np.array([[(1, 2, 3)]], np.uint8)

    def release(self):
        self.released = True


@pytest.fixture
def usb(tmp_path, monkeypatch):
    """The node of a plugged-in webcam, on a computer without picamera2."""
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(webcam, "BY_ID", tmp_path)
    monkeypatch.setattr(cv2, "VideoCapture", Driver)
    for index in (0, 1):
        (tmp_path / f"usb-Cam-video-index{index}").touch()
    return tmp_path / "usb-Cam-video-index0"


def fault_of(action):
    with pytest.raises(CameraError) as raised:
        action()
    return raised.value.fault


def test_auto_falls_back_on_a_webcam_and_asks_for_mjpg_before_the_size(usb):
    assert open_device(Optics(swap_red_blue=True)).capture().tolist() == [[[3, 2, 1]]]
    assert Driver.last.opened_with == (str(usb), cv2.CAP_V4L2)
    assert Driver.last.settings[0] == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))


def test_a_webcams_padded_frames_are_decoded_in_silence_and_a_torn_one_is_skipped(usb, monkeypatch, capfd):
    jpeg = cv2.imencode(".jpg", np.full((48, 64, 3), (200, 90, 20), np.uint8))[1].tobytes()
    tables, scan = jpeg.index(b"\xff\xc4"), jpeg.index(b"\xff\xda")
    padded = jpeg[:tables] + jpeg[scan:-2] + bytes(range(1, 30)) + jpeg[-2:]  # MJPEG has no Huffman tables
    cv2.imdecode(np.frombuffer(padded, np.uint8), cv2.IMREAD_COLOR)
    assert "Corrupt JPEG data" in capfd.readouterr().err
    monkeypatch.setattr(Driver, "jpegs", [jpeg[:-20], padded])
    assert open_device(Optics()).capture()[0, 0].tolist() == pytest.approx([200, 90, 20], abs=3)
    assert capfd.readouterr().err == ""


def test_a_webcam_tells_hung_from_unplugged_from_absent(usb):
    device = open_device(Optics())
    Driver.last.working = False
    assert fault_of(device.capture) is CameraFault.HUNG
    usb.unlink()
    assert fault_of(device.capture) is CameraFault.UNPLUGGED
    for source in ("auto", "picamera", "usb:999"):
        assert fault_of(lambda source=source: open_device(Optics(source))) is CameraFault.ABSENT


def test_a_webcam_that_is_too_eager_has_only_the_wanted_frames_decoded(usb, monkeypatch):
    thirtieths = itertools.count()
    monkeypatch.setattr(webcam, "time", SimpleNamespace(monotonic=lambda: next(thirtieths) / 30))
    device = open_device(Optics(frames_per_second=15))
    for _ in range(11):
        device.capture()
    assert next(thirtieths) == 21


def test_a_busy_webcam_is_not_called_absent(usb, monkeypatch):
    monkeypatch.setattr(Driver, "working", False)
    assert fault_of(lambda: open_device(Optics())) is CameraFault.BUSY
    assert Driver.last.released

import json
import sys
import time
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion import doctor
from companion.cli import main
from companion.doctor import Diagnosis, Health
from companion.engines import outside as engines
from companion.storage.lock import only_copy
from hardware.camera import Camera
from hardware.errors import CameraError, CameraFault
from hardware.panel import Panel
from hardware.rig import Audio, Optics, Wiring
from hardware.video import Video
from tests.speech.sound import needs_sound
from vision.aim import Trouble


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    """Runs the command on a rig with no devices, giving its exit status and each part's line."""

    def report(config='[camera]\nsource = "none"'):
        (tmp_path / "rig.toml").write_text(config)
        status = main(["doctor", "--json"])
        return status, {line["part"]: line for line in map(json.loads, capsys.readouterr().out.splitlines())}

    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "rig.toml"))
    for check in ("camera", "pins", "speaker", "engines", "speed"):
        monkeypatch.setattr(doctor, check, lambda *_: Diagnosis(Health.OK, "stand-in"))
    return report


def test_no_display_is_a_fault_with_a_cure(report):
    status, parts = report()
    assert status == 1
    assert list(parts) == [
        "config",
        "storage",
        "settings",
        "screen",
        "camera",
        "pins",
        "speaker",
        "engines",
        "speed",
    ]
    assert [part for part, line in parts.items() if line["health"] != "ok"] == ["screen"]
    assert "no display" in parts["screen"]["found"] and parts["screen"]["mend"]


def test_the_devices_of_a_running_companion_are_left_alone(report, data_folder):
    with only_copy(data_folder):
        status, parts = report()
    assert status == 0
    assert [part for part, line in parts.items() if "is running" in line["found"]] == [
        "screen",
        "camera",
        "pins",
        "speaker",
    ]


def test_damaged_files_are_named_and_left_as_they_are(report, data_folder):
    for name in ("games.sqlite", "settings.json"):
        (data_folder / name).write_text("damaged " * 99)
    parts = report("[pins]\nbuzer = 4")[1]
    assert [parts[part]["health"] for part in ("config", "storage", "settings")] == ["fault"] * 3
    assert "line 2: pins.buzer" in parts["config"]["found"]
    assert [path.read_text() for path in data_folder.iterdir()] == ["damaged " * 99] * 2


def test_a_library_that_does_not_load_stops_no_other_check(report, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    parts = report()[1]
    assert "pygame" in parts["screen"]["found"]
    assert parts["speed"]["health"] == "ok"


def use_camera(monkeypatch, opener):
    monkeypatch.setattr(doctor, "SETTLING_SECONDS", 0.2)
    monkeypatch.setattr(doctor, "FEWEST_FRAMES", 0)
    monkeypatch.setattr(doctor, "Camera", partial(Camera, opener=opener))


@pytest.mark.parametrize("fault", CameraFault)
def test_each_camera_fault_has_a_cure(monkeypatch, fault):
    def refuse(optics):
        raise CameraError(fault, "the cause")

    use_camera(monkeypatch, refuse)
    verdict = doctor.camera(Optics())
    assert (verdict.health, verdict.found) == (Health.FAULT, "the cause") and verdict.mend


@pytest.mark.parametrize(("dimming", "words"), [(1, "sees a reversi board"), (30, "too dark")])
def test_a_working_camera_is_judged_by_what_it_sees(monkeypatch, dimming, words):
    image = next(iter(Video(doctor.SAMPLE))).image // dimming
    device = SimpleNamespace(name="film", capture=lambda: time.sleep(0.01) or image, close=lambda: None)
    use_camera(monkeypatch, lambda optics: device)
    assert words in str(doctor.camera(Optics()))
    assert set(doctor.AIM_MENDS) == set(Trouble)


def test_a_button_wired_shut_is_named(monkeypatch):
    pins = MockFactory(revision="c04170", pin_class=MockPWMPin)
    pins.reset()

    def miswired(wiring):
        panel = Panel(wiring, pins)
        pins.pin(wiring.cube_button).drive_low()
        return panel

    monkeypatch.setattr(doctor, "Panel", miswired)
    assert doctor.pins(Wiring()).found == "held down: cube"
    pins.reset()


def test_a_missing_engine_names_its_package(monkeypatch):
    monkeypatch.setattr(engines, "probe", lambda: [("gnubg", None), ("gtp-rhino", "not installed")])
    verdict = doctor.engines()
    assert verdict.health is Health.NOTE and verdict.mend.endswith("apt install grhino")


def test_a_slow_computer_is_noted(monkeypatch):
    monkeypatch.setattr(doctor, "time", SimpleNamespace(thread_time=partial(next, cycle([0, 2]))))
    verdict = doctor.speed()
    assert (verdict.health, verdict.found) == (Health.NOTE, "2000 ms to find and read a board")


@needs_sound
def test_the_speaker_says_a_sentence_and_a_missing_one_is_only_a_note(loudspeaker, tmp_path):
    verdict = doctor.speaker(Audio("default", str(tmp_path)), "nb")
    assert (verdict.health, verdict.found) == (Health.OK, "espeak-ng spoke on default")
    assert loudspeaker.stat().st_size > 40_000
    verdict = doctor.speaker(Audio("absent", str(tmp_path)), "en")
    assert verdict.health is Health.NOTE and "absent" in verdict.found and "USB speaker" in verdict.mend

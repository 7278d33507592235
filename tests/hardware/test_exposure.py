import pytest

from hardware.exposure import SCANNING, ExposureLock
from hardware.rig import Optics

STEADY = {"ExposureTime": 25_000, "AnalogueGain": 2.0, "ColourGains": (1.9, 1.6), "LensPosition": 2.1}


def changes(lock, seconds, metadata=STEADY, brightness=100):
    """The controls set while the camera reports this, a frame each half second."""
    frames = [tick / 2 for tick in range(seconds.start * 2, seconds.stop * 2)]
    return [controls for now in frames if (controls := lock.follow(metadata, brightness, now))]


def locked():
    lock = ExposureLock(Optics())
    assert changes(lock, range(3))
    return lock


@pytest.mark.parametrize(("mains", "time"), [(50, 20_000), (60, 24_999)])
def test_a_steady_camera_is_locked_at_a_whole_number_of_flickers(mains, time):
    assert changes(ExposureLock(Optics(mains_hertz=mains)), range(9)) == [
        {
            "ExposureTime": time,
            "AnalogueGain": pytest.approx(50_000 / time),
            "AwbEnable": False,
            "ColourGains": (1.9, 1.6),
            "AfMode": 0,
            "LensPosition": 2.1,
        }
    ]


def test_in_bright_light_a_short_exposure_is_kept():
    [controls] = changes(ExposureLock(Optics()), range(3), {"ExposureTime": 3000, "AnalogueGain": 1.0})
    assert controls == {"ExposureTime": 3000, "AnalogueGain": 1.0}


def test_nothing_is_locked_while_it_meters_or_focuses_or_when_told_not_to():
    lock = ExposureLock(Optics())
    for second in range(6):
        assert not changes(lock, range(second, second + 1), STEADY | {"AnalogueGain": 1.0 + second})
    assert not changes(ExposureLock(Optics()), range(9), STEADY | {"AfState": SCANNING})
    assert not changes(ExposureLock(Optics(lock_exposure=False)), range(9))


def test_a_passing_hand_does_not_unlock_it():
    lock = locked()
    assert not changes(lock, range(3, 6), brightness=140)
    assert not changes(lock, range(6, 20), brightness=105)


@pytest.mark.parametrize(("brightness", "seconds"), [(65, range(3, 10)), (10, range(3, 7))])
def test_changed_light_is_metered_and_locked_again(brightness, seconds):
    release, hold = changes(locked(), seconds, brightness=brightness)
    assert release == {"ExposureTime": 0, "AnalogueGain": 0, "AwbEnable": True, "AfMode": 2}
    assert hold["ExposureTime"] == 20_000


def test_a_set_distance_takes_the_place_of_autofocus():
    assert ExposureLock(Optics(focus_centimetres=50)).release().items() >= {
        ("AfMode", 0),
        ("LensPosition", 2),
    }

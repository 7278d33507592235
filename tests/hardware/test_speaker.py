import os

import pytest

from hardware import speaker
from hardware.errors import NoSpeaker
from hardware.speaker import Clip, Speaker
from tests.speech.sound import needs_sound

CLIP = Clip(22050, bytes(range(256)) * 200)
CARDS = """\
 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [C920           ]: USB-Audio - HD Pro Webcam C920
                      HD Pro Webcam C920 at usb-xhci-hcd.0-1, high speed
 2 [UACDemoV10     ]: USB-Audio - UACDemoV1.0
                      UACDemoV1.0 at usb-xhci-hcd.1-1, full speed
"""


@needs_sound
def test_usb_cards_are_tried_before_the_default_which_gets_every_sample(loudspeaker, tmp_path, monkeypatch):
    (tmp_path / "cards").write_text(CARDS)
    monkeypatch.setattr(speaker, "CARDS", tmp_path / "cards")
    assert Speaker().devices() == ["sysdefault:CARD=C920", "sysdefault:CARD=UACDemoV10", "default"]
    assert Speaker().play(CLIP) == "default"
    assert CLIP.samples in loudspeaker.read_bytes()


@needs_sound
@pytest.mark.parametrize(
    ("first_card", "seconds"), [("vc4hdmi0 ]: vc4-hdmi", 1.5), ("Headphones ]: bcm2835_headpho", 0)]
)
def test_only_hdmi_gets_time_to_lock_on(loudspeaker, tmp_path, monkeypatch, first_card, seconds):
    (tmp_path / "cards").write_text(f" 0 [{first_card} - its long name\n")
    monkeypatch.setattr(speaker, "CARDS", tmp_path / "cards")
    Speaker().play(CLIP)
    assert loudspeaker.read_bytes().startswith(bytes(round(2 * seconds * CLIP.rate)) + CLIP.samples)


def test_a_device_is_known_as_hdmi_by_its_card(tmp_path, monkeypatch):
    (tmp_path / "cards").write_text(CARDS)
    monkeypatch.setattr(speaker, "CARDS", tmp_path / "cards")
    devices = ["sysdefault:CARD=vc4hdmi1", "plughw:0,0", "plughw:2,0", "sysdefault:CARD=UACDemoV10"]
    assert list(map(speaker._is_hdmi, devices)) == [True, True, False, False]


@needs_sound
def test_with_no_device_the_cause_is_named():
    with pytest.raises(NoSpeaker, match="default: audio open error"):
        Speaker("default").play(CLIP)


def test_with_no_player_its_package_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoSpeaker, match="alsa-utils"):
        Speaker().play(CLIP)


@needs_sound
def test_a_clip_can_be_stopped_and_a_hung_device_is_given_up(loudspeaker, monkeypatch):
    os.mkfifo(loudspeaker)  # nobody reads it, so playing never ends
    assert Speaker("default").play(CLIP, stop=lambda: True) == "default"
    monkeypatch.setattr(speaker, "GRACE_SECONDS", 0.1 - CLIP.seconds)
    with pytest.raises(NoSpeaker, match="does not finish"):
        Speaker("default").play(CLIP)


def test_a_clip_survives_being_a_wav_file():
    assert Clip.of_wav(CLIP.wav) == CLIP
    with pytest.raises(ValueError, match="not a WAV"):
        Clip.of_wav(b"RIFF")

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
    assert Speaker().devices() == ["default:CARD=C920", "default:CARD=UACDemoV10", "default"]
    assert Speaker().play(CLIP) == "default"
    assert loudspeaker.read_bytes().startswith(CLIP.samples)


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

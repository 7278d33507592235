import threading
import wave

import numpy as np
import pytest

from companion.app import notices
from companion.speech.ear import for_the_ear
from companion.speech.reader import Aloud
from companion.speech.script import Utterance
from hardware.speaker import Clip
from tests.app.rig import TRACKER, running
from tests.cli.running import runner
from tests.hardware.waiting import eventually
from tests.speech.sound import needs_sound


class Slow:
    """As voices and as speaker: a line lasts until it is stopped, or `go` is set."""

    def __init__(self):
        self.begun, self.go = [], threading.Event()

    def say(self, words, language):
        return Clip(22050, words.encode("utf-16-le"))

    def play(self, clip, stop):
        self.begun.append(clip.samples.decode("utf-16-le"))
        eventually(lambda: stop() or self.go.is_set())

    def close(self):
        pass


def test_nobody_waits_for_the_reader_which_drops_stale_lines_and_breaks_off_hushed_ones():
    slow = Slow()
    reader, lines = Aloud(slow, slow), [Utterance(words, "en") for words in ("one", "two", "three", "four")]
    for line in lines:
        reader.read(line)
    eventually(lambda: slow.begun == ["one"])
    lines[1].stale = lines[0].hushed = True
    eventually(lambda: slow.begun == ["one", "three"])
    reader.close()
    assert slow.begun == ["one", "three"]


@pytest.fixture
def rig_with_a_speaker(tmp_path, monkeypatch):
    (tmp_path / "rig.toml").write_text(f'[speaker]\ndevice = "default"\npiper = "{tmp_path}"')
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "rig.toml"))


@needs_sound
def test_the_volume_setting_turns_speech_down(rig_with_a_speaker, loudspeaker):
    def peak(volume):
        loudspeaker.unlink(missing_ok=True)
        with running(flags={"speech_volume": volume, "first_start_done": True}) as rig:
            rig.app.speaking.script.read_page("One, two, three.")
            rig.until(lambda: loudspeaker.exists() and loudspeaker.stat().st_size > 40_000, 20)
        return np.frombuffer(loudspeaker.read_bytes()[:40_000], np.int16).max()

    assert peak(40) / peak(100) == pytest.approx(0.16, abs=0.01)


@needs_sound
def test_the_dice_are_heard_from_the_speaker_and_again_on_asking(rig_with_a_speaker, loudspeaker):
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        rig.until(lambda: loudspeaker.exists() and loudspeaker.stat().st_size > 40_000, 20)
        loudspeaker.unlink()
        rig.menu()
        rig.choose("Say it again")
        rig.until(loudspeaker.exists, 20)
        assert (rig.page, rig.notices) == ("GamePage", [])


@needs_sound
def test_no_sound_device_is_one_notice_and_the_game_goes_on(rig_with_a_speaker):
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        rig.until(lambda: rig.notices == [notices.NO_SPEAKER], 20)
        first = rig.view.turn
        rig.press(first, first.opponent)
        assert rig.view.turn is first.opponent and len(rig.said) == 1


@needs_sound
def test_the_demo_writes_its_warnings_and_result_as_sound_beside_earlier_files(tmp_path, capsys):
    (tmp_path / "0007.wav").write_text("earlier")
    result = runner(capsys)("demo", "reversi", "--fast", "--json", "--language", "nb", "--speak-to", tmp_path)
    said = [file.read_text("utf-8") for file in sorted(tmp_path.glob("*.txt"))]
    assert result.status == 0 and (tmp_path / "0007.wav").read_text() == "earlier"
    assert result.events("illegal") and "vinner" in said[-1]
    for warning in result.events("illegal"):
        assert any(words.startswith(for_the_ear(warning["message"])) for words in said)
    for text in tmp_path.glob("*.txt"):
        with wave.open(str(text.with_suffix(".wav"))) as file:
            sound = np.frombuffer(file.readframes(file.getnframes()), "<i2")
            assert file.getsampwidth() == 2 and len(sound) == file.getnframes() > file.getframerate()
        assert sound.std() > 500


def test_a_folder_that_cannot_be_made_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    result = runner(capsys)("demo", "--fast", "--speak-to", tmp_path / "file")
    assert result.status == 1 and "Cannot write speech in" in result.err

import sys

import pytest

from companion.speech.voices import Espeak, NoVoice, Voices
from tests.speech.sound import needs_sound

# It behaves as Piper 1.3 to 1.8 do. Each clip's samples are its process id and its words.
PIPER = f"""#!{sys.executable}
import os, sys, wave
open(sys.argv[0] + ".telemetry", "w").write(os.environ.get("ORT_DISABLE_TELEMETRY", "on"))
for number, line in enumerate(sys.stdin):
    if "crash" in line:
        sys.exit(1)
    path = f"{{sys.argv[sys.argv.index('--output-dir') + 1]}}/{{number}}.wav"
    with wave.open(path, "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(f"{{os.getpid()}} {{line}}".encode("utf-16-le"))
    print("INFO:__main__:Wrote", path, file=sys.stderr, flush=True)
"""


@pytest.fixture
def voices(tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "piper").write_text(PIPER)
    (tmp_path / "bin" / "piper").chmod(0o755)
    (tmp_path / "no_NO-talesyntese-medium.onnx").touch()
    voices = Voices(tmp_path)
    yield voices
    voices.close()


def test_piper_is_kept_running_for_the_language_that_it_has_a_voice_for(voices):
    first, second = (
        voices.say(words, "nb").samples.decode("utf-16-le").split() for words in ("blå", "--help")
    )
    assert (first[1], second[1], first[0]) == ("blå", "--help", second[0])
    assert isinstance(voices.of("en"), Espeak)


def test_piper_runs_without_telemetry(voices, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    voices.say("hei", "nb")
    assert (tmp_path / "bin" / "piper.telemetry").read_text() == "1"


@needs_sound
def test_espeak_takes_over_from_a_piper_that_dies_and_loses_no_line(voices):
    assert voices.say("crash", "nb") == Espeak("nb").say("crash")
    assert "talesyntese" in voices.trouble and isinstance(voices.of("nb"), Espeak)


@needs_sound
def test_espeak_speaks_each_language_and_takes_no_words_for_flags():
    english, norwegian = (Espeak(language).say("--version 13") for language in ("en", "nb"))
    assert english != norwegian and 1 < english.seconds < 3 and 1 < norwegian.seconds < 3


def test_with_no_voice_its_package_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(NoVoice, match="apt install espeak-ng"):
        Voices(tmp_path).say("Hello", "en")

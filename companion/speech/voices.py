"""Words to sound. Both voices are separate programs, and each call waits for its clip."""

import logging
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Protocol

from companion.engines.process import TIMEOUT, EngineError, Process
from companion.errors import CompanionError
from hardware.speaker import Clip

ESPEAK_VOICES = {"en": "en-us", "nb": "nb"}
PIPER_VOICES = {"en": "en_*.onnx", "nb": "n[ob]_*.onnx"}
WORDS_A_MINUTE = 150  # espeak-ng's own 175 is quick for a child
# Piper: a little slower than its own pace, and with less of the random variation that slurs a letter.
MANNER = ("--length-scale=1.15", "--noise-scale=0.33", "--noise-w-scale=0.33", "--sentence-silence=0.3")
NICELY = ("nice", "-n", "5")  # the camera and the screen come first
PRIVATELY = ("env", "ORT_DISABLE_TELEMETRY=1")  # or Piper's ONNX Runtime reports to its maker

log = logging.getLogger(__name__)


class NoVoice(CompanionError):
    """No program will turn words into sound."""


class Voice(Protocol):
    name: str

    def say(self, words: str) -> Clip:
        """`words` is one line. Raises NoVoice."""

    def close(self) -> None: ...


class Espeak:
    name = "espeak-ng"

    def __init__(self, language: str) -> None:
        self._voice = ESPEAK_VOICES[language]

    def say(self, words: str) -> Clip:
        if not shutil.which("espeak-ng"):
            raise NoVoice("espeak-ng is not installed (apt install espeak-ng)")
        command = [
            *NICELY,
            "espeak-ng",
            "--stdin",
            "--stdout",
            "-b1",
            f"-v{self._voice}",
            f"-s{WORDS_A_MINUTE}",
        ]
        try:
            done = subprocess.run(
                command, input=words.encode(), capture_output=True, timeout=TIMEOUT, check=True
            )
            return Clip.of_wav(done.stdout)
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            raise NoVoice(f"espeak-ng failed: {error}") from error

    def close(self) -> None:
        pass


class Piper:
    """Kept running, since its voice takes seconds to load."""

    def __init__(self, program: str, model: Path) -> None:
        self.name = f"Piper ({model.stem})"
        self._folder = tempfile.TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True)
        self._process = Process(
            [*NICELY, *PRIVATELY, program, "--model", str(model), "--output-dir", self._folder.name, *MANNER],
            timeout=2 * TIMEOUT,
            logs=True,
        )

    @classmethod
    def find(cls, folder: Path, language: str) -> "Piper | None":
        """The folder's first voice for the language, with the folder's own Piper or else the PATH's."""
        program = shutil.which("piper", path=folder / "bin") or shutil.which("piper")
        try:
            models = sorted(folder.glob(PIPER_VOICES[language]))
        except OSError:
            return None
        return cls(program, models[0]) if program and models else None

    def say(self, words: str) -> Clip:
        try:
            self._process.ask(words + "\n", until=".wav\n")  # it logs each file when that is whole
            (written,) = Path(self._folder.name).iterdir()
            return Clip.of_wav(written.read_bytes())
        except (EngineError, OSError, ValueError) as error:
            raise NoVoice(f"{self.name} failed: {error.__cause__ or error}") from error
        finally:
            for file in Path(self._folder.name).glob("*"):
                file.unlink(missing_ok=True)

    def close(self) -> None:
        self._process.close()
        self._folder.cleanup()


class Voices:
    """The best voice for each language. One that fails gives way to espeak-ng until the next start."""

    def __init__(self, piper_folder: Path) -> None:
        self.trouble = ""  # why Piper gave way
        self._piper_folder = piper_folder
        self._chosen: dict[str, Voice] = {}
        self._closed = False

    def of(self, language: str) -> Voice:
        if language not in self._chosen:
            self._chosen[language] = Piper.find(self._piper_folder, language) or Espeak(language)
        return self._chosen[language]

    def say(self, words: str, language: str) -> Clip:
        """Raises NoVoice."""
        voice = self.of(language)
        try:
            return voice.say(words)
        except NoVoice as error:
            if isinstance(voice, Espeak) or self._closed:
                raise
            log.warning("%s", error)
            voice.close()
            self.trouble, self._chosen[language] = str(error), Espeak(language)
            return self.say(words, language)

    def close(self) -> None:
        self._closed = True
        for voice in list(self._chosen.values()):
            voice.close()

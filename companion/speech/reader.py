"""Reads the script's lines in turn, on a thread of its own, so that the screen never waits for a voice."""

import threading
from pathlib import Path
from queue import SimpleQueue

from companion.errors import CompanionError
from companion.speech.script import Utterance
from companion.speech.voices import NoVoice, Voices
from hardware.errors import NoSpeaker
from hardware.speaker import Speaker


class Reader:
    def __init__(self, voices: Voices) -> None:
        self.trouble: Exception | None = None  # why the last line went unsaid
        self.volume = 100  # percent
        self._voices = voices
        self._lines: SimpleQueue[Utterance | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    def read(self, line: Utterance) -> None:
        """Returns at once."""
        self._lines.put(line)

    def warm_up(self, language: str) -> None:
        """Load the voice now, so that the first warning need not wait for it."""

    def close(self) -> None:
        self._lines.put(None)
        self._thread.join()
        self._voices.close()

    def _run(self) -> None:
        while line := self._lines.get():
            try:
                self._read(line)
            except (NoVoice, NoSpeaker, OSError) as error:
                self.trouble = error

    def _read(self, line: Utterance) -> None:
        raise NotImplementedError


class Aloud(Reader):
    """What has gone stale while it waited is dropped."""

    def __init__(self, voices: Voices, speaker: Speaker) -> None:
        self._speaker = speaker
        self._closing = False
        super().__init__(voices)

    def warm_up(self, language: str) -> None:
        self.read(Utterance("1", language, hushed=True))

    def close(self) -> None:
        self._closing = True
        self._voices.close()  # which ends a wait for Piper
        super().close()

    def _read(self, line: Utterance) -> None:
        if line.stale or self._closing:
            return
        clip = self._voices.say(line.words, line.language)
        if not (line.hushed or self._closing):
            self._speaker.play(clip.at_volume(self.volume), stop=lambda: line.hushed or self._closing)
            self.trouble = None


class ToFolder(Reader):
    """Every line, stale or not, as 0001.wav with its words in 0001.txt. Earlier files are left alone."""

    def __init__(self, voices: Voices, folder: Path) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            taken = [int(file.stem) for file in folder.iterdir() if file.stem.isdecimal()]
        except OSError as error:
            raise CompanionError(f"Cannot write speech in {folder}: {error.strerror}") from error
        self._folder, self._number = folder, max(taken, default=0)
        super().__init__(voices)

    def _read(self, line: Utterance) -> None:
        clip = self._voices.say(line.words, line.language)
        self._number += 1
        (self._folder / f"{self._number:04}.wav").write_bytes(clip.wav)
        (self._folder / f"{self._number:04}.txt").write_text(line.words + "\n", "utf-8")

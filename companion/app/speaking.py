"""Joins the script of what to say to whoever reads it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from companion.app import notices
from companion.game.events import Event
from companion.presenter.lesson import LessonScene
from companion.presenter.scene import Scene
from companion.presenter.snapshot import Notice
from companion.presenter.spoken import Verbosity
from companion.referee.referee import Referee
from companion.settings import Settings
from companion.speech.reader import Aloud, Reader, ToFolder
from companion.speech.script import Script
from companion.speech.voices import NoVoice, Voices
from hardware.errors import NoSpeaker
from hardware.rig import Audio
from hardware.speaker import Speaker


class Speaking:
    """With no reader it is silent."""

    def __init__(self, reader: Reader | None = None) -> None:
        self.script = Script()
        self.reader = reader
        self._ready_in: str | None = None

    @classmethod
    def of(cls, audio: Audio, folder: Path | None, aloud: bool) -> Self:
        """A `folder` takes the speaker's place. Raises CompanionError if it cannot be made."""
        voices = Voices(Path(audio.piper))
        if folder:
            return cls(ToFolder(voices, folder))
        return cls(Aloud(voices, Speaker(audio.device)) if aloud and audio.device else None)

    @property
    def audible(self) -> bool:
        return self.reader is not None and self.script.level > Verbosity.OFF

    @property
    def notice(self) -> Notice | None:
        trouble = self.reader.trouble if self.reader and self.audible else None
        if trouble is None:
            return None
        texts = {NoSpeaker: notices.NO_SPEAKER, NoVoice: notices.NO_VOICE}
        return Notice(texts.get(type(trouble), notices.SPEECH_UNSAVED), str(trouble))

    def set_up(self, settings: Settings) -> None:
        self.script.level = Verbosity[settings.speech.upper()]
        if self.reader:
            self.reader.volume = settings.speech_volume
        if self.reader and self.audible and settings.language != self._ready_in:
            self._ready_in = settings.language
            self.reader.warm_up(settings.language)

    def hear(self, events: Sequence[Event], referee: Referee) -> None:
        if self.reader:
            self.script.hear(events, referee.options, referee.view.remark)

    def follow(
        self, settings: Settings, scene: Scene | None, lesson: LessonScene | None, hidden: bool
    ) -> None:
        if self.reader:
            self.set_up(settings)
            self.script.follow(scene, lesson, hidden)
            for line in self.script.take():
                self.reader.read(line)

    def close(self) -> None:
        if self.reader:
            self.reader.close()

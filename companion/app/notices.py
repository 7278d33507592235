"""Lasting faults, in the players' words. The technical cause goes beside them."""

from collections.abc import Callable, Mapping

from companion.language import N_, _
from companion.presenter.snapshot import Notice
from companion.storage.database import Full, Newer, StorageError
from companion.storage.salvage import Salvaged
from hardware.errors import BadRecording, CameraError, CameraFault

CAMERA = {
    CameraFault.ABSENT: N_("No camera was found. The dice tracker works without one."),
    CameraFault.BUSY: N_("Another program is using the camera."),
    CameraFault.UNPLUGGED: N_("The camera was unplugged. Plug it in again."),
    CameraFault.HUNG: N_("The camera has stopped. Trying again."),
    CameraFault.UNUSABLE: N_("The camera cannot be used."),
}
STORAGE = {
    Full: N_("The disk is full, so this game is not being saved."),
    Newer: N_("The saved games are from a newer version, so this game is not being saved."),
}
NOT_SAVING = N_("This game is not being saved.")
SET_ASIDE = N_("The file of saved games was damaged, and some games may be lost or cut short.")
SALVAGED = N_("The file of saved games was damaged, but every game has been saved from it.")
NOT_RESUMED = N_("The last game could not be resumed.")
UNREADABLE_PICTURE = N_("The camera's picture could not be read. Trying again.")
DAMAGED_RECORDING = N_("Part of the recording is damaged.")
NOT_RECORDING = N_("The recording is not being saved.")
SETTINGS_UNREAD = N_("The settings could not be read, so the usual ones are in use.")
SETTINGS_UNSAVED = N_("The settings could not be saved.")
KEYS_UNSAVED = N_("The new links could not be saved, so the old ones may work again after a restart.")
BAD_CONFIG = N_("The rig's file has a mistake, so the buttons and lights are off.")
NO_PINS = N_("No buttons or lights: use the keyboard or touch.")
NO_SPEAKER = N_("There is no speaker, so nothing is said aloud.")
NO_VOICE = N_("There is no voice, so nothing is said aloud.")
SPEECH_UNSAVED = N_("The speech is not being saved.")
NO_DISPLAY = N_("Running on without a display.")
NO_SHUTDOWN = N_("The computer could not be switched off.")
PASSING_SECONDS = 15.0


def of_pictures(error: Exception) -> Notice:
    if isinstance(error, CameraError):
        return Notice(CAMERA[error.fault], str(error))
    if isinstance(error, BadRecording):
        return Notice(DAMAGED_RECORDING, str(error))
    return Notice(UNREADABLE_PICTURE, repr(error))


def of_storage(error: StorageError) -> Notice:
    return Notice(STORAGE.get(type(error), NOT_SAVING), str(error))


def of_salvage(salvaged: Salvaged) -> Notice:
    return Notice(SALVAGED if salvaged.complete else SET_ASIDE, str(salvaged))


class NoticeBoard:
    """One notice for each topic. Each is also said once on the terminal, as it goes up."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.shown: tuple[Notice, ...] = ()
        self._say = say
        self._posted: Mapping[str, tuple[Notice, float]] = {}
        self._now = 0.0

    def post(self, topic: str, notice: Notice | None, *, passing: bool = False) -> None:
        """None takes the topic's notice down. A `passing` one comes down by itself."""
        before = self._posted[topic][0] if topic in self._posted else None
        if notice == before:
            return
        posted = {name: entry for name, entry in self._posted.items() if name != topic}
        if notice:
            self.mention(notice)
            posted[topic] = notice, self._now + PASSING_SECONDS if passing else float("inf")
        self._posted, self.shown = posted, tuple(notice for notice, _until in posted.values())

    def mention(self, notice: Notice) -> None:
        """On the terminal alone."""
        text = _(notice.text)
        self._say(text if notice.detail in text else f"{text} ({notice.detail})")

    def tick(self, now: float) -> None:
        """`now` counts from the program's start."""
        self._now = now
        for topic, (_notice, until) in self._posted.items():
            if now > until:
                self.post(topic, None)

"""Stores the camera's pictures with the events that they show."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from companion.app.album import Album, Shot
from companion.app.preferences import Preferences
from companion.app.session import Session
from companion.game.events import Doubt, Event
from companion.storage.pictures import Pictures, moments


class Photographer:
    """A doubt always gets its picture. Other events get theirs while the phone page is on."""

    def __init__(self, folder: Path, session: Session, preferences: Preferences) -> None:
        self.album = Album()
        self._pictures, self._session, self._preferences = Pictures(folder), session, preferences
        self._saver = ThreadPoolExecutor(1, "pictures")

    def hear(self, events: Sequence[Event], _referee: object) -> None:
        wanted = (event for event in events if self._preferences.settings.phone or isinstance(event, Doubt))
        for t in moments(wanted):
            if (id := self._session.id) and (shot := self.album.at(t)):
                self._saver.submit(self._save, id, t, shot)

    def close(self) -> None:
        self._saver.shutdown()

    def _save(self, id: int, t: float, shot: Shot | bytes) -> None:
        self._pictures.add(id, t, shot if isinstance(shot, bytes) else shot.jpeg)

"""Answers what the screen and the phone page ask for. It is their `Host`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.errors import CompanionError
from companion.language import _
from companion.loop import notices
from companion.loop.feeds import Feed
from companion.loop.notices import NoticeBoard
from companion.loop.options import FirstGame
from companion.loop.players import Players
from companion.loop.preferences import Preferences
from companion.loop.replay import Replay
from companion.loop.reviews import Reviews
from companion.loop.session import Session
from companion.loop.speaking import Speaking
from companion.presenter.host import Notice, StoredGame
from companion.records.log import Summary
from companion.referee.commands import Command, PauseClock
from companion.referee.events import Event
from companion.referee.games import resume
from companion.referee.options import Board
from companion.referee.view import BackgammonView, View
from companion.settings import Settings, SettingsError
from companion.tutor.tutor import Tutor
from companion.tutor.views import LessonInput
from hardware.errors import HardwareError
from hardware.service import Service
from vision.evidence import Corners


@dataclass(eq=False)
class Controller:
    session: Session
    feed: Feed
    preferences: Preferences
    tutor: Tutor
    notices: NoticeBoard
    service: Service
    reviews: Reviews
    speaking: Speaking
    quitting: bool = False
    tested_lights: frozenset[str] | None = None
    beeping: bool = False  # the buzzer is to be tested
    renewing_links: bool = False
    showing_game: bool = False  # a phone has acted on the game, so the screen is to turn to it
    _holding_clock: bool = False
    _pupil: int = 0  # whose own mistakes are being practised

    @property
    def players(self) -> Players:
        return Players(self.session.store, self.reviews, self.preferences, self.save_settings)

    def command(self, command: Command) -> None:
        self.session.do(command, self.feed.now())

    def hold_clock(self, held: bool) -> None:
        """Keep the clock stopped while the game is out of sight. Only a clock stopped so is started again."""
        view = self.session.view
        clocks = view.clocks if view and view.clocks and view.clocks.running else None
        if clocks and held and not clocks.paused:
            self.command(PauseClock())
            self._holding_clock = True
        elif self._holding_clock and not held:
            self._holding_clock = False
            if clocks and clocks.paused:
                self.command(PauseClock())

    def new_game(self, board: Board, game: str | None) -> None:
        self.session.begin(board, game)

    def first_game(self, board: Board, game: str, alone: bool) -> None:
        self.session.begin(board, game, FirstGame(alone))
        self.tutor.start_first_game()

    def save_settings(self, settings: Settings, next_game_only: bool = False) -> None:
        settings = self.players.following(settings)
        try:
            self.preferences.change(settings)
            self.notices.post("settings", None)
        except SettingsError as error:
            self.notices.post("settings", Notice(notices.SETTINGS_UNSAVED, str(error)))
        self.session.change(settings, self.feed.now(), next_game_only=next_game_only)

    def set_corners(self, corners: Corners | None) -> None:
        four = (corners[0], corners[1], corners[2], corners[3]) if corners else None
        self.save_settings(replace(self.preferences.settings, corners=four))

    def test_lights(self, names: frozenset[str] | None) -> None:
        self.tested_lights, self.beeping = names, "buzzer" in (names or ())

    def games(self, offset: int, limit: int) -> Sequence[StoredGame]:
        try:
            with self.session.store.reader() as log:
                return [_listed(game) for game in log.summaries(offset, limit, newest_first=True)]
        except CompanionError as error:
            self._unreadable(error)
            return []

    def replay(self, id: int) -> Sequence[View]:
        events = self._stored(id)
        return Replay(events) if events else []

    def can_resume(self, id: int) -> bool:
        events = self._stored(id)
        if not events:
            return False
        view = resume(events).view
        lost = isinstance(view, BackgammonView) and view.options.board is Board.SCREEN and not view.position
        return not (lost or (view.result and view.result.final))

    def resume(self, id: int) -> None:
        if self.can_resume(id):
            self._holding_clock = self._holding_clock and id == self.session.id
            self.session.resume(id, self._stored(id))

    def delete(self, id: int) -> None:
        try:
            self.erase(id)
        except CompanionError as error:
            self.notices.post("reading", Notice(notices.NOT_DELETED, str(error)), passing=True)

    def erase(self, id: int) -> None:
        """As `delete`, but raises StorageError."""
        self.reviews.stop(id)
        self.session.delete(id)

    def review(self, id: int | None) -> None:
        referee = self.session.dispatcher.referee
        events = self._stored(id) if id is not None else referee.events if referee else ()
        in_play = None if self.session.store.trouble else self.session.id
        self.reviews.show(in_play if id is None else id, events)

    def help(self) -> None:
        self.tutor.help()

    def teach(self, answer: bool) -> None:
        self.tutor.answer(answer)

    def say_again(self) -> None:
        self.speaking.script.again()

    def read_aloud(self, words: str) -> None:
        self.speaking.script.read_page(words)

    def lesson(self, name: str | None) -> None:
        camera = self.feed.sight is not None and not self.feed.ended
        self.tutor.start_lesson(name, camera)
        if name and camera and self.feed.look:  # the board may be set up already, and so not change
            self.tutor.see(self.feed.look)

    def lesson_input(self, given: LessonInput) -> None:
        self.tutor.lesson_input(given)

    def practise(self, lesson: str | None) -> None:
        try:
            self._pupil = self.players.current()
            puzzles = lesson or self.players.progress(self._pupil).due
        except CompanionError as error:
            self._unreadable(error)
            return
        self.tutor.start_practice(puzzles, self.feed.sight is not None and not self.feed.ended)
        if self.feed.look:
            self.tutor.see(self.feed.look)

    def note_attempts(self) -> None:
        if attempts := self.tutor.take_attempts():
            with suppress(CompanionError):  # the store has a notice of its own, and the puzzle comes back
                self.players.note(self._pupil, attempts)

    def renew_links(self) -> None:
        self.renewing_links = True

    def shut_down(self) -> None:
        try:
            self.service.power_off()  # SIGTERM follows, and ends the loop
        except HardwareError as error:
            self.notices.post("shutdown", Notice(notices.NO_SHUTDOWN, str(error)), passing=True)

    def quit(self) -> None:
        self.quitting = True

    def _stored(self, id: int) -> Sequence[Event]:
        try:
            with self.session.store.reader() as log:
                return log.events(id)
        except CompanionError as error:
            self._unreadable(error)
            return ()

    def _unreadable(self, error: CompanionError) -> None:
        self.notices.post("reading", Notice(notices.UNREADABLE_GAME, str(error)), passing=True)


def _listed(game: Summary) -> StoredGame:
    white, black = game.names
    title = f"{white or _('White')} – {black or _('Black')}"
    result = f"{game.score[0]}–{game.score[1]}" if game.score else ""
    date = game.started[:16].replace("T", " ") if game.started[:10] == game.date else game.date
    return StoredGame(game.id, game.game, game.moves, game.finished, title, result, date)

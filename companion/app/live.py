"""The live companion. Each beat takes what the camera, buttons and phone bring to the table, and shows it."""

import gc
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from companion.analysis.review import Review
from companion.app import notices, personal, signals
from companion.app.devices import Devices
from companion.app.games import Games
from companion.app.notices import NoticeBoard
from companion.app.players import Players
from companion.app.preferences import Preferences
from companion.app.reviews import Reviews
from companion.app.speaking import Speaking
from companion.app.studying import Studying
from companion.app.table import NO_AID, LiveTable
from companion.errors import CompanionError
from companion.game.events import Event
from companion.game.record import Record
from companion.presenter.choices import Tutoring
from companion.presenter.guard import Guard
from companion.presenter.players import Profile
from companion.presenter.scene import Scene
from companion.presenter.snapshot import Notice, PhoneStatus, Snapshot
from companion.referee.commands import Button, Command, PauseClock
from companion.referee.referee import Referee
from companion.referee.view import Clocks
from companion.settings import Settings, SettingsError
from companion.storage.roster import Roster
from hardware.buzzer import Sound
from hardware.errors import HardwareError
from hardware.service import Service

BEAT_SECONDS = 0.01

Reply = TypeVar("Reply")


class Remote(Protocol):
    """The phone page."""

    status: PhoneStatus

    @property
    def wants_camera(self) -> bool: ...
    def show(self, snapshot: Snapshot) -> None: ...
    def renew_links(self) -> None: ...
    def close(self) -> None: ...


class App:
    """All on one thread, which never waits for the camera, vision or an engine. Other threads `ask`."""

    def __init__(
        self,
        table: LiveTable,
        preferences: Preferences,
        board: NoticeBoard,
        reviews: Reviews,
        speaking: Speaking,
    ) -> None:
        self.table, self.preferences, self.notices = table, preferences, board
        self.reviews, self.speaking = reviews, speaking
        self.games = Games(table.session.store, self._changing)
        self.studying = Studying(table)
        self.players = Players(table.session.store, self._people_changed)
        self.devices, self.service = Devices(), Service()
        self.remote: Remote | None = None
        self.clock = time.monotonic
        self._requests: SimpleQueue[tuple[Callable[[App], Any], Future[Any]]] = SimpleQueue()
        self._guard = Guard()  # for the buttons, when there is no screen
        self._began = self.clock()
        self._running, self._over = True, False
        self._speech_notice: Notice | None = None
        self._clocks: Clocks | None = None
        table.session.listeners.append(self._sound)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    def ask(self, request: Callable[["App"], Reply]) -> "Future[Reply]":
        """From any thread: have this done on the next beat."""
        reply: Future[Reply] = Future()
        self._requests.put((request, reply))
        return reply

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        feed = self.table.feed
        while self._running and not (until() or (feed.hung and self.service.supervised)):
            self.beat()
            if not feed.fast:
                time.sleep(BEAT_SECONDS)

    def quit(self) -> None:
        self._running = False

    def beat(self) -> None:
        screen = self.devices.screen
        self.table.watch(self.settings, aiming=screen is not None and screen.borrows_board)
        self._take_presses()
        self._take_requests()
        self._teach()
        self._count_down()
        self._check()
        self.show()
        hidden = screen is not None and screen.hides_game
        self.speaking.follow(
            self.settings, self.table.scene, self.table.lesson or self.table.setting_out, hidden
        )
        self._tidy_up()
        self.service.ping()

    def show(self) -> None:
        table, screen, now = self.table, self.devices.screen, self.clock()
        if screen:
            screen.tick(self.snapshot(), now)
            table.hold_clock("screen", screen.hides_game)
        elif scene := table.scene:
            for button, choice in scene.buttons.items():
                self._guard.show(button, choice.label, choice.pause, now)
        if self.remote:
            self.remote.show(self.snapshot())
        table.feed.keep_preview(any(viewer and viewer.wants_camera for viewer in (screen, self.remote)))
        self.devices.light(signals.lights(None if table.tutor.lesson else table.scene, table.feed.sight, now))

    def snapshot(self) -> Snapshot:
        feed, preview = self.table.feed, self.table.feed.preview
        return Snapshot(
            settings=self.settings,
            scene=self.table.scene,
            id=self.table.session.id,
            lesson=self.table.lesson,
            setting_out=self.table.setting_out,
            sight=feed.sight,
            look=feed.look,
            frame=preview.image,
            troubles=preview.troubles,
            recording=feed.shown_beside_board,
            notices=self.notices.shown,
            gpio=self.devices.panel is not None,
            speaks=self.speaking.audible,
            can_shut_down=self.service.can_power_off,
            phone=self.remote.status if self.remote else None,
        )

    def change_settings(self, changes: Mapping[str, Any], this_game: bool = False) -> SettingsError | None:
        """For the next game, and if asked for this one. They hold even if they cannot be saved."""
        settings, trouble = replace(self.settings, **changes), None
        if personal.concerns_people(self.settings, settings):
            with suppress(CompanionError), self.table.session.store.writer() as log:  # it has its own notice
                settings = personal.changed(self.settings, settings, log.roster)
        try:
            self.preferences.change(settings)
        except SettingsError as error:
            trouble = error
        self.notices.post("settings", Notice(notices.SETTINGS_UNSAVED, str(trouble)) if trouble else None)
        self.table.session.change(settings, self.table.now, changes.keys() if this_game else ())
        return trouble

    def profile(self, id: int | None = None) -> Profile:
        """Of a person, or whoever is at the screen. Asking begins the analysis of the games that it lacks."""
        profile = self.players.profile(self.players.at_screen(self.settings.person) if id is None else id)
        self.reviews.catch_up(profile.progress.unreviewed)
        return profile

    def review(self, id: int | None = None) -> Review | None:
        """Of a stored game, or the one in play, as far as it has come."""
        session = self.table.session
        if self.table.unaided and id in (None, session.id):
            return Review("", trouble=NO_AID)
        if id is None and session.dispatcher.referee and (session.store.trouble or not session.store.folder):
            return self.reviews.of_unstored(session.dispatcher.referee.record.copy())
        return self.reviews.of(stored) if (stored := id or session.id) else None

    def record(self, id: int | None = None) -> Record[Any] | None:
        """Of a stored game, or the one in play. Raises CompanionError."""
        referee = self.table.session.dispatcher.referee
        return self.games.record(id) if id else referee.record if referee and referee.record.events else None

    def shut_down(self) -> None:
        try:
            self.service.power_off()  # SIGTERM follows, and ends the loop
        except HardwareError as error:
            self.notices.post("shutdown", Notice(notices.NO_SHUTDOWN, str(error)), passing=True)

    def show_game(self) -> None:
        """A phone has acted on the game, so the screen turns to it."""
        if self.devices.screen:
            self.devices.screen.show_game()

    def _take_presses(self) -> None:
        screen, panel = self.devices.screen, self.devices.panel
        for press in panel.presses() if panel else ():
            self.show()  # the last press may have changed what the buttons do
            if screen:
                screen.press(press.button, press.held)
            elif scene := self.table.scene:
                self._press_without_screen(Button(press.button), scene)

    def _press_without_screen(self, button: Button, scene: Scene) -> None:
        """There is no menu to open, so Help only stops the clock."""
        action, now = scene.buttons[button].action, self.clock()
        if not (self._guard.is_double(button, scene.number, now) or self._guard.is_late(button, now)):
            self.table.act(scene.number, action if isinstance(action, Command | Tutoring) else PauseClock())

    def _take_requests(self) -> None:
        while not self._requests.empty():
            request, reply = self._requests.get()
            if reply.set_running_or_notify_cancel():
                try:
                    reply.set_result(request(self))
                except Exception as error:  # it is the asker's to report, and the game goes on
                    reply.set_exception(error)

    def _teach(self) -> None:
        table = self.table
        table.teach(self.settings, self.clock())
        if not table.feed.shown_beside_board:  # a film's viewer has not asked for more work
            self.reviews.follow(table.session.view, self.clock())
        if progress := table.tutor.progress():
            self.change_settings(progress)

    def _count_down(self) -> None:
        view, before = self.table.session.view, self._clocks
        self._clocks = view.clocks if view else None
        if self.settings.sound and signals.runs_low(before, self._clocks):
            self.devices.play(Sound.LOW_TIME)

    def _check(self) -> None:
        """Try again what has failed, and put up or take down its notice."""
        board, feed, store = self.notices, self.table.feed, self.table.session.store
        store.retry()
        self.devices.retry()
        board.tick(self.clock() - self._began)
        board.post("pictures", notices.of_pictures(feed.error) if feed.error else None)
        board.post("storage", notices.of_storage(store.trouble) if store.trouble else None)
        board.post("damage", notices.of_salvage(store.salvaged) if store.salvaged else None)
        if (notice := self.speaking.notice) != self._speech_notice:
            self._speech_notice = notice  # many rigs have no speaker, so it is told once
            board.post("speech", notice, passing=True)
        if recorder := feed.recorder:
            recorder.keep_up()
            board.post(
                "recorder", Notice(notices.NOT_RECORDING, recorder.trouble) if recorder.trouble else None
            )

    def _changing(self, id: int) -> AbstractContextManager[None]:
        self.reviews.stop(id)
        return self.table.changing(id)

    def _people_changed(self, roster: Roster) -> None:
        if view := self.table.session.view:
            self.table.session.amend(personal.respelt_seats(view.options, roster), self.table.now)
        self.change_settings(personal.respelt(self.settings, roster))

    def _tidy_up(self) -> None:
        """Collect garbage once a result is on the screen, when nobody is waiting."""
        scene, was_over = self.table.scene, self._over
        self._over = scene is not None and scene.over
        if self._over and not was_over:
            gc.collect()

    def _sound(self, events: Sequence[Event], referee: Referee) -> None:
        if self.settings.sound and (sound := signals.sound(events, referee.options.mode)):
            self.devices.play(sound)

"""The live loop: each beat takes what the camera, buttons and tutor bring to the referee and the screen."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from companion.loop import notices, signals
from companion.loop.controller import Controller
from companion.loop.devices import Devices
from companion.loop.eye import Aim, Glimpse
from companion.presenter.host import Notice, PhoneStatus, State
from companion.referee.commands import Button, PauseClock, Press
from companion.referee.events import Event
from companion.referee.referee import Referee
from companion.tutor.views import Phase, Topic
from hardware.buzzer import Sound
from vision.evidence import Confirmed

BEAT_SECONDS = 0.01


class Remote(Protocol):
    """The phone page."""

    status: PhoneStatus

    @property
    def wants_camera(self) -> bool: ...
    def take_requests(self) -> None: ...
    def show(self, state: State) -> None: ...
    def close(self) -> None: ...


class LiveLoop:
    """All on one thread, which never waits for the camera, vision or an engine."""

    def __init__(self, controller: Controller, devices: Devices, remote: Remote | None = None) -> None:
        self.controller, self.devices, self.remote = controller, devices, remote
        self._began = time.monotonic()
        self._finished = False
        self._speech_notice: Notice | None = None
        controller.session.listeners.append(self._sound)

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        controller = self.controller
        while not (
            controller.quitting or until() or (controller.feed.hung and controller.service.supervised)
        ):
            self.beat()
            if not controller.feed.fast:
                time.sleep(BEAT_SECONDS)

    def beat(self) -> None:
        now = time.monotonic()
        self._watch()
        self._take_presses()
        if self.remote:
            self.remote.take_requests()
        self._teach(now)
        self._check(now)
        self.show(now)
        self.controller.speaking.follow(self._state())
        self.controller.service.ping()

    def show(self, now: float) -> None:
        controller, screen, panel = self.controller, self.devices.screen, self.devices.panel
        if screen:
            if controller.showing_game:
                controller.showing_game = False
                screen.show_game()
            screen.tick(self._state(), now)
            controller.hold_clock(screen.hides_game)
        if self.remote:
            self.remote.show(self._state())
        previewing = any(viewer and viewer.wants_camera for viewer in (screen, self.remote))
        if controller.feed.previewing and not previewing:
            controller.feed.aimed()
        controller.feed.previewing = previewing
        if panel:
            view, tested = (
                None if controller.tutor.lesson else controller.session.view,
                controller.tested_lights,
            )
            panel.light(signals.lights(view, controller.feed.sight, now) if tested is None else tested)
            if controller.beeping:
                controller.beeping = False
                panel.play(Sound.REPAIRED)

    def _watch(self) -> None:
        controller, feed = self.controller, self.controller.feed
        feed.eye.aim = Aim(
            controller.tutor.lesson_game or controller.session.dispatcher.game,
            controller.preferences.settings.corners,
        )
        for glimpse in feed.glimpses():
            self._pass_on(glimpse)
        if feed.ended and not self._finished:
            self._finished = True
            controller.session.finish(feed.now())

    def _pass_on(self, glimpse: Glimpse) -> None:
        controller = self.controller
        if controller.tutor.lesson:
            controller.session.dispatcher.note(glimpse, deliver_later=False)
            if glimpse.look and controller.tutor.see(glimpse.look):
                controller.feed.eye.confirm(Confirmed.as_read(glimpse.look))
        elif self.devices.guiding:  # aiming the camera at a board is not yet a game
            controller.session.dispatcher.note(glimpse, deliver_later=True)
        else:
            controller.session.see(glimpse)

    def _take_presses(self) -> None:
        screen, panel = self.devices.screen, self.devices.panel
        for press in panel.presses() if panel else ():
            if screen:
                self.show(time.monotonic())  # a button does what the screen says of it after the last press
                screen.press(press.button, press.held)
            elif (teaching := self.controller.tutor.teaching) and teaching.topic is Topic.RULE:
                self.controller.help()
            else:  # with no menu to open, Help only stops the clock
                button = Button(press.button)
                self.controller.command(PauseClock() if button is Button.HELP else Press(button))

    def _teach(self, now: float) -> None:
        controller, settings = self.controller, self.controller.preferences.settings
        lesson = controller.tutor.lesson
        controller.tutor.follow(None if lesson else controller.session.view, settings, now)
        controller.note_attempts()
        if not controller.feed.shown_beside_board:  # a film's viewer has not asked for more work
            controller.reviews.follow(controller.session.view, now)
        for command in controller.tutor.commands():
            controller.command(command)
        if lesson and lesson.phase is Phase.DONE and lesson.name not in settings.lessons_done:
            controller.save_settings(replace(settings, lessons_done=(*settings.lessons_done, lesson.name)))

    def _check(self, now: float) -> None:
        """Try again what has failed, and put up or take down its notice."""
        board, feed, store = self.controller.notices, self.controller.feed, self.controller.session.store
        store.retry()
        self.devices.retry(now)
        board.tick(now - self._began)
        board.post("pictures", notices.of_pictures(feed.error) if feed.error else None)
        board.post("storage", notices.of_storage(store.trouble) if store.trouble else None)
        board.post("damage", notices.of_salvage(store.salvaged) if store.salvaged else None)
        if (notice := self.controller.speaking.notice) != self._speech_notice:
            self._speech_notice = notice  # many rigs have no speaker, so it is told once
            board.post("speech", notice, passing=True)
        trouble = feed.recorder.trouble if feed.recorder else None
        board.post("recorder", Notice(notices.NOT_RECORDING, trouble) if trouble else None)

    def _state(self) -> State:
        controller, feed, preview = self.controller, self.controller.feed, self.controller.feed.preview
        return State(
            settings=controller.preferences.settings,
            game=controller.session.view,
            teaching=controller.tutor.teaching,
            lesson=controller.tutor.lesson,
            review=controller.reviews.shown,
            sight=feed.sight,
            look=feed.look,
            frame=preview.image,
            troubles=preview.troubles,
            recording=feed.shown_beside_board,
            notices=controller.notices.shown,
            gpio=self.devices.panel is not None,
            speaks=controller.speaking.audible,
            can_shut_down=controller.service.can_power_off,
            phone=self.remote.status if self.remote else None,
        )

    def _sound(self, events: Sequence[Event], referee: Referee) -> None:
        sound = signals.sound(events, referee.options.mode)
        if sound and self.devices.panel and self.controller.preferences.settings.sound:
            self.devices.panel.play(sound)

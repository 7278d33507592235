"""The live loop: each beat takes what the camera, buttons and tutor bring to the referee and the screen."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from companion.loop import notices, signals
from companion.loop.desk import Desk
from companion.loop.eye import Aim, Glimpse
from companion.loop.fittings import Fittings
from companion.referee.base import Referee
from companion.referee.commands import Button, Press
from companion.referee.events import Event
from companion.screen.host import Notice, State
from companion.tutor.views import Phase
from hardware.buzzer import Sound

BEAT_SECONDS = 0.01


class Live:
    """All on one thread, which never waits for the camera, vision or an engine."""

    def __init__(self, desk: Desk, fittings: Fittings) -> None:
        self.desk, self.fittings = desk, fittings
        self._began = time.monotonic()
        self._finished = False
        desk.sitting.listeners.append(self._sound)

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        desk = self.desk
        while not (desk.quitting or until() or (desk.feed.wedged and desk.service.supervised)):
            self.beat()
            if not desk.feed.hurried:
                time.sleep(BEAT_SECONDS)

    def beat(self) -> None:
        now = time.monotonic()
        self._watch()
        self._take_presses()
        self._teach(now)
        self._check(now)
        self.show(now)
        self.desk.service.ping()

    def show(self, now: float) -> None:
        desk, screen, panel = self.desk, self.fittings.screen, self.fittings.panel
        if screen:
            screen.tick(self._state(), now)
            if desk.feed.previewing and not screen.wants_camera:
                desk.feed.aimed()
            desk.feed.previewing = screen.wants_camera
        if panel:
            view, tested = None if desk.tutor.lesson else desk.sitting.view, desk.tested_lights
            panel.light(signals.lights(view, desk.feed.sight, now) if tested is None else tested)
            if desk.beeping:
                desk.beeping = False
                panel.play(Sound.REPAIRED)

    def _watch(self) -> None:
        desk, feed = self.desk, self.desk.feed
        feed.eye.aim = Aim(
            desk.tutor.lesson_game or desk.sitting.table.game, desk.preferences.settings.corners
        )
        for glimpse in feed.glimpses():
            self._pass_on(glimpse)
        if feed.ended and not self._finished:
            self._finished = True
            desk.sitting.finish(feed.now())

    def _pass_on(self, glimpse: Glimpse) -> None:
        desk = self.desk
        if desk.tutor.lesson:
            desk.sitting.table.note(glimpse, heed_later=False)
            if glimpse.look and desk.tutor.see(glimpse.look):
                desk.feed.eye.confirm(glimpse.look)
        elif self.fittings.guiding:  # aiming the camera at a board is not yet a game
            desk.sitting.table.note(glimpse, heed_later=True)
        else:
            desk.sitting.see(glimpse)

    def _take_presses(self) -> None:
        screen, panel = self.fittings.screen, self.fittings.panel
        for press in panel.presses() if panel else ():
            if screen:
                self.show(time.monotonic())  # a button does what the screen says of it after the last press
                screen.press(press.button, press.held)
            else:
                self.desk.command(Press(Button(press.button)))

    def _teach(self, now: float) -> None:
        desk, settings = self.desk, self.desk.preferences.settings
        lesson = desk.tutor.lesson
        desk.tutor.follow(None if lesson else desk.sitting.view, settings, now)
        for command in desk.tutor.commands():
            desk.command(command)
        if lesson and lesson.phase is Phase.DONE and lesson.name not in settings.lessons_done:
            desk.save_settings(replace(settings, lessons_done=(*settings.lessons_done, lesson.name)))

    def _check(self, now: float) -> None:
        """Try again what has failed, and put up or take down its notice."""
        board, feed, keeper = self.desk.notices, self.desk.feed, self.desk.sitting.keeper
        keeper.retry()
        self.fittings.retry(now)
        board.tick(now - self._began)
        board.post("pictures", notices.of_pictures(feed.error) if feed.error else None)
        board.post("storage", notices.of_storage(keeper.trouble) if keeper.trouble else None)
        board.post("damage", Notice(notices.SET_ASIDE, str(keeper.set_aside)) if keeper.set_aside else None)
        trouble = feed.recorder.trouble if feed.recorder else None
        board.post("recorder", Notice(notices.NOT_RECORDING, trouble) if trouble else None)

    def _state(self) -> State:
        desk, feed, preview = self.desk, self.desk.feed, self.desk.feed.preview
        return State(
            settings=desk.preferences.settings,
            game=desk.sitting.view,
            teaching=desk.tutor.teaching,
            lesson=desk.tutor.lesson,
            review=desk.tutor.review,
            sight=feed.sight,
            look=feed.look,
            frame=preview.image,
            troubles=preview.troubles,
            notices=desk.notices.shown,
            gpio=self.fittings.panel is not None,
            can_shut_down=desk.service.can_power_off,
        )

    def _sound(self, events: Sequence[Event], referee: Referee[Any]) -> None:
        sound = signals.sound(events, referee.options.mode)
        if sound and self.fittings.panel and self.desk.preferences.settings.sound:
            self.fittings.panel.play(sound)

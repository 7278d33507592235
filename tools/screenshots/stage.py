"""The real screen on SDL's dummy driver, with a stand-in for the app that only notes what it is asked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

import pygame

from companion.analysis.review import Review
from companion.app.devices import Devices
from companion.app.games import Games
from companion.app.live import App
from companion.app.players import Players
from companion.app.studying import Studying
from companion.app.table import LiveTable
from companion.game.record import Record
from companion.language import _, set_language
from companion.presenter.lesson import lesson_scene
from companion.presenter.scene import scene_of
from companion.presenter.snapshot import Snapshot
from companion.presenter.standings import Evening, evening
from companion.referee.view import GameView
from companion.screen.kit.box import Point
from companion.screen.screen import Screen
from companion.screen.ui import Ui
from companion.settings import Settings
from companion.speech.script import Script
from companion.storage.summaries import Summary
from companion.teaching.study.study import Origin
from companion.teaching.tutor import Tutor
from companion.teaching.views import LessonView, Teaching
from tools.screenshots import family
from tools.screenshots.studies import REDOUBLE, glanced_scene

REPORT = Path("/var/lib/companion/reports/3.zip")
Stored = Sequence[tuple[Summary, Record[Any]]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Props(Snapshot):
    """A snapshot, with the views that its scenes are to be made of."""

    game: GameView | None = None
    teaching: Teaching | None = None
    exercise: LessonView | None = None
    to_set_out: LessonView | None = None
    review: Review | None = None


class Noting:
    """Has the `given` attributes. A call of any other method of that `kind` is added to `calls`."""

    def __init__(self, kind: type, calls: list[tuple[Any, ...]], **given: object) -> None:
        vars(self).update(given, _kind=kind, _calls=calls)

    def __getattr__(self, name: str) -> Callable[..., None]:
        getattr(self._kind, name)
        return lambda *arguments: self._calls.append((name, *arguments))


class Stage:
    def __init__(
        self, state: Props, size: tuple[int, int] = (800, 480), start: str = "home", stored: Stored = ()
    ) -> None:
        self.state, self.stored = state, stored
        self.calls: list[tuple[Any, ...]] = []
        self.now = 0.0
        self.games = Noting(
            Games,
            self.calls,
            summaries=self._summaries,
            record=self._record,
            evenings=lambda: [self._evening("Club night")],
            evening=self._evening,
        )
        self.table = Noting(
            LiveTable,
            self.calls,
            tutor=Noting(Tutor, self.calls),
            report=lambda: REPORT,
            refuse_aid=lambda: None,
            stop_setting_out=self._stop_setting_out,
        )
        self.studying = Noting(
            Studying, self.calls, scene=glanced_scene, seen=lambda _: Origin(position=REDOUBLE)
        )
        self.players = Noting(Players, self.calls, people=lambda: family.PEOPLE, add=family.person)
        self.speaking = SimpleNamespace(script=Noting(Script, self.calls))
        self.devices, self.remote = Noting(Devices, self.calls), None
        self.screen = Screen(cast(App, self), start, size=size)
        self.wait()

    @property
    def settings(self) -> Settings:
        return self.state.settings

    def snapshot(self) -> Snapshot:
        state = self.state
        set_language(state.settings.language)
        return replace(
            Snapshot(**{field.name: getattr(state, field.name) for field in fields(Snapshot)}),
            scene=state.game and scene_of(state.game, state.sight, state.teaching or Teaching()),
            lesson=state.exercise and lesson_scene(state.exercise, state.sight, state.look),
            setting_out=state.to_set_out and lesson_scene(state.to_set_out, state.sight),
        )

    def change_settings(self, changes: Mapping[str, Any], this_game: bool = False) -> None:
        self.state = replace(self.state, settings=replace(self.settings, **changes))

    def profile(self, id: int | None) -> object:
        return family.profile(id or 1)

    def review(self, id: int | None) -> Review | None:
        return self.state.review

    def record(self, id: int | None) -> Record[Any] | None:
        return self._record(id) if id else None

    def quit(self) -> None:
        self.calls.append(("quit",))

    def shut_down(self) -> None:
        self.calls.append(("shut_down",))

    def _stop_setting_out(self) -> None:
        self.state = replace(self.state, to_set_out=None)

    def _summaries(self, offset: int, limit: int, newest_first: bool) -> list[Summary]:
        return [game for game, _record in self.stored[offset : offset + limit]]

    def _evening(self, name: str) -> Evening:
        return evening(name, [game for game, _record in self.stored if game.event == name])

    def _record(self, id: int) -> Record[Any]:
        return next(record for game, record in self.stored if game.id == id)

    @property
    def ui(self) -> Ui:
        assert self.screen.ui
        return self.screen.ui

    def wait(self, seconds: float = 2) -> None:
        """What has been posted is handled at once. The default outlasts every guard and animation."""
        self.screen.tick(self.snapshot(), self.now)
        if seconds:
            self.now += seconds
            self.screen.tick(self.snapshot(), self.now)

    def show(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)
        self.wait(0)

    def press(self, button: str, held: bool = False) -> None:
        self.screen.press(button, held)
        self.wait()

    def key(self, key: int, character: str = "") -> None:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, unicode=character, mod=0))
        self.wait()

    def click(self, pixel: Point) -> None:
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=1, touch=False))
        self.wait()

    def tap(self, x: float, y: float) -> None:
        """As SDL reports a touch on the Pi's console: from 0 to 1 across the panel, and with no click."""
        for kind in (pygame.FINGERDOWN, pygame.FINGERUP):
            finger = {"touch_id": 1, "finger_id": 0, "x": x, "y": y, "dx": 0.0, "dy": 0.0, "pressure": 1.0}
            pygame.event.post(pygame.event.Event(kind, finger))
        self.wait()

    def touch(self, point: Point) -> None:
        """A point of the canvas."""
        x, y = point[0] / self.ui.canvas.box.w, point[1] / self.ui.canvas.box.h
        for _quarter in range(self.screen.display.rotation // 90):
            x, y = 1 - y, x
        self.tap(x, y)

    def choose(self, name: str) -> None:
        """Touch the first target whose name begins so, on whichever leaf of a menu it is."""
        for _leaf in range(3 if self.ui.page.leaf is not None else 0):
            if not any(target.name.startswith(name) for target in self.ui.targets):
                self.touch(next(target.box.centre for target in self.ui.targets if target.name == _("More")))
        targets = (*self.ui.targets, *self.ui.shortcuts)
        self.touch(next(target.box.centre for target in targets if target.name.startswith(name)))

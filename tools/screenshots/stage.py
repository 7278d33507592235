"""The real screen on SDL's dummy driver, with a host that only notes what it is asked."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, cast

import pygame

from companion.language import _
from companion.presenter.snapshot import Host, Snapshot, StoredGame
from companion.referee.view import GameView
from companion.screen.kit.box import Point
from companion.screen.screen import Screen
from companion.screen.ui import Ui
from companion.settings import Settings
from tools.screenshots.family import Family


class Stage:
    def __init__(
        self,
        state: Snapshot,
        size: tuple[int, int] = (800, 480),
        start: str = "home",
        stored: Sequence[tuple[StoredGame, Sequence[GameView]]] = (),
    ) -> None:
        self.state, self.stored = state, stored
        self.calls: list[tuple[Any, ...]] = []
        self.now = 0.0
        self.players = Family()
        self.screen = Screen(cast(Host, self), start, size=size)
        self.wait()

    def __getattr__(self, name: str) -> Callable[..., None]:
        if not hasattr(Host, name):
            raise AttributeError(name)
        return lambda *arguments: self.calls.append((name, *arguments))

    def save_settings(self, settings: Settings, next_game_only: bool = False) -> None:
        self.state = replace(self.state, settings=settings)

    def games(self, offset: int, limit: int) -> list[StoredGame]:
        return [game for game, _views in self.stored[offset : offset + limit]]

    def replay(self, id: int) -> Sequence[GameView]:
        return next(views for game, views in self.stored if game.id == id)

    def can_resume(self, id: int) -> bool:
        return any(game.id == id and not game.finished for game, _views in self.stored)

    @property
    def ui(self) -> Ui:
        assert self.screen.ui
        return self.screen.ui

    def wait(self, seconds: float = 1) -> None:
        self.now += seconds
        self.screen.tick(self.state, self.now)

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

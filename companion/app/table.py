"""The live table: the game or lesson in play, its scene, and all that can be done to it."""

import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import Any

from companion.app.eye import Aim, Glimpse
from companion.app.feeds import Feed
from companion.app.games import Games
from companion.app.options import GuidedOptions
from companion.app.players import Players
from companion.app.reports import save_report
from companion.app.session import Session
from companion.app.tape import Tape
from companion.errors import CompanionError, Stale
from companion.game.events import ClockMark, Event
from companion.game.options import Board, Mode
from companion.game.record import Record
from companion.language import current_language
from companion.presenter.choices import Destination, Tutoring
from companion.presenter.lesson import LessonScene, lesson_scene
from companion.presenter.scene import Scene, scene_of
from companion.referee.commands import Command, PauseClock
from companion.settings import Settings, data_folder
from companion.storage.log import NoSuchGame
from companion.teaching.practice.puzzle import Puzzle
from companion.teaching.study.setting_out import SettingOut
from companion.teaching.tutor import Tutor
from companion.teaching.views import LessonView, Teaching
from companion.text import phrase
from vision.evidence import Confirmed

NO_AID = phrase("No aid is given during a game in Record mode. Finish it, or begin another.")


def can_resume(record: Record[Any]) -> bool:
    state = record.state
    lost = record.options.board is Board.SCREEN and not state.position
    return not (lost or (state.result and state.result.final))


class LiveTable:
    """For the loop's thread only."""

    def __init__(self, session: Session, feed: Feed, tutor: Tutor) -> None:
        self.session, self.feed, self.tutor = session, feed, tutor
        # Commands take effect at the last glimpse's time, so that no flag falls between scene and press.
        self.now = 0.0
        self._games, self._players = Games(session.store), Players(session.store)
        self._scene: tuple[object, Scene] | None = None
        self._lesson: tuple[object, LessonScene] | None = None
        # It starts from the time, so that a page from before a restart names no scene of this run.
        self._number = time.time_ns() // 10**6
        self._meanings: object = None
        self._steps = 0  # how often the game has gone on
        self._holders: set[Hashable] = set()  # whoever is in a menu
        self._held = False  # the clock was stopped for them
        self._pupil = 0  # whose own mistakes are being practised
        self._finished = False
        self._ahead: tuple[Glimpse, Thread] | None = None  # the next glimpse, and who is working on it
        self._setting_out: SettingOut | None = None
        session.listeners.append(self._count)

    @property
    def scene(self) -> Scene | None:
        """Its number changes when the game goes on, or a button changes meaning."""
        if self._setting_out or not (view := self.session.view):
            return None
        made_of = view, self.feed.sight, self.tutor.teaching, current_language(), self._steps
        if not self._scene or self._scene[0] != made_of:
            scene = scene_of(view, self.feed.sight, self.tutor.teaching or Teaching())
            commands = [each for each in scene.buttons.values() if not isinstance(each.action, Destination)]
            meanings = self._steps, commands
            if meanings != self._meanings:
                self._number += 1
            self._meanings, self._scene = meanings, (made_of, replace(scene, number=self._number))
        return self._scene[1]

    @property
    def lesson(self) -> LessonScene | None:
        return self._lesson_scene(self.tutor.lesson) if self.tutor.lesson else None

    @property
    def setting_out(self) -> LessonScene | None:
        return self._lesson_scene(self._setting_out.view) if self._setting_out else None

    @property
    def unaided(self) -> bool:
        """A game is under way in Record mode."""
        scene = self.scene
        return scene is not None and scene.options.mode is Mode.RECORD and scene.unfinished and not scene.over

    def refuse_aid(self) -> None:
        if self.unaided:
            raise Stale(NO_AID)

    def _lesson_scene(self, view: LessonView) -> LessonScene:
        made_of = view, self.feed.sight, self.feed.look and self.feed.look.palette, current_language()
        if not self._lesson or self._lesson[0] != made_of:
            self._lesson = made_of, lesson_scene(view, self.feed.sight, self.feed.look)
        return self._lesson[1]

    def act(self, scene: int, action: Command | Tutoring) -> None:
        """Raises Stale, and does nothing, if that scene is no longer shown."""
        if not self.scene or self.scene.number != scene:
            raise Stale(phrase("The game has moved on. Look again."))
        if isinstance(action, Command):
            self._do(action)
        elif action is Tutoring.HINT:
            self.tutor.help()
        else:
            self.tutor.answer(action is Tutoring.TAKE_BACK)

    def hold_clock(self, holder: Hashable, held: bool) -> None:
        """Keep the clock stopped while anybody is in a menu. A clock that a player stopped stays stopped."""
        (self._holders.add if held else self._holders.discard)(holder)
        view = self.session.view
        clocks = view.clocks if view and view.clocks and view.clocks.running else None
        if clocks and held and not clocks.paused:
            self._held = True
            self._do(PauseClock())
        elif self._held and not self._holders:
            self._held = False
            if clocks and clocks.paused:
                self._do(PauseClock())

    def begin(self, board: Board, game: str | None, guided: GuidedOptions | None = None) -> None:
        """A game or match by the settings. With no `game`, the camera tells which it is."""
        self._steps, self._setting_out = self._steps + 1, None
        self.session.begin(board, game, guided)
        if guided:
            self.tutor.start_first_game()

    def play_on(self, game: str, position: Any, events: Sequence[Event]) -> None:
        """Begin a game from this position with these events, on a real board once it has been set out."""
        board = Record[Any](events).options.board
        self.begin(board, None)
        self.start_lesson(None)
        self._setting_out = SettingOut(game, position, events, self.feed.look)
        if board is Board.SCREEN or self._setting_out.done:
            self._begin_with(events)

    def play_on_the_screen(self) -> None:
        """In place of the real board that is being set out."""
        if self._setting_out:
            self._begin_with(self._setting_out.on_the_screen)

    def stop_setting_out(self) -> None:
        self._setting_out = None

    def resume(self, id: int) -> None:
        """Leave the game in play for a stored one. Raises CompanionError."""
        if not can_resume(record := self._games.record(id)):
            raise Stale(phrase("That game cannot be resumed."))
        if id != self.session.id:
            self._steps, self._held, self._setting_out = self._steps + 1, False, None
            self.session.resume(id, record.events)

    @contextmanager
    def changing(self, id: int) -> Iterator[None]:
        """Wraps the mending or deleting of a stored game. If that is in play, it is loaded again."""
        in_play, dispatcher = id == self.session.id, self.session.dispatcher
        yield
        if in_play:
            self._steps += 1
            try:
                self.session.resume(id, self._games.record(id).events)
            except NoSuchGame:
                self.session.begin(dispatcher.board, dispatcher.game)

    def report(self) -> Path:
        """Save what has just happened, for those who mend the companion. Raises CompanionError."""
        tape = self.session.dispatcher.tape or Tape()
        return save_report(self.session.store.folder or data_folder(), tape, self.feed.album, self.feed.now())

    def start_lesson(self, name: str | None) -> None:
        """None leaves the lesson."""
        self.tutor.start_lesson(name, self.has_camera)
        self._show_tutor_the_board()

    def practise(self, puzzles: str | Sequence[Puzzle], pupil: int) -> None:
        """A lesson's easy puzzles, by its name, or a person's own mistakes."""
        self._pupil = pupil
        self.tutor.start_practice(puzzles, self.has_camera)
        self._show_tutor_the_board()

    def watch(self, settings: Settings, aiming: bool) -> None:
        """Take what the camera has seen. While it is only being aimed, a board is not yet a game."""
        game = self._setting_out.game if self._setting_out else self.tutor.lesson_game
        self.feed.eye.aim = Aim(game or self.session.dispatcher.game, settings.corners)
        if self._ahead:
            glimpse, follower = self._ahead
            if follower.is_alive():
                return
            self._ahead = None
            self._pass_on(glimpse, aiming)
        for glimpse in self.feed.glimpses():
            # On a Pi the follower may take a second over a look. Buttons are answered meanwhile.
            if not (self.feed.fast or aiming) and (work := self.session.dispatcher.foresee(glimpse)):
                self._ahead = glimpse, Thread(target=work, name="follower", daemon=True)
                self._ahead[1].start()
                return
            self._pass_on(glimpse, aiming)
        if self.feed.ended and not self._finished:
            self._finished = True
            self.session.finish(self.feed.now())

    def teach(self, settings: Settings, now: float) -> None:
        self.tutor.follow(None if self.tutor.lesson else self.session.view, settings, now)
        for command in self.tutor.commands():
            self._do(command)
        if attempts := self.tutor.take_attempts():
            with suppress(CompanionError):  # the store has a notice of its own, and the puzzle comes back
                self._players.note(self._pupil, attempts)

    @property
    def has_camera(self) -> bool:
        return self.feed.sight is not None and not self.feed.ended

    def _show_tutor_the_board(self) -> None:
        """It may be set up already, and so not change."""
        if self.has_camera and self.feed.look:
            self.tutor.see(self.feed.look)

    def _pass_on(self, glimpse: Glimpse, aiming: bool) -> None:
        self.now = glimpse.t
        if guide := self._setting_out or (self.tutor if self.tutor.lesson else None):
            self.session.dispatcher.note(glimpse, deliver_later=False)
            if glimpse.look and guide.see(glimpse.look):
                self.feed.eye.confirm(Confirmed.as_read(glimpse.look))
            if self._setting_out and self._setting_out.done:
                self._begin_with(self._setting_out.events)
        elif aiming:
            self.session.dispatcher.note(glimpse, deliver_later=True)
        else:
            self.session.see(glimpse)

    def _begin_with(self, events: Sequence[Event]) -> None:
        self._setting_out = None
        self.session.begin_with(events)

    def _do(self, command: Command) -> None:
        self.session.do(command, self.now)

    def _count(self, events: Sequence[Event], _referee: object) -> None:
        self._steps += any(not isinstance(event, ClockMark) for event in events)

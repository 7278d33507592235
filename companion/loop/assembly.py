"""Puts the live companion together, and takes it apart."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.config import Config, ConfigError, load_config
from companion.errors import CompanionError
from companion.language import _
from companion.loop import notices, personal
from companion.loop.controller import Controller
from companion.loop.devices import Devices
from companion.loop.dispatcher import Dispatcher
from companion.loop.feeds import CameraFeed, FastFeed, Feed, RecordingFeed
from companion.loop.game_store import GameStore
from companion.loop.live import LiveLoop, Remote
from companion.loop.notices import NoticeBoard
from companion.loop.photographer import Photographer
from companion.loop.preferences import Preferences
from companion.loop.recorder import Recorder
from companion.loop.reviews import Reviews
from companion.loop.session import Listener, Session, WantedGame
from companion.loop.speaking import Speaking
from companion.presenter.host import Notice
from companion.records.lock import only_copy
from companion.referee.codec import to_json
from companion.referee.options import Board
from companion.settings import data_folder
from companion.tutor.tutor import Tutor
from hardware.camera import Camera
from hardware.service import Service

if TYPE_CHECKING:
    from hardware.recording import Recording


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the command line asked for."""

    source: "str | Recording | Camera | None" = None  # a name, "none", or with None the rig's own camera
    wanted: WantedGame = WantedGame()
    flags: Mapping[str, Any] = field(default_factory=dict)  # settings for this run alone
    fast: bool = False
    fullscreen: bool = False
    record: Path | None = None
    speak_to: Path | None = None  # a folder, in place of the speaker
    dry_run: bool = False  # it stores nothing and leaves the pins alone, so it may run beside another copy
    page_only: bool = False  # no screen and no pins
    remote: Callable[[Controller], Remote] | None = None
    pin_factory: Any = None


@contextmanager
def assembled(plan: Plan, listener: Listener, say: Callable[[str], None]) -> Iterator[LiveLoop]:
    """Raises CompanionError only where there is no going on. `say` is told of every other fault."""
    folder, board = data_folder(), NoticeBoard(say)
    with ExitStack() as parts:
        if not plan.dry_run:
            parts.enter_context(only_copy(folder))
        preferences = Preferences(folder, plan.flags, saving=not plan.dry_run)
        if preferences.problem:
            board.post("settings", Notice(notices.SETTINGS_UNREAD, str(preferences.problem)))
        config = _config(board)
        feed = _feed(plan, config or Config())
        store = GameStore(None if plan.dry_run else folder)
        parts.callback(store.close)
        with suppress(CompanionError), store.reader() as log:  # the store has a notice of its own
            preferences.settings = personal.recalled(preferences.stored, preferences.settings, log.roster)
        session = Session(Dispatcher(preferences.settings, feed.eye), store)
        session.listeners.append(listener)
        if plan.record:
            _record(Recorder(plan.record), feed, session)
        if feed.watching and not plan.dry_run:
            photographer = parts.enter_context(closing(Photographer(folder, session, preferences)))
            feed.album = photographer.album
            session.listeners.append(photographer.hear)
        reviews = parts.enter_context(closing(Reviews(None if plan.dry_run else folder)))
        audio, aloud = (config or Config()).speaker, not (plan.fast or plan.page_only)
        speaking = parts.enter_context(closing(Speaking.of(audio, plan.speak_to, aloud)))
        speaking.set_up(preferences.settings)
        session.listeners.append(speaking.hear)
        controller = Controller(
            session, feed, preferences, parts.enter_context(Tutor()), board, Service(), reviews, speaking
        )
        remote = parts.enter_context(closing(plan.remote(controller))) if plan.remote else None
        _resume_or_begin(controller, plan.wanted, say)

        devices = Devices(controller, _first_page(controller, plan.wanted), fullscreen=plan.fullscreen)
        parts.callback(devices.close)
        live = LiveLoop(controller, devices, remote)
        if not plan.page_only:
            devices.open_screen()
        live.show(time.monotonic())
        controller.service.ready()
        # With a mistake in the rig's file, the usual pins might be the wrong wires.
        if config and not (plan.dry_run or plan.page_only):
            devices.open_panel(config.pins, plan.pin_factory)
        if devices.no_display:
            if not (
                feed.watching or devices.panel or preferences.settings.phone or controller.service.supervised
            ):
                raise devices.no_display  # nobody could see or do anything
            board.mention(Notice(notices.NO_DISPLAY, str(devices.no_display)))
        feed.start()
        parts.callback(feed.stop)
        parts.callback(controller.service.stopping)
        yield live


def _config(board: NoticeBoard) -> Config | None:
    try:
        return load_config()
    except ConfigError as error:
        board.post("config", Notice(notices.BAD_CONFIG, str(error)))
        return None


def _feed(plan: Plan, config: Config) -> Feed:
    source = config.camera.source if plan.source is None else plan.source
    if source == "none":
        return Feed()
    if isinstance(source, str):
        source = Camera(replace(config.camera, source=source))
    if isinstance(source, Camera):
        return CameraFeed(source)
    return FastFeed(source) if plan.fast else RecordingFeed(source)


def _record(recorder: Recorder, feed: Feed, session: Session) -> None:
    feed.recorder = recorder
    session.listeners.append(lambda events, _referee: recorder.note(*map(to_json, events)))


def _resume_or_begin(controller: Controller, wanted: WantedGame, say: Callable[[str], None]) -> None:
    id, preferences = None, controller.preferences
    try:
        id = controller.session.resume_last(wanted, preferences.settings, preferences.flags)
    except Exception as error:  # whatever is wrong with that game, it must not stop every later start
        if not controller.session.store.trouble:  # which has a notice of its own
            controller.notices.post("resume", Notice(notices.NOT_RESUMED, str(error)), passing=True)
    if id:
        say(_("Resuming game {number}.").format(number=id))
    elif wanted.board is Board.UNSEEN:
        controller.session.dispatcher.begin(wanted.board, wanted.game)


def _first_page(controller: Controller, wanted: WantedGame) -> str:
    if wanted.board or controller.session.view:
        return "game"
    return "home" if controller.preferences.settings.first_start_done else "guide"

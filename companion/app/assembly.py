"""Puts the live companion together, and takes it apart."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.app import notices, personal
from companion.app.devices import Monitor
from companion.app.dispatcher import Dispatcher
from companion.app.feeds import CameraFeed, FastFeed, Feed, RecordingFeed
from companion.app.game_store import GameStore
from companion.app.live import App, Remote
from companion.app.notices import NoticeBoard
from companion.app.photographer import Photographer
from companion.app.preferences import Preferences
from companion.app.reports import Recorder
from companion.app.reviews import Reviews
from companion.app.session import Listener, Session, WantedGame
from companion.app.speaking import Speaking
from companion.app.table import LiveTable
from companion.app.tape import Tape
from companion.config import Config, ConfigError, load_config
from companion.errors import CompanionError
from companion.game.options import Board, Options
from companion.language import _
from companion.presenter.snapshot import Notice
from companion.settings import data_folder
from companion.storage.lock import only_copy
from companion.teaching.tutor import Tutor
from hardware.camera import Camera
from hardware.errors import NoPins
from hardware.panel import Panel

if TYPE_CHECKING:
    from hardware.recording import Recording


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the command line asked for."""

    source: "str | Recording | Camera | None" = None  # a name, "none", or with None the rig's own camera
    wanted: WantedGame = WantedGame()
    flags: Mapping[str, Any] = field(default_factory=dict)  # settings for this run alone
    fast: bool = False
    record: Path | None = None
    speak_to: Path | None = None  # a folder, in place of the speaker
    dry_run: bool = False  # it stores nothing and leaves the pins alone, so it may run beside another copy
    screen: Callable[[App, str], Monitor] | None = None  # given its first page; with none, no pins either
    remote: Callable[[App], Remote] | None = None
    pin_factory: Any = None


@contextmanager
def assembled(plan: Plan, listener: Listener, say: Callable[[str], None]) -> Iterator[App]:
    """Raises CompanionError only where there is no going on. `say` is told of every other fault."""
    folder, board = data_folder(), NoticeBoard(say)
    with ExitStack() as parts:
        if not plan.dry_run:
            parts.enter_context(only_copy(folder))
        preferences = Preferences(folder, plan.flags, saving=not plan.dry_run)
        if preferences.problem:
            board.post("settings", Notice(notices.SETTINGS_UNREAD, str(preferences.problem)))
        settings = preferences.settings  # the length may be a stored one, which no flag was checked against
        Options(length=settings.match_length).from_score(settings.score)
        config = _config(board)
        feed = _feed(plan, config or Config())
        tape = Tape(whole_run=plan.record is not None)
        store = GameStore(None if plan.dry_run else folder)
        parts.callback(store.close)
        with suppress(CompanionError), store.reader() as log:  # the store has a notice of its own
            preferences.settings = personal.recalled(preferences.stored, preferences.settings, log.roster)
        session = Session(Dispatcher(preferences.settings, feed.eye, tape=tape), store)
        session.listeners.append(listener)
        if plan.record:
            feed.recorder = parts.enter_context(closing(Recorder(plan.record, tape)))
        if feed.watching and not plan.dry_run:
            photographer = parts.enter_context(closing(Photographer(folder, session, preferences)))
            feed.album = photographer.album
            session.listeners.append(photographer.hear)
        reviews = parts.enter_context(closing(Reviews(None if plan.dry_run else folder)))
        audio, aloud = (config or Config()).speaker, plan.screen is not None and not plan.fast
        speaking = parts.enter_context(closing(Speaking.of(audio, plan.speak_to, aloud)))
        speaking.set_up(preferences.settings)
        session.listeners.append(speaking.hear)
        app = App(
            LiveTable(session, feed, parts.enter_context(Tutor())), preferences, board, reviews, speaking
        )
        parts.callback(app.studying.close)
        app.remote = parts.enter_context(closing(plan.remote(app))) if plan.remote else None
        _resume_or_begin(app, plan.wanted, say)

        devices = parts.enter_context(closing(app.devices))
        if plan.screen:
            devices.open_screen(
                partial(plan.screen, app, _first_page(app, plan.wanted)), app.service.supervised
            )
        app.show()
        app.service.ready()
        # With a mistake in the rig's file, the usual pins might be the wrong wires.
        if config and plan.screen and not plan.dry_run:
            try:
                devices.panel = Panel(config.pins, plan.pin_factory)
            except NoPins as error:  # on a laptop it is no fault
                board.post("pins", Notice(notices.NO_PINS, str(error)), passing=not app.service.supervised)
        if devices.no_display:
            if not (feed.watching or devices.panel or app.settings.phone or app.service.supervised):
                raise devices.no_display  # nobody could see or do anything
            board.mention(Notice(notices.NO_DISPLAY, str(devices.no_display)))
        feed.start()
        parts.callback(feed.stop)
        parts.callback(app.service.stopping)
        yield app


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


def _resume_or_begin(app: App, wanted: WantedGame, say: Callable[[str], None]) -> None:
    id, preferences = None, app.preferences
    try:
        id = app.table.session.resume_last(wanted, preferences.settings, preferences.flags)
    except Exception as error:  # whatever is wrong with that game, it must not stop every later start
        if not app.table.session.store.trouble:  # which has a notice of its own
            app.notices.post("resume", Notice(notices.NOT_RESUMED, str(error)), passing=True)
    if id:
        say(_("Resuming game {number}.").format(number=id))
    elif wanted.board is Board.UNSEEN:
        app.table.session.dispatcher.begin(wanted.board, wanted.game)


def _first_page(app: App, wanted: WantedGame) -> str:
    if wanted.board or app.table.session.view:
        return "game"
    return "home" if app.preferences.settings.first_start_done else "guide"

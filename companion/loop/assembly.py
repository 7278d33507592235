"""Puts the live companion together, and takes it apart."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.config import Config, ConfigError, load_config
from companion.language import _
from companion.loop import notices
from companion.loop.desk import Desk
from companion.loop.feeds import CameraFeed, FastFeed, Feed, RecordingFeed
from companion.loop.fittings import Fittings
from companion.loop.keeper import Keeper
from companion.loop.live import Live
from companion.loop.notices import NoticeBoard
from companion.loop.preferences import Preferences
from companion.loop.recorder import Recorder
from companion.loop.sitting import Listener, Sitting, Wanted
from companion.loop.table import Table
from companion.records.lock import only_copy
from companion.referee.codec import to_json
from companion.referee.options import Board
from companion.screen.host import Notice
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
    wanted: Wanted = Wanted()
    flags: Mapping[str, Any] = field(default_factory=dict)  # settings for this run alone
    fast: bool = False
    fullscreen: bool = False
    record: Path | None = None
    rehearsal: bool = False  # it stores nothing and leaves the pins alone, so it may run beside another copy
    pin_factory: Any = None


@contextmanager
def assembled(plan: Plan, listener: Listener, say: Callable[[str], None]) -> Iterator[Live]:
    """Raises CompanionError only where there is no going on. `say` is told of every other fault."""
    folder, board = data_folder(), NoticeBoard(say)
    with ExitStack() as parts:
        if not plan.rehearsal:
            parts.enter_context(only_copy(folder))
        preferences = Preferences(folder, plan.flags, saving=not plan.rehearsal)
        if preferences.problem:
            board.post("settings", Notice(notices.SETTINGS_UNREAD, str(preferences.problem)))
        config = _config(board)
        feed = _feed(plan, config or Config())
        keeper = Keeper(None if plan.rehearsal else folder)
        parts.callback(keeper.close)
        sitting = Sitting(Table(preferences.settings, feed.eye.confirm), keeper)
        sitting.listeners.append(listener)
        if plan.record:
            _record(Recorder(plan.record), feed, sitting)
        desk = Desk(sitting, feed, preferences, parts.enter_context(Tutor()), board, Service())
        _sit_down(desk, plan.wanted, say)

        fittings = Fittings(desk, _first_page(desk, plan.wanted), fullscreen=plan.fullscreen)
        parts.callback(fittings.close)
        live = Live(desk, fittings)
        fittings.open_screen()
        live.show(time.monotonic())
        desk.service.ready()
        if (
            config and not plan.rehearsal
        ):  # with a mistake in the file, the usual pins might be the wrong wires
            fittings.open_panel(config.pins, plan.pin_factory)
        if fittings.no_display:
            if feed.sight is None and not fittings.panel and not desk.service.supervised:
                raise fittings.no_display  # with no camera either, nobody could see or do anything
            board.mention(Notice(notices.NO_DISPLAY, str(fittings.no_display)))
        feed.start()
        parts.callback(feed.stop)
        parts.callback(desk.service.stopping)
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


def _record(recorder: Recorder, feed: Feed, sitting: Sitting) -> None:
    feed.recorder = recorder
    sitting.listeners.append(lambda events, _referee: recorder.note(*map(to_json, events)))


def _sit_down(desk: Desk, wanted: Wanted, say: Callable[[str], None]) -> None:
    id = None
    try:
        id = desk.sitting.resume(wanted, desk.preferences.settings)
    except Exception as error:  # whatever is wrong with that game, it must not stop every later start
        if not desk.sitting.keeper.trouble:  # which has a notice of its own
            desk.notices.post("resume", Notice(notices.NOT_RESUMED, str(error)), passing=True)
    if id:
        say(_("Resuming game {number}.").format(number=id))
    elif wanted.board is Board.UNSEEN:
        desk.sitting.table.begin(wanted.board, wanted.game)


def _first_page(desk: Desk, wanted: Wanted) -> str:
    if wanted.board or desk.sitting.view:
        return "game"
    return "home" if desk.preferences.settings.first_start_done else "guide"

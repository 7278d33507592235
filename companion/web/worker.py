"""One job of the phone page, at the lowest priority. It takes its order and reports in JSON."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.language import _, set_language
from companion.loop.album import jpeg_of
from companion.loop.pipeline import follow
from companion.records import files
from companion.records.convert import events_of
from companion.records.log import Log
from companion.records.pictures import Pictures, moments
from companion.records.text import RecordError
from companion.referee.events import Event, Start, count_moves, standing
from companion.settings import Settings
from companion.web.jobs import FILMS
from companion.web.plain import plain
from hardware.errors import BadRecording
from hardware.folder import SUFFIXES
from hardware.frame import Frame
from hardware.recording import Recording, open_recording

FOLLOWING = 0.9  # of a film's progress; the rest is fetching its pictures
MOST_PROBLEMS = 10
BATCH = 50  # games in one transaction, so that the game in play need not wait to store its move


class Reporter:
    def __init__(self) -> None:
        self.games: list[int] = []
        self._problems: list[str] = []
        self._next = 0.0

    def say(self, **report: object) -> None:
        print(json.dumps(plain(report)), flush=True)

    def progress(self, share: float) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.3
            self.say(progress=round(min(share, 1), 3))

    def problem(self, why: str) -> None:
        if len(self._problems) < MOST_PROBLEMS:
            self._problems.append(why)
            self.say(problems=self._problems)


def bring(log: Log, pictures: Pictures, upload: Path, settings: Settings, reporter: Reporter) -> None:
    """The photos are one recording, each film is another, and anything else is a game file."""
    paths = sorted(upload.iterdir())
    photos = [path for path in paths if SUFFIXES.fullmatch(path.suffix)]
    films = [path for path in paths if FILMS.fullmatch(path.suffix)]
    for path in paths:
        if path not in photos and path not in films:
            _import(log, path, reporter)
    for source in films + [upload] * bool(photos):
        try:
            _transcribe(log, pictures, open_recording(source), settings, reporter)
        except (BadRecording, CompanionError) as error:
            reporter.problem(str(error).replace(f"{upload}/", "").replace(f"{upload}: ", ""))
    reporter.say(games=reporter.games)


def _import(log: Log, path: Path, reporter: Reporter) -> None:
    found = files.read_file(path)
    while batch := list(islice(found, BATCH)):
        reporter.games += log.add(
            [events_of(record) for record in batch if not isinstance(record, RecordError)]
        )
        for error in batch:
            if isinstance(error, RecordError):
                reporter.problem(f"{path.name}: {error}")


def _transcribe(
    log: Log, pictures: Pictures, recording: Recording, settings: Settings, reporter: Reporter
) -> None:
    def counted(start: float, share: float) -> Iterator[Frame]:
        for done, frame in enumerate(recording):
            reporter.progress(start + share * done / max(recording.length, done + 1))
            yield frame

    games: list[list[Event]] = []
    playing: dict[str, list[Event]] = {}
    damage = None
    try:
        for events, referee in follow(counted(0, FOLLOWING), settings, settled=recording.settled):
            for event in events:
                if isinstance(event, Start):
                    games.append([])
                    playing[referee.game] = games[-1]
                playing[referee.game].append(event)
    except BadRecording as error:  # what could be read of it is still worth having
        damage = error
    games = [events for events in games if count_moves(standing(events))]
    ids = log.add(games)
    reporter.games += ids
    wanted = sorted((t, id) for id, events in zip(ids, games, strict=True) for t in moments(standing(events)))
    with suppress(BadRecording):
        _fetch_pictures(pictures, counted(FOLLOWING, 1 - FOLLOWING), wanted)
    if damage or not games:
        raise damage or CompanionError(_("No game was found. The whole board must be in view."))


def _fetch_pictures(pictures: Pictures, frames: Iterable[Frame], wanted: list[tuple[float, int]]) -> None:
    """In a second pass, since a doubt is about a moment well before it is raised."""
    for frame in frames:
        while wanted and wanted[0][0] <= frame.t:
            t, id = wanted.pop(0)
            pictures.add(id, t, jpeg_of(frame.image))
        if not wanted:
            return


def main(order: dict[str, Any]) -> None:
    for ending in (signal.SIGINT, signal.SIGPIPE):  # quietly, with the program that ordered the work
        signal.signal(ending, signal.SIG_DFL)
    os.nice(19)
    with suppress(OSError):  # short of memory, Linux is to end this and not the game
        Path("/proc/self/oom_score_adj").write_text("1000")
    set_language(order["language"])
    folder, reporter = Path(order["folder"]), Reporter()
    try:
        with Log(folder, write=True) as log:
            # Nobody was warned at that table, so its slips stand.
            settings = Settings(mode="record", **order["settings"])
            bring(log, Pictures(folder), Path(order["upload"]), settings, reporter)
    except Exception as error:
        reporter.problem(str(error) if isinstance(error, CompanionError) else repr(error))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))

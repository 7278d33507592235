"""The work on one upload, at the lowest priority. It takes its order and reports in JSON."""

import json
import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from companion.errors import CompanionError
from companion.language import set_language
from companion.loop.album import jpeg_of
from companion.loop.transcription import Transcription
from companion.records import files
from companion.records.convert import events_of
from companion.records.log import Log
from companion.records.pictures import Pictures, moments
from companion.records.text import RecordError
from companion.referee.events import standing
from companion.settings import Settings
from companion.web.jobs import FILMS, Order
from hardware.errors import BadRecording
from hardware.folder import SUFFIXES
from hardware.frame import Frame
from hardware.recording import Recording, open_recording

FOLLOWING = 0.9  # of a film's progress; the rest is fetching its pictures
MOST_PROBLEMS = 10
MOST_LINKS = 4
BATCH = 50  # games in one transaction, so that the game in play need not wait to store its move


class Reporter:
    def __init__(self) -> None:
        self._games: list[int] = []
        self._problems: list[str] = []
        self._next = 0.0

    def say(self, **report: object) -> None:
        print(json.dumps(report), flush=True)

    def progress(self, share: float) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.3
            self.say(progress=round(min(share, 1), 3))

    def added(self, ids: list[int]) -> None:
        self._games += ids
        self.say(added=len(self._games), games=self._games[:MOST_LINKS])

    def problem(self, why: str) -> None:
        if len(self._problems) < MOST_PROBLEMS:
            self._problems.append(why)
            self.say(problems=self._problems)


def bring(log: Log, order: Order, reporter: Reporter) -> None:
    """The films are one recording, the photos are another, and anything else is a game file."""
    upload = Path(order.upload)
    paths = [upload / name for name in order.names]
    photos = [path for path in paths if SUFFIXES.fullmatch(path.suffix)]
    films = [path for path in paths if FILMS.fullmatch(path.suffix)]
    for path in paths:
        if path not in photos and path not in films:
            _import(log, path, reporter)
    for sources in filter(None, (films, [upload] * bool(photos))):
        try:
            _transcribe(log, open_recording(*sources), order, reporter)
        except (BadRecording, CompanionError) as error:
            reporter.problem(str(error).replace(f"{upload}/", "").replace(f"{upload}: ", ""))


def _import(log: Log, path: Path, reporter: Reporter) -> None:
    found = files.read_file(path)
    while batch := list(islice(found, BATCH)):
        reporter.added(log.add([events_of(each) for each in batch if not isinstance(each, RecordError)]))
        for error in batch:
            if isinstance(error, RecordError):
                reporter.problem(f"{path.name}: {error}")


def _transcribe(log: Log, recording: Recording, order: Order, reporter: Reporter) -> None:
    def counted(start: float, share: float) -> Iterator[Frame]:
        for done, frame in enumerate(recording):
            reporter.progress(start + share * done / max(recording.length, done + 1))
            yield frame

    settings = Settings(
        mode="record", **order.settings
    )  # nobody was warned at that table, so its slips stand
    transcription = Transcription(recording, settings, 1 if recording.settled else order.speed)
    for _told in transcription.follow(counted(0, FOLLOWING)):
        pass
    games = transcription.games
    reporter.added(ids := log.add(games))
    wanted = sorted((t, id) for id, events in zip(ids, games, strict=True) for t in moments(standing(events)))
    with suppress(BadRecording):
        _fetch_pictures(Pictures(Path(order.folder)), counted(FOLLOWING, 1 - FOLLOWING), wanted)
    if transcription.damage or not games:
        raise transcription.damage or CompanionError(transcription.why_no_moves())


def _fetch_pictures(pictures: Pictures, frames: Iterable[Frame], wanted: list[tuple[float, int]]) -> None:
    """In a second pass, since a doubt is about a moment well before it is raised."""
    for frame in frames:
        while wanted and wanted[0][0] <= frame.t:
            t, id = wanted.pop(0)
            pictures.add(id, t, jpeg_of(frame.image))
        if not wanted:
            return


def main(order: Order) -> None:
    for ending in (signal.SIGINT, signal.SIGPIPE):  # quietly, with the program that ordered the work
        signal.signal(ending, signal.SIG_DFL)
    os.nice(19)
    with suppress(OSError):  # short of memory, Linux is to end this and not the game
        Path("/proc/self/oom_score_adj").write_text("1000")
    set_language(order.language)
    reporter = Reporter()
    try:
        with Log(Path(order.folder), write=True) as log:
            bring(log, order, reporter)
    except Exception as error:
        reporter.problem(str(error) if isinstance(error, CompanionError) else repr(error))


if __name__ == "__main__":
    main(Order(**json.loads(sys.argv[1])))

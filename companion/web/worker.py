"""The work on one upload, at the lowest priority. It takes its order and reports in JSON."""

import json
import os
import signal
import sys
import time
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from operator import itemgetter
from pathlib import Path

from companion.errors import CompanionError
from companion.language import set_language
from companion.loop.album import jpeg_of
from companion.loop.cropping import Outlines, cropped
from companion.loop.transcription import Transcription
from companion.records import backups, files
from companion.records.convert import events_of
from companion.records.log import Brought, Log
from companion.records.pictures import Pictures, moments
from companion.records.text import RecordError
from companion.referee.events import standing
from companion.settings import Settings
from companion.web.jobs import Order
from hardware.errors import BadRecording
from hardware.folder import SUFFIXES
from hardware.frame import Frame
from hardware.recording import Recording, open_recording

FOLLOWING = 0.9  # of a film's progress; the rest is fetching its pictures
ROUNDING = 0.001  # seconds
MOST_PROBLEMS = 10
MOST_LINKS = 4
BATCH = 50  # games in one transaction, so that the game in play need not wait to store its move


class Reporter:
    def __init__(self) -> None:
        self._games: list[Brought] = []
        self._notes: list[str] = []
        self._problems: list[str] = []
        self._next = 0.0

    def say(self, **report: object) -> None:
        print(json.dumps(report), flush=True)

    def progress(self, share: float) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.3
            self.say(progress=round(min(share, 1), 3))

    def added(self, brought: list[Brought]) -> None:
        self._games += brought
        added, first = sum(game.new for game in self._games), self._games[:MOST_LINKS]
        self.say(added=added, known=len(self._games) - added, games=[game.id for game in first])

    def note(self, name: str, words: str) -> None:
        self._notes = [*self._notes, f"{name}: {words}"][:MOST_PROBLEMS]
        self.say(notes=self._notes)

    def problem(self, why: str) -> None:
        if len(self._problems) < MOST_PROBLEMS:
            self._problems.append(why)
            self.say(problems=self._problems)


def bring(log: Log, order: Order, reporter: Reporter) -> None:
    """The films are one recording, the photos are another, and anything else is a game file."""
    upload = Path(order.upload)
    paths = [upload / name for name in order.names]
    films = [upload / name for name in order.films]
    photos = [path for path in paths if SUFFIXES.fullmatch(path.suffix) and path not in films]
    for path in paths:
        if path not in photos and path not in films:
            _import(log, path, reporter)
    for sources in filter(None, (films, [upload] * bool(photos))):
        try:
            _transcribe(log, open_recording(*sources), order, reporter)
        except (BadRecording, CompanionError) as error:
            reporter.problem(str(error).replace(f"{upload}/", "").replace(f"{upload}: ", ""))


def _import(log: Log, path: Path, reporter: Reporter) -> None:
    found, met = files.read_file(path, note=partial(reporter.note, path.name)), Counter[str]()
    while batch := list(islice(found, BATCH)):
        games = [events_of(each) for each in batch if not isinstance(each, RecordError)]
        reporter.added(log.add_once(games, met))
        for error in batch:
            if isinstance(error, RecordError):
                reporter.problem(f"{path.name}: {error}")


def _transcribe(log: Log, recording: Recording, order: Order, reporter: Reporter) -> None:
    def counted(start: float, share: float) -> Iterator[Frame]:
        for done, frame in enumerate(recording):
            reporter.progress(start + share * done / max(recording.length, done + 1))
            yield frame

    # Nobody was warned at that table, so its slips stand.
    settings = Settings(mode="record", **order.settings)
    transcription = Transcription(recording, settings, 1 if recording.settled else order.speed)
    for _told in transcription.follow(counted(0, FOLLOWING)):
        pass
    games = transcription.games
    reporter.added(brought := log.add_once(games, Counter()))
    wanted = sorted(
        (t, id) for (id, _new), events in zip(brought, games, strict=True) for t in moments(standing(events))
    )
    with suppress(BadRecording):
        frames = counted(FOLLOWING, 1 - FOLLOWING)
        _fetch_pictures(Pictures(Path(order.folder)), frames, wanted, transcription.outlines)
    if transcription.damage or not games:
        raise transcription.damage or CompanionError(transcription.why_no_moves())


def _fetch_pictures(
    pictures: Pictures,
    frames: Iterable[Frame],
    wanted: list[tuple[float, int]],
    outlines: list[tuple[float, Outlines]],
) -> None:
    """In a second pass, since a doubt is about a moment well before it is raised."""
    for frame in frames:
        while wanted and wanted[0][0] <= frame.t:
            t, id = wanted.pop(0)
            latest = max(bisect(outlines, frame.t + ROUNDING, key=itemgetter(0)) - 1, 0)
            pictures.add(id, t, jpeg_of(cropped(frame.image, outlines[latest][1])))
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
        with suppress(CompanionError):  # the games are stored, and the companion tries again at its start
            backups.keep(Path(order.folder))
    except Exception as error:
        reporter.problem(str(error) if isinstance(error, CompanionError) else repr(error))


if __name__ == "__main__":
    main(Order(**json.loads(sys.argv[1])))

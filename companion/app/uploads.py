"""Turning an upload's files into stored games. It is a `Worker`'s job, and reports as it goes."""

import time
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import itemgetter
from pathlib import Path

from companion.app.album import jpeg_of
from companion.app.cropping import Outlines, cropped
from companion.app.games import Games
from companion.app.store import Store
from companion.app.transcription import Transcription
from companion.errors import CompanionError
from companion.formats.files import read_file
from companion.formats.text import RecordError
from companion.settings import Settings
from companion.storage.log import Brought
from companion.storage.pictures import Pictures, moments
from companion.text import Text, phrase, text_of
from hardware.errors import BadRecording
from hardware.folder import SUFFIXES
from hardware.frame import Frame
from hardware.recording import open_recording

ROUNDING = 0.001  # seconds
REPORT_SECONDS = 0.3
MOST_PROBLEMS = 10
MOST_LINKS = 4


@dataclass(frozen=True)
class UploadReport:
    progress: float | None = None  # None while it waits for its turn
    added: int = 0
    known: int = 0  # games that were stored already
    games: tuple[int, ...] = ()  # the first few
    notes: tuple[Text, ...] = ()
    problems: tuple[Text, ...] = ()

    def with_game(self, game: Brought) -> "UploadReport":
        games = (*self.games, game.id)[:MOST_LINKS]
        return replace(self, added=self.added + game.new, known=self.known + (not game.new), games=games)

    def with_problem(self, problem: Text) -> "UploadReport":
        return replace(self, problems=(*self.problems, problem)[:MOST_PROBLEMS])


def bring(
    folder: Path, paths: Sequence[Path], films: Sequence[Path], settings: Settings, speed: int
) -> Iterator[UploadReport]:
    """The films are one recording, the photos are another, and anything else is a game file."""
    games, report = Games(Store(folder)), UploadReport(0.0)
    photos = [path for path in paths if SUFFIXES.fullmatch(path.suffix) and path not in films]
    for path in (path for path in paths if path not in photos and path not in films):
        notes: list[Text] = []
        for each in games.add(read_file(path, note=notes.append)):
            report = (
                report.with_problem(_about(path, each))
                if isinstance(each, RecordError)
                else report.with_game(each[1])
            )
            yield report
        report = replace(
            report, notes=(*report.notes, *(_about(path, each) for each in notes))[:MOST_PROBLEMS]
        )
    for sources in filter(None, (films, [path.parent for path in photos[:1]])):
        try:
            for step in _transcribe(folder, sources, settings, speed):
                yield (
                    report := report.with_game(step)
                    if isinstance(step, Brought)
                    else replace(report, progress=step)
                )
        except BadRecording as error:
            report = report.with_problem(_unreadable(error))
        except CompanionError as error:
            report = report.with_problem(text_of(error))
    games.back_up()
    yield report


def _about(path: Path, cause: Exception | Text) -> Text:
    return Text("{name}: {cause}", {"name": path.name, "cause": text_of(cause)})


def _unreadable(error: BadRecording) -> Text:
    return phrase(
        "{name} cannot be read in full. It is damaged, too large, or in an unknown format.",
        name=", ".join(path.name for path in error.paths),
    )


def _transcribe(
    folder: Path, sources: Sequence[Path], settings: Settings, speed: int
) -> Iterator[float | Brought]:
    """Yields its progress now and then, and each game as it is stored."""
    recording = open_recording(*sources)
    transcription, due = Transcription(recording, settings, 1 if recording.settled else speed), 0.0
    for _told in transcription.follow(recording):
        if time.monotonic() >= due:
            due = time.monotonic() + REPORT_SECONDS
            yield min(transcription.frames / max(recording.length, 1), 1.0)
    wanted: list[tuple[float, int]] = []
    for each in Games(Store(folder)).add(transcription.games):
        assert isinstance(each, tuple)
        wanted += [(t, each[1].id) for t in moments(each[0].standing)]
        yield each[1]
    with suppress(BadRecording):
        _fetch_pictures(Pictures(folder), recording, sorted(wanted), transcription.outlines)
    if transcription.damage or not transcription.games:
        raise transcription.damage or transcription.why_no_moves()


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

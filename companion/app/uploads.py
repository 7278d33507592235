"""Turning an upload's files into stored games. It is a `Worker`'s job, and reports as it goes."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.app.album import Album
from companion.app.games import Games
from companion.app.store import Store
from companion.app.transcription import Transcription
from companion.errors import CompanionError
from companion.formats.files import read_file
from companion.formats.text import RecordError
from companion.settings import Settings
from companion.storage.log import Brought
from companion.storage.pictures import Pictures, file_name, moments
from companion.text import Text, phrase, text_of
from hardware.errors import BadRecording
from hardware.folder import SUFFIXES

ROUNDING = 0.001  # seconds
REPORT_SECONDS = 0.3
MOST_PROBLEMS = 10
MOST_LINKS = 4


@dataclass(frozen=True)
class UploadReport:
    progress: float | None = None  # None while it waits for its turn
    seconds_left: float | None = None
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
            report = yield from _transcribe(folder, sources, settings, speed, report)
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
    folder: Path, sources: Sequence[Path], settings: Settings, speed: int, report: UploadReport
) -> Generator[UploadReport, None, UploadReport]:
    """The pictures wait in a folder of their own, since a game has no id until it is stored."""
    transcription, due = Transcription(sources, settings, speed, spare_cores=True), 0.0
    album = transcription.album = Album()
    upload = sources[0] if sources[0].is_dir() else sources[0].parent
    with TemporaryDirectory(dir=upload.parent) as waiting:
        for events, _referee in transcription.follow():
            for t in moments(events):
                if shot := album.at(t + ROUNDING):
                    with suppress(OSError):  # they are a help, and no record
                        Path(waiting, file_name(t)).write_bytes(
                            shot if isinstance(shot, bytes) else shot.jpeg
                        )
            if time.monotonic() >= due:
                due = time.monotonic() + REPORT_SECONDS
                yield replace(
                    report, progress=transcription.progress, seconds_left=transcription.seconds_left
                )
        pictures = Pictures(folder)
        for each in Games(Store(folder)).add(transcription.games):
            assert isinstance(each, tuple)
            report = report.with_game(each[1])
            for t in moments(each[0].standing):
                with suppress(OSError):
                    pictures.add(each[1].id, t, Path(waiting, file_name(t)).read_bytes())
    if transcription.damage:
        return report.with_problem(_unreadable(transcription.damage))
    return report if transcription.games else report.with_problem(text_of(transcription.why_no_moves()))

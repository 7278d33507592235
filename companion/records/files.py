"""Reading and writing any record, whatever its game. A file's content decides its format, not its name."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from companion.records.backgammon import BackgammonRecord
from companion.records.mat_reader import looks_like_mat, read_mat
from companion.records.mat_writer import write_mat
from companion.records.reversi import ReversiRecord
from companion.records.sgf import looks_like_sgf, read_sgf
from companion.records.text import RecordError, read_text
from companion.records.transcript import read_transcripts, write_transcript

Record = ReversiRecord | BackgammonRecord
MOST_ERRORS_IN_A_ROW = 20


def read_file(path: Path) -> Iterator[Record | RecordError]:
    """Errors are yielded, not raised, so that one bad game does not lose the others in its file."""
    try:
        yield from read(read_text(path))
    except RecordError as error:
        yield error


def read(text: str) -> Iterator[Record | RecordError]:
    try:
        if looks_like_sgf(text):
            yield read_sgf(text)
        elif looks_like_mat(text):
            yield read_mat(text)
        else:
            yield from _unless_hopeless(read_transcripts(text))
    except RecordError as error:
        yield error


def _unless_hopeless(games: Iterator[ReversiRecord | RecordError]) -> Iterator[Record | RecordError]:
    """A file that begins with nothing but errors is some other kind of file, and gets only its first."""
    first = list(islice(games, MOST_ERRORS_IN_A_ROW))
    if len(first) == MOST_ERRORS_IN_A_ROW and all(isinstance(game, RecordError) for game in first):
        raise RecordError(f"this is no game record ({first[0]}, and more errors follow)")
    yield from first
    yield from games


def write(record: Record) -> str:
    return write_transcript(record) if isinstance(record, ReversiRecord) else write_mat(record)

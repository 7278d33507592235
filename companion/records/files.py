"""Reading and writing any record, whatever its game. A file's content decides its format, not its name."""

from collections.abc import Iterator
from pathlib import Path

from companion.records.backgammon import BackgammonRecord
from companion.records.mat_reader import looks_like_mat, read_mat
from companion.records.mat_writer import write_mat
from companion.records.reversi import ReversiRecord
from companion.records.sgf import looks_like_sgf, read_sgf
from companion.records.text import RecordError, read_text
from companion.records.transcript import read_transcripts, write_transcript

Record = ReversiRecord | BackgammonRecord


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
            yield from read_transcripts(text)
    except RecordError as error:
        yield error


def write(record: Record) -> str:
    return write_transcript(record) if isinstance(record, ReversiRecord) else write_mat(record)

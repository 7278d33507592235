"""Reading and writing any record, whatever its game. A file's content decides its format, not its name."""

from collections.abc import Callable, Iterator
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.records.backgammon import BackgammonRecord
from companion.records.formats import pgn, quest, sgf, sgf_backgammon, sgf_reversi, wthor
from companion.records.formats.foreign import foreign_bytes, foreign_text
from companion.records.formats.mat_reader import looks_like_mat, read_mat
from companion.records.formats.mat_writer import write_mat
from companion.records.formats.sgf_backgammon_writer import write_sgf
from companion.records.formats.spreadsheet import Spreadsheet
from companion.records.formats.transcript import write_transcript
from companion.records.formats.transcript_reader import read_transcripts
from companion.records.reversi import ReversiRecord
from companion.records.text import UNICODE, RecordError, decode, encoding_of, quoted, read_bytes

Record = ReversiRecord | BackgammonRecord
Note = Callable[[str], None]  # told, before the first record, what was guessed or left out of the whole file
MOST_ERRORS_IN_A_ROW = 20
WRITERS: dict[str, dict[str, Callable[[Any], str]]] = {  # each game's usual format comes first
    ReversiRecord.game: {"transcript": write_transcript, "ggf": sgf_reversi.write_ggf, "pgn": pgn.write_pgn},
    BackgammonRecord.game: {"mat": write_mat, "sgf": write_sgf},
}
SGF_GAMES = {"1": "go", "2": "reversi", "3": "chess", "6": "backgammon", "othello": "reversi"}


def _ignore(note: str) -> None:
    pass


def read_file(
    path: Path, encoding: str | None = None, note: Note = _ignore
) -> Iterator[Record | RecordError]:
    """Errors are yielded, not raised, so that one bad game does not lose the others in its file."""
    try:
        data = read_bytes(path)
        if wthor.looks_like_wthor(data):
            yield from wthor.read_wthor(data, path.parent)
        elif kind := foreign_bytes(data):
            yield RecordError(kind)
        else:
            if not encoding and (encoding := encoding_of(data)) not in UNICODE:
                note(f"its encoding is guessed to be {encoding}; if the names look wrong, save it as UTF-8")
            yield from read(decode(data, encoding), note)
    except RecordError as error:
        yield error


def read(text: str, note: Note = _ignore) -> Iterator[Record | RecordError]:
    try:
        if quest.looks_like_json(text):
            yield from _unless_hopeless(quest.read_quest(text))
        elif sgf.looks_like_sgf(text):
            yield from _read_sgf(text)
        elif looks_like_mat(text) and (matches := list(read_mat(text))):
            yield from matches
        elif kind := foreign_text(text):
            yield RecordError(kind)
        elif tags := pgn.TAGS.search(text):
            untagged = read_transcripts(text[: tags.start()])
            yield from (game for game in untagged if not isinstance(game, RecordError) or game.line)
            yield from _unless_hopeless(pgn.read_pgn(text))
        elif sheet := Spreadsheet.find(text):
            if unread := sheet.unread:
                note(f"these columns are not understood, and are left out: {', '.join(map(quoted, unread))}")
            yield from sheet.games()
        else:
            yield from _unless_hopeless(read_transcripts(text))
    except RecordError as error:
        yield error


def _read_sgf(text: str) -> Iterator[Record | RecordError]:
    for game, trees in groupby(sgf.read_trees(text), _sgf_game):
        if game == BackgammonRecord.game:
            yield from sgf_backgammon.read_matches(
                tree for tree in trees if not isinstance(tree, RecordError)
            )
            continue
        for tree in trees:
            try:
                if isinstance(tree, RecordError):
                    raise tree
                if game != ReversiRecord.game:
                    raise RecordError(f"this is SGF or GGF of another game, {quoted(game)}", tree[0].line)
                yield sgf_reversi.read_game(tree)
            except RecordError as error:
                yield error


def _sgf_game(tree: sgf.Tree | RecordError) -> str:
    if isinstance(tree, RecordError):
        return ""
    root = tree[0]
    name = root.first("GM").strip().lower() or ("2" if root.first("SZ") == "8" or root.all("BO") else "1")
    return SGF_GAMES.get(name, name)


def _unless_hopeless(games: Iterator[ReversiRecord | RecordError]) -> Iterator[Record | RecordError]:
    """A file that begins with nothing but errors is some other kind of file, and gets only its first."""
    first: list[ReversiRecord | RecordError] = []
    try:
        first.extend(islice(games, MOST_ERRORS_IN_A_ROW))
    except RecordError as error:
        first.append(error)
    if len(first) == MOST_ERRORS_IN_A_ROW and all(isinstance(game, RecordError) for game in first):
        raise RecordError(f"this is no game record ({first[0]}, and more errors follow)")
    yield from first
    yield from games


def format_for(record: Record, path: Path | None) -> str:
    """The format that a file's name asks for, or else the game's usual one."""
    formats = WRITERS[record.game]
    suffix = path.suffix.lower().lstrip(".") if path else ""
    return suffix if suffix in formats else next(iter(formats))


def write(record: Record, format: str | None = None) -> str:
    formats = WRITERS[record.game]
    if format and format not in formats:
        raise CompanionError(f"A game of {record.game} is written as {' or '.join(formats)}, not as {format}")
    return formats[format or format_for(record, None)](record)

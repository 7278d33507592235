"""Reading and writing any record, whatever its game. A file's content decides its format, not its name."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.formats import sgf
from companion.formats.backgammon import sgf_reader
from companion.formats.backgammon.mat_reader import looks_like_mat, read_mat
from companion.formats.backgammon.mat_writer import write_mat
from companion.formats.backgammon.sgf_writer import write_sgf
from companion.formats.foreign import foreign_bytes, foreign_text
from companion.formats.reversi import ggf, pgn, quest, wthor
from companion.formats.reversi.builder import GameBuilder
from companion.formats.reversi.spreadsheet import Spreadsheet
from companion.formats.reversi.transcript import finished, write_transcript
from companion.formats.reversi.transcript_reader import read_transcripts
from companion.formats.text import UNICODE, RecordError, decode, encoding_of, quoted, read_bytes
from companion.game.by_hand import is_by_hand
from companion.game.record import Record
from companion.text import Text, phrase, text_of

Found = Iterator[Record[Any] | RecordError]
Note = Callable[[Text], None]  # told, before the first record, what was guessed or left out of the whole file
MOST_ERRORS_IN_A_ROW = 20
WRITERS: dict[str, dict[str, Callable[[Any], str]]] = {  # each game's usual format comes first
    "reversi": {"transcript": write_transcript, "ggf": ggf.write_ggf, "pgn": pgn.write_pgn},
    "backgammon": {"mat": write_mat, "sgf": write_sgf},
}
SGF_GAMES = {"1": "go", "2": "reversi", "3": "chess", "6": "backgammon", "othello": "reversi"}


def _ignore(note: Text) -> None:
    pass


def read_file(path: Path, encoding: str | None = None, note: Note = _ignore) -> Found:
    """Errors are yielded, not raised, so that one bad game does not lose the others in its file."""
    try:
        data = read_bytes(path)
        if wthor.looks_like_wthor(data):
            yield from finished(wthor.read_wthor(data, path.parent))
        elif refusal := foreign_bytes(data):
            yield refusal
        else:
            if not encoding and (encoding := encoding_of(data)) not in UNICODE:
                note(
                    phrase(
                        "its encoding is guessed to be {encoding}; if the names look wrong, save it as UTF-8",
                        encoding=str(encoding),
                    )
                )
            yield from read(decode(data, encoding), note)
    except RecordError as error:
        yield error


def read(text: str, note: Note = _ignore) -> Found:
    try:
        if quest.looks_like_json(text):
            yield from _unless_hopeless(quest.read_quest(text))
        elif sgf.looks_like_sgf(text):
            yield from _read_sgf(text)
        elif looks_like_mat(text) and (matches := list(read_mat(text))):
            yield from matches
        elif refusal := foreign_text(text):
            yield refusal
        elif tags := pgn.TAGS.search(text):
            untagged = read_transcripts(text[: tags.start()])
            yield from finished(game for game in untagged if not isinstance(game, RecordError) or game.line)
            yield from _unless_hopeless(pgn.read_pgn(text))
        elif sheet := Spreadsheet.find(text):
            if unread := sheet.unread:
                columns = ", ".join(map(quoted, unread))
                note(phrase("these columns are not understood, and are left out: {columns}", columns=columns))
            yield from finished(sheet.games())
        else:
            yield from _unless_hopeless(read_transcripts(text))
    except RecordError as error:
        yield error


def _read_sgf(text: str) -> Found:
    for game, trees in groupby(sgf.read_trees(text), _sgf_game):
        if game == "backgammon":
            yield from sgf_reader.read_matches(tree for tree in trees if not isinstance(tree, RecordError))
        else:
            yield from finished(_sgf_reversi(tree, game) for tree in trees)


def _sgf_reversi(tree: sgf.Tree | RecordError, game: str) -> GameBuilder | RecordError:
    if isinstance(tree, RecordError):
        return tree
    if game != "reversi":
        return RecordError(
            phrase("this is SGF or GGF of another game, {game}", game=quoted(game)), tree[0].line
        )
    try:
        return ggf.read_game(tree)
    except RecordError as error:
        return error


def _sgf_game(tree: sgf.Tree | RecordError) -> str:
    if isinstance(tree, RecordError):
        return ""
    root = tree[0]
    name = root.first("GM").strip().lower() or ("2" if root.first("SZ") == "8" or root.all("BO") else "1")
    return SGF_GAMES.get(name, name)


def _unless_hopeless(games: Iterator[GameBuilder | RecordError]) -> Found:
    """A file that begins with nothing but errors is some other kind of file, and gets only its first."""
    first: list[GameBuilder | RecordError] = []
    try:
        first.extend(islice(games, MOST_ERRORS_IN_A_ROW))
    except RecordError as error:
        first.append(error)
    if len(errors := [game for game in first if isinstance(game, RecordError)]) == MOST_ERRORS_IN_A_ROW:
        raise RecordError(
            phrase("this is no game record ({cause}, and more errors follow)", cause=text_of(errors[0]))
        )
    yield from finished(chain(first, games))


def format_for(record: Record[Any], path: Path | None) -> str:
    """The format that a file's name asks for, or else the game's usual one."""
    formats = WRITERS[record.game]
    suffix = path.suffix.lower().lstrip(".") if path else ""
    return suffix if suffix in formats else next(iter(formats))


def write(record: Record[Any], format: str | None = None) -> str:
    formats = WRITERS[record.game]
    if is_by_hand(record):
        raise CompanionError(phrase("This game has only a result, so there is nothing to write."))
    if format and format not in formats:
        raise CompanionError(f"A game of {record.game} is written as {' or '.join(formats)}, not as {format}")
    return formats[format or format_for(record, None)](record)

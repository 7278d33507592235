"""Reading records, and comparing them by what they say rather than by their events."""

from dataclasses import replace
from itertools import dropwhile

from companion.formats.files import read
from companion.formats.lines import held
from companion.game import events as e
from companion.game.lines import Kind
from companion.game.record import Record


def one(text):
    (record,) = read(text)
    assert isinstance(record, Record), record
    return record


def headed(record, names=None, date=None, **options):
    """A copy with other names, options or date."""
    options |= dict(zip(("white_name", "black_name"), names or (), strict=False))
    start = replace(record.start, options=replace(record.options, **options))
    return Record([start if date is None else replace(start, date=date), *record.standing[1:]])


def names(record):
    return record.options.white_name, record.options.black_name


def doubts(record):
    return [str(doubt.message) for doubt in record.doubts]


def plays(record):
    return [event for event in record.standing if isinstance(event, e.PlayMade)]


def illegal_plays(record):
    """The number of each one's game."""
    return [number for number, lines in enumerate(record.games, 1) for line in lines if line.stood]


def games(record):
    """Each game's entries, with the position, the cube and the score that they leave."""
    return [[_gist(line) for line in held(lines) if _is_told(line)] for lines in record.games]


def outline(record):
    """All but the doubts and the times."""
    return record.options, record.start.date or "", games(record)


def from_first_move(record):
    """Of Reversi. GGF and PGN give the board that play began from, and not the edits that led to it."""
    lines = list(dropwhile(lambda line: line.entry.kind in (Kind.GAME, Kind.POSITION), record.lines))
    start = lines[0].before if lines else record.state
    boards = [(state.position.rows, state.turn) for state in (start, *(line.after for line in lines))]
    return record.options.reverse, [(line.entry, line.stood) for line in lines], boards


def _is_told(line):
    """The first lines of a game may give its cube and score in several ways, and the next line shows both."""
    return line.entry.kind not in (Kind.GAME, Kind.CUBE, Kind.SCORE)


def _gist(line):
    placed = line.entry.kind in (Kind.MOVE, Kind.POSITION) or line.find(e.PlayMade)
    return line.entry, line.stood, placed and line.after.position, getattr(line.after, "match", None)

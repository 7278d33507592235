"""Between the log's events and the records that files hold."""

from collections.abc import Sequence

from companion.records import convert_backgammon, convert_reversi
from companion.records.files import Record
from companion.records.reversi import ReversiRecord
from companion.referee.events import Event, Start, standing


def record_of(events: Sequence[Event]) -> Record:
    """From one stored game or match, `Start` first. What was taken back is left out."""
    start, *rest = standing(events)
    assert isinstance(start, Start)
    if start.game == ReversiRecord.game:
        return convert_reversi.record_of(start, rest)
    return convert_backgammon.record_of(start, rest)


def events_of(record: Record) -> list[Event]:
    if isinstance(record, ReversiRecord):
        return list(convert_reversi.events_of(record))
    return list(convert_backgammon.events_of(record))

"""A spreadsheet of Reversi games, saved as text: a row of headings, and then a game in each row."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from companion.formats.dates import day_first_in
from companion.formats.reversi.boards import read_board
from companion.formats.reversi.builder import GameBuilder
from companion.formats.reversi.result import state_result
from companion.formats.reversi.transcript_reader import read_moves, scan
from companion.formats.text import RecordError, at_line, one_line
from companion.rules.errors import Invalid
from companion.text import phrase

TITLE_ROWS = 10  # the most that may stand above the headings
HEADINGS = {
    "black": r"(?:player|name)? ?(?:black|svart|sort|noir|黒)(?: ?(?:player|name|navn))*",
    "white": r"(?:player|name)? ?(?:white|hvit|blanc|白)(?: ?(?:player|name|navn))*",
    "date": r"(?:game )?(?:date|dato|year|år|played|created|日付)(?: (?:at|on|played))?",
    "event": r"event|tournament|turnering",
    "result": r"(?:final )?(?:result|score)|resultat",
    "winner": r"winner|vinner",
    "black score": r"(?:black|svart|sort) ?(?:score|discs|poeng|brikker)",
    "white score": r"(?:white|hvit) ?(?:score|discs|poeng|brikker)",
    "start": r"(?:start(?:ing)?|initial)(?: ?(?:position|board|pos))|set ?up|fen|board|position",
    "moves": r"(?:game )?(?:moves?(?: ?(?:list|sequence))?|transcript|sequence|record|kifu|trekk|棋譜)",
}


@dataclass(frozen=True)
class Spreadsheet:
    rows: list[tuple[int, list[str]]]  # under the headings, each with its line
    columns: dict[str, int]  # by the keys of HEADINGS
    move_columns: slice
    headings: list[str]

    @classmethod
    def find(cls, text: str) -> Self | None:
        """None for any other text, and for a table with a move or two in each row, which is a transcript."""
        for delimiter in "\t;,|":
            top = _rows(text[:100_000], delimiter)
            for index, (_, cells) in enumerate(top[:TITLE_ROWS]):
                columns = _columns(cells)
                if len(cells) > 1 and columns and (moves := _move_columns(cells, top[index + 1 :][:20])):
                    return cls(_rows(text, delimiter)[index + 1 :], columns, moves, cells)
        return None

    @property
    def unread(self) -> list[str]:
        """The headings of the columns that hold something, but are not understood."""
        width = max((len(cells) for _, cells in self.rows), default=0)
        read = {*self.columns.values(), *range(width)[self.move_columns]}
        headings = [*self.headings, *[""] * width]
        return [
            headings[at].strip() or f"column {at + 1}"
            for at in range(width)
            if at not in read and any(map(str.strip, self._column(at)))
        ]

    def games(self) -> Iterator[GameBuilder | RecordError]:
        day_first = day_first_in(self._column(self.columns["date"])) if "date" in self.columns else None
        for line, cells in self.rows:
            if _columns(cells) == self.columns:  # the headings again
                continue
            try:
                with at_line(line):
                    yield self._game(cells, day_first)
            except RecordError as error:
                yield error

    def _column(self, at: int) -> list[str]:
        return [cells[at] for _, cells in self.rows if at < len(cells)]

    def _game(self, cells: list[str], day_first: bool | None) -> GameBuilder:
        known = {name: one_line(cells[at]) for name, at in self.columns.items() if at < len(cells)}
        names = known.get("white", ""), known.get("black", "")
        builder = GameBuilder(names=names, event=known.get("event", ""))
        builder.date(known.get("date", ""), day_first)
        if len(known.get("start", "")) > 10:  # a shorter one is the number of a table
            builder.set_up(read_board(known["start"]))
        builder = read_moves(" ".join(cells[self.move_columns]), builder)
        if not builder.begun:
            raise Invalid(phrase("the row has no moves"))
        discs = known.get("black score", ""), known.get("white score", "")
        for result in ("-".join(discs), known.get("result", ""), known.get("winner", "")):
            state_result(builder, result)
        return builder


def _rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, cells) for cells in reader if re.search(r"^[^#]*\w", "".join(cells))]
    except csv.Error:
        return []


def _columns(cells: list[str]) -> dict[str, int]:
    words = [" ".join(cell.lower().replace("_", " ").split()) for cell in cells]
    return {
        name: at
        for at, word in enumerate(words)
        for name, form in HEADINGS.items()
        if re.fullmatch(form, word)
    }


def _count_moves(cell: str) -> int:
    line = scan(cell)
    return len(line.tokens) if line and not line.board else 0


def _move_columns(headings: list[str], rows: list[tuple[int, list[str]]]) -> slice | None:
    """Told by content, since a column called Moves may only count them."""
    counts = [[_count_moves(cell) for cell in cells] for _, cells in rows]
    fullest = max(counts, key=sum, default=[])
    if sum(fullest) < 3:
        return None
    if max(fullest) > 1:
        column = fullest.index(max(fullest))
        return slice(column, column + 1)
    # A move in each cell. Shorter games leave the later cells empty.
    last = max(at for at, count in enumerate(fullest) if count) + 1
    named_after = [at for at, heading in enumerate(headings) if at >= last and not re.search(r"\d", heading)]
    return slice(fullest.index(1), min(named_after, default=None))

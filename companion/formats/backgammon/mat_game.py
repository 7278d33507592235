"""One game of a .mat file: its rows are cut into cells, and each cell is given to its player."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.formats.backgammon.builder import MatchBuilder
from companion.formats.backgammon.scoring import Claims
from companion.formats.text import quoted
from companion.rules.backgammon import (
    BAR,
    Dice,
    Position,
    Situation,
    Step,
    parse_dice,
    parse_steps,
    shifts_between,
)
from companion.rules.errors import Invalid
from companion.rules.player import Player
from companion.text import phrase

FLAGS = re.IGNORECASE | re.ASCII
NUMBER = re.compile(r"\s*\d+\)", FLAGS)
ROW = re.compile(r"(?<!\S)\d{1,3}\)", FLAGS)
SET_UP = re.compile(r";\s*set pos=(.{26})/(-?)(\d{1,2})", FLAGS)
ON_TIME = re.compile(r"\b(?:on time|timed? ?out|out of time)\b", FLAGS)
WORDS = {
    "double": "(?:re)?doubles?",
    "beaver": "beavers?|raccoons?|otters?",
    "take": "takes?|accepts?",
    "drop": "drops?|pass(?:es)?|rejects?",
    "win": "wins?",
    "lose": "losses|loses|lost|resign(?:s|ed)?|forfeits?",
}
CELL = re.compile(
    r"(?<![^\s)])(?:(?P<roll>\d-?\d:)|(?:{})\b)".format("|".join(f"(?P<{k}>{w})" for k, w in WORDS.items())),
    FLAGS,
)
STUCK = re.compile(r"(?:cannot|can't|can not|no|no legal) (?:move|play|enter)s?|dances?|fans?|-+")
RIGHT_COLUMN = 9  # a cell this far past the row numbers is in the right column


class FileLine(NamedTuple):
    number: int
    text: str


class _Cell(NamedTuple):
    line: int
    kind: str  # a group of CELL, or `set_up`, `time`, `comment` or `unread`
    words: str
    column: Player | None = None  # None where the spacing does not tell


def read_game(builder: MatchBuilder, lines: Sequence[FileLine], *, aligned: bool, swapped: bool) -> Claims:
    """Returns what it says of its end. `swapped`: in this game Black has the left column."""
    cells = list(_cells(lines, aligned))
    turns = [index for index, cell in enumerate(cells) if cell.kind == "roll"]
    echo = turns[-1] if len(turns) > 1 and cells[turns[-1]].words == cells[turns[-2]].words else None
    reader = _Reader(builder, swapped)
    for index, cell in enumerate(cells):
        with builder.at_line(cell.line):
            reader.read(cell, last=not turns or index >= turns[-1], may_be_echo=index == echo)
    return reader.claims


def _cells(lines: Sequence[FileLine], aligned: bool) -> Iterator[_Cell]:
    numbers = [found.end() for line in lines if (found := NUMBER.match(line.text.expandtabs()))]
    right = min(numbers, default=4) + RIGHT_COLUMN
    for before, (number, text) in zip([None, *lines], lines, strict=False):
        if text.lstrip().startswith((";", "#")):
            if SET_UP.fullmatch(text.strip()):
                yield _Cell(number, "set_up", text.strip())
            elif re.search(r"\(\w+ lost on time\)", text):
                yield _Cell(number, "time", "")
            else:
                yield _Cell(number, "comment", text.strip()[1:])
        elif not (before and NUMBER.match(text) and text.split() == before.text.split()):
            # Backgammon Galaxy may begin a new row in the middle of a line.
            starts = [0, *(found.start() for found in ROW.finditer(text) if text[: found.start()].strip())]
            for row in _cut(text, starts):
                yield from _row_cells(number, re.sub(r"\{[^{}]*\}", "", row), right, aligned)


def _cut(text: str, starts: Sequence[int]) -> list[str]:
    return [text[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False)]


def _row_cells(number: int, row: str, right: int, aligned: bool) -> Iterator[_Cell]:
    found = list(CELL.finditer(row))
    margin = row[: found[0].start()] if found else row
    numbered = NUMBER.match(margin)
    if stray := margin[numbered.end() if numbered else 0 :].strip():
        if not numbered and not re.search(r"\d/\d", row):
            return  # a remark
        yield _Cell(number, "unread", stray)
    column: Player | None = Player.WHITE
    if len(margin.expandtabs()) >= right or "\t\t" in margin:
        column = Player.WHITE if len(found) > 1 and found[0].lastgroup == "lose" else Player.BLACK
    elif len(found) == 1 and found[0].lastgroup == "lose" and not numbered:
        column = Player.BLACK if len(margin) < 2 else None  # Galaxy puts it there when the row is full
    elif len(found) == 1 and (not aligned or not margin or margin.endswith("\t")):
        column = None
    for cell, text in zip(found, _cut(row, [cell.start() for cell in found]), strict=True):
        yield _Cell(number, cell.lastgroup or "", " ".join(text.lower().split()), column)
        column = column and column.opponent


class _Reader:
    def __init__(self, builder: MatchBuilder, swapped: bool) -> None:
        self.builder, self.swapped = builder, swapped
        self.claims = Claims()

    def read(self, cell: _Cell, last: bool, may_be_echo: bool) -> None:
        builder = self.builder
        owner = cell.column and self._player(cell.column)
        # With more rows to come, a cell that stands alone must be in the right column.
        player = owner or builder.next_player or self._player(Player.WHITE if last else Player.BLACK)
        if cell.kind in ("roll", "double"):
            self.claims = self.claims if self.claims.points else Claims()  # a resignation was refused
        match cell.kind:
            case "roll":
                self._turn(player, cell.words, may_be_echo)
            case "double":
                value = re.search(r"\d{1,6}", cell.words)
                builder.double(player, int(value[0]) if value else None)
            case "beaver":
                builder.beaver(player)
            case "take" | "drop" if self.claims.resigned and not builder.asked:
                self.claims = self.claims if cell.kind == "take" else Claims()
            case "take":
                builder.take(player)
            case "drop":
                builder.drop(player)
            case "win" | "lose":
                self._claim(cell, owner)
            case "time":
                self.claims.on_time = True
            case "comment":
                builder.comment(cell.words)
            case "set_up":
                self._set_up(cell.words)
            case _ if builder.result:
                raise Invalid(phrase("{words} cannot be read", words=quoted(cell.words)))
            case _:
                builder.lose_board(phrase("{words} cannot be read", words=quoted(cell.words)))

    def _player(self, column: Player) -> Player:
        return column.opponent if self.swapped else column

    def _set_up(self, line: str) -> None:
        found = SET_UP.fullmatch(line)
        assert found
        board = Situation.from_xgid(f"{found[1]}:0:0:1:00:0:0:0:0").position
        self.builder.set_up(board.swapped() if self.swapped else board)
        # A centred cube is written as the right column's is, but only an automatic double leaves one turned.
        automatic = board == board.swapped() or int(found[3]) <= self.builder.rules.automatic_doubles
        owner = Player.WHITE if found[2] else None if automatic else Player.BLACK
        self.builder.set_cube(1 << int(found[3]), owner.opponent if owner and self.swapped else owner)

    def _claim(self, cell: _Cell, owner: Player | None) -> None:
        claims = self.claims
        found = re.search(r"\b(\d{1,6})\b", cell.words)
        points = int(found[1]) if found else None
        if cell.kind == "win":
            claims.winner, claims.points = owner, points or claims.points
        else:
            claims.loser, claims.points, claims.resigned = owner, claims.points or points, True
        claims.ended = True
        claims.match_won |= "match" in cell.words
        claims.on_time |= bool(ON_TIME.search(cell.words))

    def _turn(self, player: Player, words: str, may_be_echo: bool) -> None:
        builder = self.builder
        roll, _, play = (part.strip() for part in words.partition(":"))
        dice: Dice | None = None
        try:
            dice = parse_dice(roll)
            if play.startswith("illegal play") and ";" in play:
                board = _snowie_board(play, builder.board)
            else:
                board, steps = None, _steps(play)
        except Invalid as error:
            builder.lose_board(error)
            board = steps = None
        if dice is None:
            return
        if board:
            builder.arrive(player, dice, board)
        elif steps is None:
            builder.roll(player, dice)
        elif may_be_echo and steps and not builder.board_lost and not builder.is_legal(player, dice, steps):
            raise Invalid(phrase("this play only repeats the opponent's"))
        else:
            builder.play(player, dice, steps)


def _steps(play: str) -> tuple[Step, ...] | None:
    """None where the play is not given."""
    if play.startswith(("?", "illegal")):
        return None
    if STUCK.fullmatch(play.strip("().")):
        return ()
    # A die that had no checker left to move may be written as 0/0.
    return tuple(step for step in parse_steps(re.sub(r"[?!]", "", play)) if step.start or step.end)


def _snowie_board(text: str, before: Position) -> Position:
    """The board after an illegal play, from White's side, in the form that Snowie and XG write."""
    fields = text.split(";")
    counts = fields[12:38]
    if len(counts) <= BAR or not all(re.fullmatch(r"-?[0-9]{1,2}", count) for count in counts):
        raise Invalid(phrase("the illegal play does not give the position that it left"))
    board = [int(count) for count in counts]
    position = Position.of(
        {place: max(count, 0) for place, count in enumerate(board) if place},
        {BAR - place: max(-count, 0) for place, count in enumerate(board[:BAR])} | {BAR: abs(board[0])},
    )
    # Programs differ over which player the positive counts are, but one play changes little.
    readings = (position, position.swapped()) if fields[4] == "1" else (position.swapped(), position)
    return min(readings, key=lambda reading: len(shifts_between(before, reading)))

"""Reading the Jellyfish text format (.mat, .txt) in the dialects of the programs that write it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.records.backgammon import BackgammonRecord, Game
from companion.records.scribe import Scribe
from companion.records.text import LONGEST_LINE, RecordError, at_line, quoted
from companion.rules.backgammon import (
    BAR,
    Position,
    Rules,
    Situation,
    parse_dice,
    parse_steps,
    shifts_between,
)
from companion.rules.errors import Invalid
from companion.rules.player import Player

FLAGS = re.IGNORECASE | re.ASCII
TAG = re.compile(r'[;#] *\[([\w ]+?)\s+"(.*)"\]', FLAGS)
LENGTH = re.compile(r"(\d{1,9})\s+points?\s+match\b.*", FLAGS)
GAME = re.compile(r"game\s+\d+", FLAGS)
PLAYERS = re.compile(r"(.*?):\s*(\d{1,6})\s(.*):\s*(\d{1,6})", FLAGS)
SET_UP = re.compile(r";\s*set pos=(.{26})/-?(\d{1,2})", FLAGS)
NUMBER = re.compile(r"^\s*\d+\)", FLAGS)
CALLS = {
    "doubles": Scribe.double, "beavers": Scribe.beaver, "raccoons": Scribe.beaver, "takes": Scribe.take,
    "accepts": Scribe.take, "drops": Scribe.drop, "passes": Scribe.drop, "rejects": Scribe.drop,
}  # fmt: skip
CELL = re.compile(rf"(?<!\S)(?:\d\d:|(?:{'|'.join(CALLS)}|wins|losses|loses|resigns)\b)", FLAGS)
RIGHT_COLUMN = 20  # no program starts the left column beyond here, or the right one before


class _Line(NamedTuple):
    number: int
    text: str


@dataclass
class _Section:
    """The lines of one game."""

    heading: int
    score: tuple[int, int] | None = None
    lines: list[_Line] = field(default_factory=list)


def looks_like_mat(text: str) -> bool:
    return bool(
        re.search(r"^[ \t]*(\d{1,9}[ \t]+points?[ \t]+match|\d+\)[ \t]*[1-6]{2}:)", text, FLAGS | re.M)
    )


def read_mat(text: str) -> BackgammonRecord:
    tags: dict[str, str] = {}
    rules: Rules | None = None
    names = ("", "")
    sections: list[_Section] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip()
        with at_line(number):
            if len(raw) > LONGEST_LINE:
                raise Invalid("the line is too long")
            if tag := TAG.fullmatch(line):
                tags.setdefault(tag[1].lower(), re.sub(r'\\(["\\])', r"\1", tag[2]))
            elif not line or (line[0] in ";#" and not SET_UP.fullmatch(line)):
                continue
            elif sections and sections[-1].score is None:
                sections[-1].score, names = _players(line)
            elif length := LENGTH.fullmatch(line):
                if sections:
                    raise Invalid("a second match begins; import one match a file")
                rules = _rules(int(length[1]), tags)
            elif GAME.fullmatch(line) and rules:
                sections.append(_Section(number))
            elif sections:
                sections[-1].lines.append(_Line(number, raw))
            elif NUMBER.match(line):
                raise Invalid(
                    "moves come before " + ("'Game 1'" if rules else "a line such as '7 point match'")
                )
    if rules is None:
        raise RecordError("there is no line such as '7 point match'")
    if not sections:
        raise RecordError("the match has no games")
    later = [section.score for section in sections[1:]]
    games = [_game(rules, section, score) for section, score in zip(sections, [*later, None], strict=True)]
    return BackgammonRecord(
        rules, (tags.get("player 1", names[0]), tags.get("player 2", names[1])), tuple(games)
    )


def _rules(length: int, tags: dict[str, str]) -> Rules:
    def on(name: str, default: str = "off") -> bool:
        return tags.get(name, default).lower() == "on"

    if tags.get("variation", "backgammon").lower() not in ("backgammon", "standard"):
        raise Invalid(f"only standard backgammon is played here, not {quoted(tags['variation'])}")
    if length:
        return Rules(length, crawford=on("crawford", "on"))
    automatic = tags.get("automatic doubles", "")
    most = int(automatic) if re.fullmatch(r"[0-9]{1,2}", automatic) else 0
    return Rules(jacoby=on("jacoby"), beavers=on("beaver"), automatic_doubles=most)


def _players(line: str) -> tuple[tuple[int, int], tuple[str, str]]:
    found = PLAYERS.fullmatch(line[:400])
    if not found:
        raise Invalid(f"expected the players and their scores, not {quoted(line)}")
    return (int(found[2]), int(found[4])), (found[1].strip(), found[3].strip())


def _game(rules: Rules, section: _Section, next_score: tuple[int, int] | None) -> Game:
    if section.score is None:
        raise RecordError("the game has no players and scores", section.heading)
    reader = _GameReader(rules, section.score, next_score)
    for line in section.lines:
        with at_line(line.number):
            reader.read(line, last=line is section.lines[-1])
    with at_line(section.heading):
        return reader.finish()


class _GameReader:
    def __init__(self, rules: Rules, score: tuple[int, int], next_score: tuple[int, int] | None) -> None:
        self.scribe = Scribe(rules, score)
        self.resigner: Player | None = None
        gains = zip(Player, score, next_score or score, strict=True)
        self.gains = {player: after - before for player, before, after in gains if after > before}

    def read(self, line: _Line, last: bool) -> None:
        if found := SET_UP.fullmatch(line.text.strip()):
            self.scribe.set_up(Situation.from_xgid(f"{found[1]}:0:0:1:00:0:0:0:0").position)
            self.scribe.set_cube(1 << int(found[2]))
            return
        text = NUMBER.sub(lambda number: " " * len(number[0]), line.text)
        starts = [cell.start() for cell in CELL.finditer(text)]
        cells = [text[start:end].strip() for start, end in zip(starts, [*starts[1:], None], strict=False)]
        margin = text[: starts[0]] if starts else text
        if margin.strip() or len(cells) > 2:
            raise Invalid(f"cannot read {quoted(line.text)}")
        players = [self._owner(cells[0], margin, last)] if len(cells) == 1 else list(Player)
        for player, cell in zip(players, cells, strict=False):
            self._cell(player, cell, line.number)

    def finish(self) -> Game:
        if self.scribe.result is None and len(self.gains) == 1:
            self.scribe.win(*self.gains.popitem(), resigned=True)
        return self.scribe.game

    def _owner(self, cell: str, margin: str, last: bool) -> Player:
        """Whose cell stands alone on a line. Where tabs have eaten the columns, the game itself tells."""
        scribe = self.scribe
        wins = cell.lower().startswith("wins")
        if wins and self.resigner:
            return self.resigner.opponent
        if wins and len(self.gains) == 1:
            return next(iter(self.gains))
        if len(margin.expandtabs()) > RIGHT_COLUMN or "\t\t" in margin:
            return Player.BLACK
        if not margin.endswith("\t"):
            return Player.WHITE
        if wins:
            white, black = scribe.board.pips
            if scribe.result is None and abs(white - black) < max(white, black) / 5:
                raise Invalid("cannot tell whose column 'Wins' is in: save the file with spaces, not tabs")
            return Player.WHITE if white < black else Player.BLACK
        return scribe.next_player or (Player.WHITE if last else Player.BLACK)

    def _cell(self, player: Player, cell: str, number: int) -> None:
        words = " ".join(cell.lower().split())
        call = re.fullmatch(r"([a-z]+)(?: ?=> ?\d+)?", words)
        if words[0].isdigit():
            self._turn(player, words, number)
        elif call and call[1] in CALLS:
            CALLS[call[1]](self.scribe, player)
        elif won := re.fullmatch(r"wins (\d{1,6}) points?\b.*", words, FLAGS):
            self.scribe.win(player, int(won[1]), resigned=self.resigner is not None)
        elif words.startswith(("resigns", "los")):
            self.resigner = player
        else:
            raise Invalid(f"cannot read {quoted(cell)}")

    def _turn(self, player: Player, words: str, number: int) -> None:
        dice, play = parse_dice(words[:2]), words[3:].strip()
        if play.startswith("?"):
            self.scribe.roll(player, dice)
        elif play.startswith("illegal play"):
            self.scribe.arrive(player, dice, _snowie_board(play, self.scribe.board), number)
        else:
            stuck = play in ("cannot move", "can't move", "no move", "no play", "dance", "-")
            self.scribe.play(player, dice, () if stuck else parse_steps(play), number)


def _snowie_board(text: str, before: Position) -> Position:
    """The board after an illegal play, from White's side, in the form that Snowie and XG write."""
    fields = text.split(";")
    counts = fields[12:38]
    if len(counts) <= BAR or not all(re.fullmatch(r"-?[0-9]{1,2}", count) for count in counts):
        raise Invalid("the illegal play does not give the position that it left")
    board = [int(count) for count in counts]
    position = Position.of(
        {place: max(count, 0) for place, count in enumerate(board) if place},
        {BAR - place: max(-count, 0) for place, count in enumerate(board[:BAR])} | {BAR: abs(board[0])},
    )
    # Programs differ over which player the positive counts are, but one play changes little.
    readings = (position, position.swapped()) if fields[4] == "1" else (position.swapped(), position)
    return min(readings, key=lambda reading: len(shifts_between(before, reading)))

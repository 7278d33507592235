"""Writing a match in the Jellyfish text format, as GNU Backgammon and XG import it. White is on the left."""

import re

from companion.formats.backgammon.games import Lines, kind_after, result_of, score_before
from companion.formats.lines import MOVES, held, with_doubts
from companion.formats.text import one_line
from companion.game import events as e
from companion.game.backgammon.plays import MadePlay, play_in
from companion.game.backgammon.state import MatchState
from companion.game.lines import CUBE_ACTIONS, Kind, Line
from companion.game.record import Record
from companion.rules.backgammon import BAR, Cube, Situation, Variant
from companion.rules.ending import Ending
from companion.rules.player import Player

LEFT_WIDTH = 32
SHORTEST_LINE = 16  # after a shorter one, GNU Backgammon 1.07 reads the previous right column again
LONGEST_NAME = 100
LONGEST_COMMENT = 240  # letters, of up to four bytes: GNU Backgammon splits a line of 1,024
NAME_BYTES = 30  # GNU Backgammon cuts a longer name, even in the middle of a letter
VARIANT_TAGS = {
    Variant.STANDARD: {"Variation": "Backgammon"},
    Variant.NACKGAMMON: {"Variation": "NackGammon"},
    Variant.TAVLA: {"Variation": "Backgammon", "Rules": "Tavla"},  # other programs have no such variation
}


def write_mat(record: Record[MatchState]) -> str:
    options, date = record.options, record.start.date or ""
    rules, names, games = options.match_rules, (options.white_name, options.black_name), record.games
    tags = {f"Player {number}": _tag_name(name) for number, name in enumerate(names, 1)}
    if options.event:
        tags["Event"] = _tag_name(options.event)
    if date.count("-") == 2:
        tags["EventDate"] = date.replace("-", ".")
    tags |= VARIANT_TAGS[rules.variant]
    if not rules.cube:
        tags["CubeLimit"] = "1"
    switches = (
        {"Jacoby": rules.jacoby, "Beaver": rules.beavers} if rules.money else {"Crawford": rules.crawford}
    )
    tags |= {name: "On" if on else "Off" for name, on in switches.items()}
    if options.crawford_game is not None and options.match.at_match_point:
        tags["First Game"] = "Crawford" if options.crawford_game else "Post-Crawford"
    if rules.money and rules.automatic_doubles:
        tags["Automatic Doubles"] = str(rules.automatic_doubles)
    lines = [*(f'; [{name} "{value}"]' for name, value in tags.items()), "", f" {rules.length} point match"]
    white, black = (_column_name(name, player) for name, player in zip(names, Player, strict=True))
    for number, game in enumerate(games, 1):
        score = score_before(game)
        left = f" {white} : {score[0]}"
        lines += ["", f" Game {number}", f"{left:{LEFT_WIDTH + 5}}  {black} : {score[1]}"]
        lines += [line.ljust(SHORTEST_LINE) for line in _Sheet(game, last=number == len(games)).lines]
    return "\n".join(lines) + "\n"


def _tag_name(name: str) -> str:
    return re.sub(r'(["\\])', r"\\\1", one_line(name)[:LONGEST_NAME])


def _column_name(name: str, player: Player) -> str:
    """The name without the marks that mean something on a line of scores. The tags hold it whole."""
    short = re.sub(r"[:;#,]", " ", one_line(name)).encode()[:NAME_BYTES].decode(errors="ignore")
    return " ".join(short.split()) or player.title()


def _comment(heading: str, words: str) -> str:
    """GNU Backgammon knows no comments inside a game, but passes over a line of just this shape.

    It reads on from the first closing bracket, splits a line at a second colon, and ends a game at "Game ".
    """
    plain = one_line(words).replace("Game ", "game ").translate(str.maketrans("():", "[],"))
    return f"; {heading} ({plain[:LONGEST_COMMENT]})"


class _Sheet:
    """One game's lines."""

    def __init__(self, game: Lines, last: bool) -> None:
        self.lines: list[str] = []
        self.rows = 0
        self.open_row: int | None = None  # the line whose right column is still free
        self.board = game[0].after.start  # the last that was written, from White's side
        self.cube = Cube()
        self.turn: Player | None = None
        self.after_blacks_play = self.restate = False
        self.game = held(game)
        for line, doubts in with_doubts(game):
            if line:
                self._write(line)
            self.lines += [_comment(doubt.heading, doubt.words) for doubt in doubts]
        if not (last or result_of(game)):
            self._note("the result of this game is not known")

    def _write(self, line: Line[MatchState]) -> None:
        kind, player, following = line.entry.kind, line.entry.player, kind_after(self.game, line)
        # GNU Backgammon knows no automatic doubles, so a cube that no double led to is set with the board.
        cube_set, self.cube = line.after.match.cube != self.cube, line.before.match.cube
        if kind is Kind.POSITION:
            self.board = line.after.position_of(Player.WHITE) or self.board
            self._go_on()
        elif kind is Kind.TURN and player:
            self._turn(player, line)
        elif kind in CUBE_ACTIONS.values() and player and (kind, following) != (Kind.TAKE, Kind.BEAVER):
            self._call(player, line)
        elif over := line.find(e.GameOver):
            self._result(over, line.after)
        self.cube = line.after.match.cube
        if cube_set and kind in (Kind.GAME, Kind.CUBE) and following is not Kind.POSITION:
            self._set_up()

    def _go_on(self) -> None:
        self._note("play goes on from the position below, which no recorded play led to")
        self._set_up()

    def _note(self, words: str) -> None:
        self.lines.append(_comment("Note", words))

    def _result(self, over: e.GameOver, state: MatchState) -> None:
        assert over.winner and over.points is not None
        if not any(line.entry.kind in (*MOVES, Kind.POSITION) for line in self.game):
            self._set_up()  # GNU Backgammon scores no game that has not begun
        if over.ending is Ending.RESIGNED:
            self._cell(over.winner.opponent, " Resigns")
        elif over.ending is Ending.TIME:
            self._note(f"{over.winner.opponent.title()} lost on time")
        decisive = " and the match" * (state.match.winner is over.winner)
        wins = f" Wins {over.points} point{'s' * (over.points > 1)}{decisive}"
        self.lines.append(" " * (5 if over.winner is Player.WHITE else LEFT_WIDTH + 7) + wins)

    def _cell(self, player: Player, text: str) -> None:
        row = self.open_row
        if player is Player.WHITE or row is None:
            self.rows, row = self.rows + 1, len(self.lines)
            self.lines.append(f"{self.rows:3}) ")
        if player is Player.BLACK:
            self.lines[row] = self.lines[row].ljust(LEFT_WIDTH + 5) + "  "
        self.lines[row] = (self.lines[row] + text).rstrip()
        self.open_row, self.after_blacks_play = row if player is Player.WHITE else None, False

    def _set_up(self) -> None:
        board = Situation(self.board).xgid.removeprefix("XGID=")[: BAR + 1]
        self.lines.append(
            f"; Set Pos={board}/{'-' * (self.cube.owner is Player.WHITE)}{self.cube.value.bit_length() - 1}"
        )
        self.open_row = self.turn = None
        # Except after a play of Black's, GNU Backgammon takes that board for the other player's.
        # The next play then states it again.
        self.restate = self.board != self.board.swapped() and not self.after_blacks_play

    def _begin_turn(self, player: Player) -> None:
        if self.turn is player.opponent and not self.board.seen_by(self.turn).closed_out:
            self._note(f"{player.opponent.title()} has no turn here")
            self._set_up()  # or the file would look damaged

    def _turn(self, player: Player, line: Line[MatchState]) -> None:
        roll, made = "{}{}".format(*line.entry.dice or ()), play_in(line)
        if made and made.board != line.before.position_of(player):
            self.board = made.board.seen_by(player)
            self._go_on()
        if made or line.entry.move is None:
            self._begin_turn(player)
        if made:
            self._play(player, roll, made)
        else:
            self._cell(player, f"{roll}: {'????' if line.entry.move is None else line.entry.move}")
            self.turn = None

    def _play(self, player: Player, roll: str, made: MadePlay) -> None:
        self.board, self.turn = made.play.result.seen_by(player), player.opponent
        words = " ".join(f"{start}/{end}{'*' * hit}" for start, end, hit in made.play.steps)
        if made.fault or self.restate:
            # GNU Backgammon drops a play that fits no roll, but follows on from a position.
            points = [self.board.mover[point] - self.board.against(point) for point in range(1, BAR)]
            fields = [0, 0, 0, 0, 1, "White", "Black", 0, 0, 0, 1, 0, -self.board.opponent[BAR], *points]
            board = ";".join(map(str, [*fields, self.board.mover[BAR], 0, 0]))
            self._cell(player, f"{roll}: Illegal play ({board};)")
            verdict = "was illegal, and stood" if made.fault else "is legal, and is written as its position"
            self._note(f"{player.title()}'s {roll}, {words or 'no move'}, {verdict}")
            self.restate = False
        else:
            self._cell(player, f"{roll}: {words}")
            self.after_blacks_play = player is Player.BLACK

    def _call(self, player: Player, line: Line[MatchState]) -> None:
        if line.entry.kind is Kind.DOUBLE:
            self._begin_turn(player)
            self.turn = player
        turned = line.find(e.Double) or line.find(e.Beaver)
        self._cell(player, f" {line.entry.kind.title()}s" + (f" => {turned.value}" if turned else ""))

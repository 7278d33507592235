"""Writing a match in the Jellyfish text format, as GNU Backgammon and XG import it. White is on the left."""

import re

from companion.records.backgammon import BackgammonRecord, Call, CubeAction, Edit, Game, Turn
from companion.records.text import one_line
from companion.rules.backgammon import BAR, Cube, Ending, Position, Result, Rules, Situation, Variant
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


def write_mat(record: BackgammonRecord) -> str:
    rules = record.rules
    tags = {f"Player {number}": _tag_name(name) for number, name in enumerate(record.names, 1)}
    if record.event:
        tags["Event"] = _tag_name(record.event)
    if record.date.count("-") == 2:
        tags["EventDate"] = record.date.replace("-", ".")
    tags |= VARIANT_TAGS[rules.variant]
    if not rules.cube:
        tags["CubeLimit"] = "1"
    switches = (
        {"Jacoby": rules.jacoby, "Beaver": rules.beavers} if rules.money else {"Crawford": rules.crawford}
    )
    tags |= {name: "On" if on else "Off" for name, on in switches.items()}
    if rules.money and rules.automatic_doubles:
        tags["Automatic Doubles"] = str(rules.automatic_doubles)
    lines = [*(f'; [{name} "{value}"]' for name, value in tags.items()), "", f" {rules.length} point match"]
    white, black = (_column_name(name, player) for name, player in zip(record.names, Player, strict=True))
    for number, game in enumerate(record.games or (Game(),), 1):
        left = f" {white} : {game.score[0]}"
        lines += ["", f" Game {number}", f"{left:{LEFT_WIDTH + 5}}  {black} : {game.score[1]}"]
        sheet = _Sheet(game, rules, last=number >= len(record.games))
        lines += [line.ljust(SHORTEST_LINE) for line in sheet.lines]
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

    def __init__(self, game: Game, rules: Rules, last: bool) -> None:
        self.lines: list[str] = []
        self.rows = 0
        self.open_row: int | None = None  # the line whose right column is still free
        self.board = rules.variant.start  # from White's side
        self.cube = Cube(game.cube)
        self.turn: Player | None = None
        self.after_blacks_play = self.restate = False
        begins_set_up = bool(game.actions) and isinstance(game.actions[0], Edit)
        # GNU Backgammon knows no automatic doubles, and scores no game that has not begun.
        if (game.cube > 1 and not begins_set_up) or (game.result and not game.actions):
            self._set_up()
        for done, action in enumerate((None, *game.actions)):
            if isinstance(action, Edit):
                self.board = _from_whites_side(action.position, action.turn)
                self._note("play goes on from the position below, which no recorded play led to")
                self._set_up()
            elif isinstance(action, Turn):
                self._turn(action)
            elif action:
                self._call(action)
            due = [doubt for doubt in game.doubts if min(doubt.after, len(game.actions)) == done]
            self.lines += [_comment(doubt.heading, doubt.message) for doubt in due]
        if result := game.result:
            self._result(
                result, 0 < rules.length <= game.score[result.winner is Player.BLACK] + result.points
            )
        elif not last:
            self._note("the result of this game is not known")

    def _note(self, words: str) -> None:
        self.lines.append(_comment("Note", words))

    def _result(self, result: Result, decisive: bool) -> None:
        if result.ending is Ending.RESIGNED:
            self._cell(result.winner.opponent, " Resigns")
        elif result.ending is Ending.TIME:
            self._note(f"{result.winner.opponent.title()} lost on time")
        wins = f" Wins {result.points} point{'s' * (result.points > 1)}{' and the match' * decisive}"
        self.lines.append(" " * (5 if result.winner is Player.WHITE else LEFT_WIDTH + 7) + wins)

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
        if self.turn is player.opponent and not _from_whites_side(self.board, self.turn).closed_out:
            self._note(f"{player.opponent.title()} has no turn here")
            self._set_up()  # or the file would look damaged

    def _turn(self, turn: Turn) -> None:
        self._begin_turn(turn.player)
        if turn.play is None:
            words, self.turn = "????", None
        else:
            self.board, self.turn = _from_whites_side(turn.play.result, turn.player), turn.player.opponent
            words = " ".join(f"{start}/{end}{'*' * hit}" for start, end, hit in turn.play.steps)
        roll = f"{turn.dice[0]}{turn.dice[1]}"
        if turn.play and (turn.fault or self.restate):
            # GNU Backgammon drops a play that fits no roll, but follows on from a position.
            points = [self.board.mover[point] - self.board.against(point) for point in range(1, BAR)]
            fields = [0, 0, 0, 0, 1, "White", "Black", 0, 0, 0, 1, 0, -self.board.opponent[BAR], *points]
            board = ";".join(map(str, [*fields, self.board.mover[BAR], 0, 0]))
            self._cell(turn.player, f"{roll}: Illegal play ({board};)")
            verdict = "was illegal, and stood" if turn.fault else "is legal, and is written as its position"
            self._note(f"{turn.player.title()}'s {roll}, {words or 'no move'}, {verdict}")
            self.restate = False
        else:
            self._cell(turn.player, f"{roll}: {words}")
            self.after_blacks_play = turn.player is Player.BLACK and turn.play is not None

    def _call(self, action: CubeAction) -> None:
        player, words = action.player, f" {action.call.title()}s"
        if action.call is Call.DOUBLE:
            self._begin_turn(player)
            self.turn = player
        if action.call in (Call.DOUBLE, Call.BEAVER):
            owner = player.opponent if action.call is Call.DOUBLE else self.cube.owner
            self.cube = Cube(self.cube.value * 2, owner)
            words += f" => {self.cube.value}"
        self._cell(player, words)


def _from_whites_side(position: Position, player: Player) -> Position:
    """Also the way back, since swapping twice changes nothing."""
    return position if player is Player.WHITE else position.swapped()

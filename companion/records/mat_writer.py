"""Writing a match in the Jellyfish text format, as GNU Backgammon and XG import it. White is on the left."""

import re

from companion.records.backgammon import BackgammonRecord, Call, CubeAction, Edit, Game, Turn
from companion.rules.backgammon import BAR, Cube, Ending, Position, Situation
from companion.rules.player import Player

LEFT_WIDTH = 32
SHORTEST_LINE = 16  # after a shorter one, GNU Backgammon 1.07 reads the previous right column again
LONGEST_NAME = 100
NAME_BYTES = 30  # GNU Backgammon cuts a longer name, even in the middle of a letter


def write_mat(record: BackgammonRecord) -> str:
    rules = record.rules
    tags = {f"Player {number}": _tag_name(name) for number, name in enumerate(record.names, 1)}
    tags["Variation"] = "Backgammon"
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
        lines += [line.ljust(SHORTEST_LINE) for line in _Sheet(game, rules.length).lines]
    return "\n".join(lines) + "\n"


def _printable(name: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in name).split())


def _tag_name(name: str) -> str:
    return re.sub(r'(["\\])', r"\\\1", _printable(name)[:LONGEST_NAME])


def _column_name(name: str, player: Player) -> str:
    """The name without the marks that mean something on a line of scores. The tags hold it whole."""
    short = re.sub(r"[:;#,]", " ", _printable(name)).encode()[:NAME_BYTES].decode(errors="ignore")
    return " ".join(short.split()) or player.title()


class _Sheet:
    """One game's numbered lines."""

    def __init__(self, game: Game, length: int) -> None:
        self.lines: list[str] = []
        self.rows = 0
        self.right_is_free = False
        self.board = Position.start()  # from White's side
        self.cube = Cube(game.cube)
        self.turn: Player | None = None
        self.restate = False
        begins_set_up = bool(game.actions) and isinstance(game.actions[0], Edit)
        # GNU Backgammon knows no automatic doubles, and scores no game that has not begun.
        if (game.cube > 1 and not begins_set_up) or (game.result and not game.actions):
            self._set_up()
        for action in game.actions:
            if isinstance(action, Edit):
                self.board = _from_whites_side(action.position, action.turn)
                self._set_up()
            elif isinstance(action, Turn):
                self._turn(action)
            else:
                self._call(action)
        if result := game.result:
            if result.ending is Ending.RESIGNED:
                self._cell(result.winner.opponent, " Resigns")
            decisive = 0 < length <= game.score[result.winner is Player.BLACK] + result.points
            wins = f" Wins {result.points} point{'s' * (result.points > 1)}{' and the match' * decisive}"
            self.lines.append(" " * (5 if result.winner is Player.WHITE else LEFT_WIDTH + 7) + wins)

    def _cell(self, player: Player, text: str) -> None:
        if player is Player.WHITE or not self.right_is_free:
            self.rows += 1
            self.lines.append(f"{self.rows:3}) ")
        if player is Player.BLACK:
            self.lines[-1] = self.lines[-1].ljust(LEFT_WIDTH + 5) + "  "
        self.lines[-1] = (self.lines[-1] + text).rstrip()
        self.right_is_free = player is Player.WHITE

    def _set_up(self) -> None:
        board = Situation(self.board).xgid.removeprefix("XGID=")[: BAR + 1]
        self.lines.append(
            f"; Set Pos={board}/{'-' * (self.cube.owner is Player.WHITE)}{self.cube.value.bit_length() - 1}"
        )
        self.right_is_free, self.turn = False, None
        # GNU Backgammon may take that board for the other player's, so the next play states it again.
        self.restate = self.board != self.board.swapped()

    def _begin_turn(self, player: Player) -> None:
        if self.turn is player.opponent and not _from_whites_side(self.board, self.turn).closed_out:
            self._set_up()  # a turn was skipped at the table, and the file must not look damaged

    def _turn(self, turn: Turn) -> None:
        self._begin_turn(turn.player)
        if turn.play is None:
            words, self.turn = "????", None
        else:
            self.board, self.turn = _from_whites_side(turn.play.result, turn.player), turn.player.opponent
            words = " ".join(f"{start}/{end}{'*' * hit}" for start, end, hit in turn.play.steps)
        if turn.fault or (self.restate and turn.play):
            self.restate = False
            # GNU Backgammon drops a play that fits no roll, but follows on from a position.
            points = [self.board.mover[point] - self.board.against(point) for point in range(1, BAR)]
            fields = [0, 0, 0, 0, 1, "White", "Black", 0, 0, 0, 1, 0, -self.board.opponent[BAR], *points]
            words = f"Illegal play ({';'.join(map(str, [*fields, self.board.mover[BAR], 0, 0]))};)"
        self._cell(turn.player, f"{turn.dice[0]}{turn.dice[1]}: {words}")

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

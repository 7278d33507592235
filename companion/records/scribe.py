"""Replaying one game of a match file through the rules, whatever the file's format."""

from dataclasses import replace

from companion.records.backgammon import Action, Call, CubeAction, Edit, Game, Turn, play_between
from companion.rules.backgammon import (
    Cube,
    Dice,
    Ending,
    Match,
    Play,
    Position,
    Result,
    Rules,
    Step,
    Win,
    diagnose,
)
from companion.rules.backgammon.match import HIGHEST_CUBE
from companion.rules.errors import Invalid
from companion.rules.player import Player


class Scribe:
    """Told what a file says, in order. Raises `Invalid` where that cannot be followed."""

    def __init__(self, rules: Rules, score: tuple[int, int]) -> None:
        self.rules, self.score = rules, score
        self.actions: list[Action] = []
        self.cube = Cube()
        self.opening_cube = 1
        self.board = Position.start()  # from White's side
        self.turn: Player | None = None  # None: either may be next
        self.asked: Player | None = None  # has a double or a beaver to answer
        self.result: Result | None = None

    def position(self, player: Player) -> Position:
        return self.board if player is Player.WHITE else self.board.swapped()

    @property
    def next_player(self) -> Player | None:
        return self.asked or self.turn

    def set_up(self, board: Position) -> None:
        """Go on from this board, given from White's side."""
        if self.actions and isinstance(self.actions[-1], Edit):
            self.actions.pop()
        elif board == self.board and not self.actions:
            return
        self.actions.append(Edit(board, Player.WHITE))
        self.board, self.turn = board, None

    def set_cube(self, value: int) -> None:
        """Only the value with which a game begins is kept; after that the calls decide."""
        if value.bit_count() != 1 or value > HIGHEST_CUBE:
            raise Invalid(f"a cube cannot show {value}")
        if all(isinstance(action, Edit) for action in self.actions):
            self.cube, self.opening_cube = Cube(value), value

    def roll(self, player: Player, dice: Dice) -> None:
        """A roll whose play is not known."""
        self._begin_turn(player)
        self.actions.append(Turn(player, dice))
        self.turn = None

    def play(self, player: Player, dice: Dice, steps: tuple[Step, ...], line: int) -> None:
        before = self.position(player)
        legal = before.play_meant(dice, steps)
        self._played(
            player, dice, legal or play_between(before, dice, before.moved(steps)), bool(legal), line
        )

    def arrive(self, player: Player, dice: Dice, board: Position, line: int) -> None:
        """A play given by the board that it left, from White's side."""
        after = board if player is Player.WHITE else board.swapped()
        self._played(player, dice, play_between(self.position(player), dice, after), False, line)

    def double(self, player: Player) -> None:
        if player is self.asked:
            self.beaver(player)
            return
        self._begin_turn(player)
        if self.cube.owner is player.opponent:
            raise Invalid("a double by the player who does not hold the cube")
        self._turn_cube(player, Call.DOUBLE, player.opponent)
        self.turn = player

    def beaver(self, player: Player) -> None:
        self._answer(player)
        self._turn_cube(player, Call.BEAVER, self.cube.owner)

    def take(self, player: Player) -> None:
        self._answer(player)
        if self.actions[-1] == CubeAction(
            player.opponent, Call.DOUBLE
        ):  # a beaver's take goes without saying
            self.actions.append(CubeAction(player, Call.TAKE))

    def drop(self, player: Player) -> None:
        self._answer(player)
        self.actions.append(CubeAction(player, Call.DROP))
        self.result = Result(player.opponent, self.cube.value // 2, Win.SINGLE, Ending.DROPPED)

    def win(self, winner: Player, points: int, resigned: bool = False) -> None:
        """The result as written. Its points count, but the board or a drop decides who won."""
        if not 0 < points <= HIGHEST_CUBE * Win.BACKGAMMON:
            raise Invalid(f"a game cannot be worth {points} points")
        if self.result:
            self.result = replace(self.result, points=points)
            return
        last = self.actions[-1] if self.actions else None
        if isinstance(last, Turn) and last.fault and last.play and not last.play.steps:
            self.actions[-1] = Turn(last.player, last.dice)  # rolled, then gave up
        watched = any(isinstance(action, Turn) and action.play for action in self.actions)
        win = Win(min(-(-points // self.cube.value), Win.BACKGAMMON))
        self.result = Result(
            winner, points, win, Ending.RESIGNED if resigned or watched else Ending.BORNE_OFF
        )

    @property
    def game(self) -> Game:
        return Game(self.score, tuple(self.actions), self.result, self.opening_cube)

    def _played(self, player: Player, dice: Dice, play: Play, known_legal: bool, line: int) -> None:
        self._begin_turn(player)
        fault = None if known_legal else diagnose(self.position(player), dice, play.result)
        self.actions.append(Turn(player, dice, play, fault.reason if fault else None, line))
        self.board = play.result if player is Player.WHITE else play.result.swapped()
        self.turn = player.opponent
        if win := play.result.win:
            self.result = Match(self.rules, cube=self.cube).result(player, win)

    def _begin_turn(self, player: Player) -> None:
        if self.result:
            raise Invalid("the game goes on after its end")
        last = self.actions[-1] if self.actions else None
        if self.asked and isinstance(last, CubeAction) and last.call is Call.DOUBLE:
            raise Invalid("the double has no answer")
        if self.turn is player.opponent and not self.position(self.turn).closed_out:
            raise Invalid("a turn is missing before this one")
        if isinstance(last, Edit):
            self.actions[-1] = Edit(self.position(player), player)
        self.asked = None

    def _turn_cube(self, player: Player, call: Call, owner: Player | None) -> None:
        if self.cube.value >= HIGHEST_CUBE:
            raise Invalid(f"the cube goes no higher than {HIGHEST_CUBE}")
        self.actions.append(CubeAction(player, call))
        self.cube, self.asked = Cube(self.cube.value * 2, owner), player.opponent

    def _answer(self, player: Player) -> None:
        if player is not self.asked:
            raise Invalid("an answer to a double that was not offered")
        self.asked = None

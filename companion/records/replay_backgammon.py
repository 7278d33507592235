"""Replaying one game of a match file through the rules, whatever the file's format."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.records.backgammon import (
    Action,
    Call,
    CubeAction,
    Edit,
    Game,
    Turn,
    last_play_unknown,
    play_between,
)
from companion.records.doubt import Doubt
from companion.records.scoring import Claims, Scorer
from companion.rules.backgammon import (
    BAR,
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
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player


class Replay:
    """Told what a file says, in order. What cannot be followed becomes a doubt, and the game goes on.

    Once the board is lost, later turns keep their dice and the cube is still followed.
    """

    def __init__(self, rules: Rules, score: tuple[int, int]) -> None:
        self.rules, self.score = rules, score
        self.actions: list[Action] = []
        self.doubts: list[Doubt] = []
        self.cube = Cube()
        self.opening_cube = 1
        self.board = rules.variant.start  # from White's side
        self.board_lost = False
        self.turn: Player | None = None  # None: either may be next
        self.asked: Player | None = None  # has a double or a beaver to answer
        self.result: Result | None = None  # by the board, or by a drop
        self.line = 0
        self._bare_roll: Turn | None = None  # the last roll that was written with no play

    @property
    def next_player(self) -> Player | None:
        return self.asked or self.turn

    @contextmanager
    def at_line(self, number: int) -> Iterator[None]:
        """An entry that raises is left out."""
        self.line = number
        try:
            yield
        except RulesError as error:
            self.doubt(f"{error}, so it is left out")

    def doubt(self, message: str) -> None:
        self.doubts.append(Doubt(f"line {self.line}: {message}", len(self.actions)))

    def lose_board(self, cause: object) -> None:
        if not self.board_lost:
            self.doubt(f"{cause}, so the later plays of this game are left out")
        self.board_lost = True

    def set_up(self, board: Position) -> None:
        """Go on from this board, given from White's side."""
        if self.actions and isinstance(self.actions[-1], Edit):
            self.actions.pop()
        elif board == self.board and not self.actions:
            return
        self.actions.append(Edit(board, Player.WHITE))
        self.board, self.board_lost, self.turn, self.result = board, False, None, None

    def set_cube(self, value: int) -> None:
        """Only the value with which a game begins is kept; after that the calls decide."""
        if value.bit_count() != 1 or value > HIGHEST_CUBE:
            raise Invalid(f"a cube cannot show {value}")
        if all(isinstance(action, Edit) for action in self.actions):
            self.cube, self.opening_cube = Cube(value), value

    def is_legal(self, player: Player, dice: Dice, steps: tuple[Step, ...]) -> bool:
        return not self.result and bool(self._position(player).play_meant(dice, steps))

    def roll(self, player: Player, dice: Dice) -> None:
        """A roll whose play is not known."""
        self._begin_turn(player)
        self._unknown_play(player, dice)

    def play(self, player: Player, dice: Dice, steps: tuple[Step, ...]) -> None:
        self._begin_turn(player)
        if last_play_unknown(self.actions):
            self.lose_board("the play before this one is not given")
        before = self._position(player)
        try:
            legal = before.play_meant(dice, steps)
            play = legal or play_between(before, dice, before.moved(steps))
        except Invalid as error:
            self.lose_board(error)
        if self.board_lost:
            self._unknown_play(player, dice)
        else:
            turn = self._played(player, dice, play, known_legal=bool(legal))
            self._bare_roll = None if steps else turn

    def arrive(self, player: Player, dice: Dice, board: Position) -> None:
        """A play given by the board that it left, from White's side."""
        self._begin_turn(player)
        after = board if player is Player.WHITE else board.swapped()
        if self.board_lost or last_play_unknown(self.actions):
            self._unknown_play(player, dice)
            self.set_up(board)
        else:
            self._played(player, dice, play_between(self._position(player), dice, after), known_legal=False)

    def double(self, player: Player, value: int | None = None) -> None:
        if player is self.asked:
            self.beaver(player)
            return
        self._begin_turn(player)
        if self.cube.owner is player.opponent:
            self.doubt("a double by the player who does not hold the cube")
        if value and value != self.cube.value * 2:
            if self.rules.money and not self.cube.owner and value.bit_count() == 1 < value <= HIGHEST_CUBE:
                self.cube, self.opening_cube = Cube(value // 2), value // 2  # automatic doubles
            else:
                self.doubt(f"the cube goes to {self.cube.value * 2}, not to {value}")
        self._turn_cube(player, Call.DOUBLE, player.opponent)
        self.turn = player

    def beaver(self, player: Player) -> None:
        self._answer(player)
        self._turn_cube(player, Call.BEAVER, self.cube.owner)

    def take(self, player: Player) -> None:
        self._answer(player)
        if self._double_is_last:  # a beaver's take goes without saying
            self.actions.append(CubeAction(player, Call.TAKE))

    def drop(self, player: Player) -> None:
        self._answer(player)
        self.actions.append(CubeAction(player, Call.DROP))
        self.result = Result(player.opponent, self.cube.value // 2, Win.SINGLE, Ending.DROPPED)

    def finish(self, claims: Claims, next_score: tuple[int, int] | None) -> Game:
        """`next_score` is what the file gives as the following game begins."""
        last = self.actions[-1] if self.actions else None
        if isinstance(last, Turn) and last is self._bare_roll and last.fault:
            self.actions[-1] = Turn(last.player, last.dice)  # rolled, and then gave up or broke off
        turns = [action for action in self.actions if isinstance(action, Turn)]
        in_view = not self.board_lost and any(turn.play for turn in turns[-2:])
        cube = Cube(self.cube.value // 2, self.cube.owner) if self._double_is_last else self.cube
        match = Match(self.rules, *self.score, cube)
        scorer = Scorer(match, self.board if in_view else None, self.result, claims, next_score, self.doubt)
        result = scorer.result()
        return Game(self.score, tuple(self.actions), result, self.opening_cube, tuple(self.doubts))

    def _position(self, player: Player) -> Position:
        return self.board if player is Player.WHITE else self.board.swapped()

    @property
    def _double_is_last(self) -> bool:
        return any(self.actions[-1:] == [CubeAction(player, Call.DOUBLE)] for player in Player)

    def _unknown_play(self, player: Player, dice: Dice) -> None:
        self.actions.append(Turn(player, dice))
        self.turn = None

    def _played(self, player: Player, dice: Dice, play: Play, known_legal: bool) -> Turn:
        fault = None if known_legal else diagnose(self._position(player), dice, play.result)
        turn = Turn(player, dice, play, fault.reason if fault else None, self.line)
        self.actions.append(turn)
        self.board = play.result if player is Player.WHITE else play.result.swapped()
        self.turn = player.opponent
        if win := play.result.win:
            self.result = Match(self.rules, cube=self.cube).result(player, win)
        return turn

    def _begin_turn(self, player: Player) -> None:
        if self.result:
            raise Invalid("this comes after the game's end")
        if self.asked and self._double_is_last:
            self.doubt("the double has no answer, and is read as taken")
            self.take(self.asked)
        if self.turn is player.opponent and not (skipped := self._position(self.turn)).closed_out:
            if skipped.mover[BAR]:
                self.doubt("a turn is missing before this one, and is read as a failure to enter")
                self.actions.append(Edit(self.board, Player.WHITE))
            else:
                self.lose_board("a turn is missing before this one")
        if self.actions and isinstance(self.actions[-1], Edit):
            self.actions[-1] = Edit(self._position(player), player)
        self.asked = None

    def _turn_cube(self, player: Player, call: Call, owner: Player | None) -> None:
        if self.cube.value >= HIGHEST_CUBE:
            raise Invalid(f"the cube goes no higher than {HIGHEST_CUBE}")
        self.actions.append(CubeAction(player, call))
        self.cube, self.asked = Cube(self.cube.value * 2, owner), player.opponent

    def _answer(self, player: Player) -> None:
        if player is not self.asked:
            raise Invalid("this answers a double that was not offered")
        self.asked = None

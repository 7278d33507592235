"""Turns what a match file says into events, whatever the file's format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from companion.formats.backgammon.scoring import Claims, Scorer
from companion.formats.dates import read_date
from companion.formats.lines import WrittenDoubt, doubted, read_doubt
from companion.game import events as e
from companion.game.backgammon.plays import play_between
from companion.game.backgammon.state import GAME, MatchState
from companion.game.lines import CUBE_ACTIONS, lines_of
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.rules.backgammon import (
    BAR,
    Dice,
    Play,
    Position,
    Result,
    Rules,
    Step,
    Win,
    diagnose,
    format_steps,
)
from companion.rules.backgammon.match import HIGHEST_CUBE
from companion.rules.ending import Ending
from companion.rules.errors import Invalid, RulesError
from companion.rules.player import Player
from companion.text import Text, phrase, text_of


class MatchBuilder:
    """Told what a file says, in order. What cannot be followed becomes a doubt, and the game goes on.

    Once the board is lost, later plays are kept as they are written, and the cube is still followed.
    """

    def __init__(self, rules: Rules, names: tuple[str, str], event: str, date: str) -> None:
        self.rules = rules
        self._options = Options(
            board=Board.SCREEN,
            white_name=names[0],
            black_name=names[1],
            event=event,
            **{name: getattr(rules, name) for name in rules.__slots__},
        )
        self._date = read_date(date)
        self._record = Record[MatchState]()
        self._begin(0)

    def _begin(self, line: int) -> None:
        self.line = line
        self.board_lost = False
        self.asked: Player | None = None  # has a double or a beaver to answer
        self.result: Result | None = None  # by the board, or by a drop
        self._first = len(self._record.events)  # of this game's events
        self._turn: Player | None = None  # None: either may be next
        self._set_up: Position | None = None  # waits for the next action to tell whose turn it is
        self._bare: e.PlayMade | None = None  # the last turn, if the file has only its roll
        self._raised: list[e.Doubt] = []  # waiting for the entry that they are about
        self._stated: list[WrittenDoubt] = []

    def begin_game(self, score: tuple[int, int] | None, line: int, crawford: bool | None) -> None:
        """`score` is the file's, if it gives one, and so is whether a first game is the Crawford game."""
        self._begin(line)
        if not self._record.events:
            options = replace(self._options, score=score or (0, 0))
            options = (
                replace(options, crawford_game=crawford)
                if any(options.score) and options.match.at_match_point
                else options
            )
            self._add(e.Start(GAME, options, self._date.iso))
            self._add(*[e.Doubt(self._date.problem)] if self._date.problem else ())
            return
        self._add(e.NextGame(GAME, self._state.number + 1))
        if score and score != (self._state.match.white, self._state.match.black):
            self._add(e.ScoreSet(score, self._state.match.at(score).crawford))

    def end_game(self, claims: Claims, next_score: tuple[int, int] | None) -> None:
        """`next_score` is what the file gives as the following game begins."""
        if self._bare and self._bare.stood:  # rolled, and then gave up or broke off
            self._rewrite([event for event in self._events if event is not self._bare])
        turns = [event for event in self._events if isinstance(event, e.Roll | e.PlayMade)]
        in_view = not self.board_lost and any(isinstance(event, e.PlayMade) for event in turns[-2:])
        board = self.board if in_view else None
        self._place_checkers(Player.WHITE)
        match = replace(self._state.match, doubler=None)
        if result := Scorer(match, board, self.result, claims, next_score, self.doubt).result():
            self._add(self._state.ending(result))
        self._add_doubts()
        if self._stated:
            lines = lines_of(self._events, self._record.states[self._first :])
            self._rewrite(list(doubted(lines, self._stated)))

    def finish(self) -> Record[MatchState]:
        events = self._record.events
        return Record(events[:-1]) if isinstance(events[-1], e.NextGame) else self._record

    @property
    def next_player(self) -> Player | None:
        return self.asked or self._turn

    @property
    def board(self) -> Position:
        """The last that is known, from White's side."""
        boards = (state.position_of(Player.WHITE) for state in reversed(self._record.states))
        return self._set_up or next(filter(None, boards))

    @contextmanager
    def at_line(self, number: int) -> Iterator[None]:
        """An entry that raises is left out."""
        self.line = number
        try:
            yield
        except RulesError as error:
            self.doubt(phrase("{cause}, so it is left out", cause=text_of(error)))
        self._add_doubts()

    def doubt(self, cause: Text) -> None:
        self._raised.append(e.Doubt(phrase("line {line}: {cause}", line=self.line, cause=cause)))

    def comment(self, text: str) -> None:
        """Our own files have their doubts in comments."""
        moves = sum(isinstance(event, (e.Roll, *CUBE_ACTIONS)) for event in self._events)
        if written := read_doubt(text, moves):
            self._stated.append(written)

    def lose_board(self, cause: Exception | Text) -> None:
        if not self.board_lost:
            self.doubt(
                phrase("{cause}, so the later plays of this game are not checked", cause=text_of(cause))
            )
        self.board_lost = True

    def set_up(self, board: Position) -> None:
        """Go on from this board, given from White's side."""
        if self._begun or self._set_up or board != self.board:
            self._set_up, self.board_lost = board, False
            self._turn = self.result = self._bare = None

    def set_cube(self, value: int, owner: Player | None) -> None:
        """Only the cube with which a game begins is kept; after that the calls decide."""
        if value.bit_count() != 1 or value > HIGHEST_CUBE:
            raise Invalid(phrase("a cube cannot show {value}", value=value))
        if not self._begun and value != self._state.match.cube.value:
            self._add(e.CubeSet(value, owner))

    def is_legal(self, player: Player, dice: Dice, steps: tuple[Step, ...]) -> bool:
        return not self.result and bool(self._position(player).play_meant(dice, steps))

    def roll(self, player: Player, dice: Dice) -> None:
        """A roll whose play is not known."""
        self._begin_turn(player)
        self._roll(player, dice)

    def play(self, player: Player, dice: Dice, steps: tuple[Step, ...]) -> None:
        self._begin_turn(player)
        if not self._state.position:
            self.lose_board(phrase("the play before this one is not given"))
        before = self._position(player)
        try:
            legal = before.play_meant(dice, steps)
            play = legal or play_between(before, dice, before.moved(steps))
        except Invalid as error:
            self.lose_board(error)
        self._roll(player, dice)
        if self.board_lost:
            self._add(e.TurnEnded(player, written=format_steps(steps)))
        else:
            made = self._played(player, dice, play, known_legal=bool(legal))
            self._bare = None if steps else made

    def arrive(self, player: Player, dice: Dice, board: Position) -> None:
        """A play given by the board that it left, from White's side."""
        self.roll(player, dice)
        if self.board_lost or not self._state.position:
            self.set_up(board)
        else:
            play = play_between(self._position(player), dice, board.seen_by(player))
            self._played(player, dice, play, known_legal=False)

    def double(self, player: Player, value: int | None = None) -> None:
        if player is self.asked:
            self.beaver(player)
            return
        self._begin_turn(player)
        cube = self._state.match.cube
        if cube.owner is player.opponent:
            self.doubt(phrase("a double by the player who does not hold the cube"))
        if value and value != cube.value * 2:
            if not self._options.length and not cube.owner and value.bit_count() == 1 < value <= HIGHEST_CUBE:
                first, *rest = (event for event in self._events if not isinstance(event, e.CubeSet))
                self._rewrite([first, e.CubeSet(value // 2), *rest])  # automatic doubles
            else:
                self.doubt(
                    phrase("the cube goes to {right}, not to {value}", right=cube.value * 2, value=value)
                )
        self._add(e.Double(player, self._next_value()))
        self.asked, self._turn = player.opponent, player

    def beaver(self, player: Player) -> None:
        self.take(player)
        self._add(e.Beaver(player, self._next_value()))
        self.asked = player.opponent

    def take(self, player: Player) -> None:
        self._answer(player)
        if self._state.match.doubler:  # a beaver's take goes without saying
            self._add(e.Take(player))

    def drop(self, player: Player) -> None:
        self._answer(player)
        match = self._state.match
        points = match.cube.value if match.doubler else match.cube.value // 2  # of a beaver, as it was before
        self.result = Result(player.opponent, points, Win.SINGLE, Ending.DROPPED)
        self._add(e.Drop(player))

    @property
    def _state(self) -> MatchState:
        return self._record.state

    @property
    def _events(self) -> list[e.Event]:
        return self._record.events[self._first :]

    @property
    def _begun(self) -> bool:
        return any(isinstance(event, e.Roll | e.Double) for event in self._events)

    def _add(self, *events: e.Event) -> None:
        self._record.add(*events)

    def _add_doubts(self) -> None:
        self._add(*self._raised)
        self._raised = []

    def _rewrite(self, events: list[e.Event]) -> None:
        self._record = Record([*self._record.events[: self._first], *events])

    def _position(self, player: Player) -> Position:
        return self.board.seen_by(player)

    def _roll(self, player: Player, dice: Dice) -> None:
        opening = self._state.mover is None and self._options.variant.plays_opening_roll
        self._add(e.Roll(player, dice, opening=opening))
        self._turn = None

    def _played(self, player: Player, dice: Dice, play: Play, known_legal: bool) -> e.PlayMade:
        stood = not known_legal and bool(diagnose(self._position(player), dice, play.result))
        self._add(made := e.PlayMade(player, dice, str(play), play.result.id, stood))
        self._turn = player.opponent
        if win := play.result.win:
            self.result = self._state.match.result(player, win)
        return made

    def _begin_turn(self, player: Player) -> None:
        if self.result:
            raise Invalid(phrase("this comes after the game's end"))
        if self.asked and self._state.match.doubler:
            self.doubt(phrase("the double has no answer, and is read as taken"))
            self.take(self.asked)
        if self._turn is player.opponent and not (skipped := self._position(self._turn)).closed_out:
            if skipped.mover[BAR]:
                self.doubt(phrase("a turn is missing before this one, and is read as a failure to enter"))
                self._set_up = self.board
            else:
                self.lose_board(phrase("a turn is missing before this one"))
        self._end_turn()
        self._place_checkers(player)
        self.asked = self._bare = None

    def _end_turn(self) -> None:
        """A roll with no play is left open only as the last thing in its game."""
        if self._state.dice and self._state.mover:
            self._add(e.TurnEnded(self._state.mover))

    def _place_checkers(self, turn: Player) -> None:
        if self._set_up:
            self._end_turn()
            self._add(e.Edit(self._set_up.seen_by(turn).id, turn))
            self._set_up = None

    def _next_value(self) -> int:
        if (value := self._state.match.cube.value) >= HIGHEST_CUBE:
            raise Invalid(phrase("the cube goes no higher than {value}", value=HIGHEST_CUBE))
        return value * 2

    def _answer(self, player: Player) -> None:
        if player is not self.asked:
            raise Invalid(phrase("this answers a double that was not offered"))
        self.asked = None

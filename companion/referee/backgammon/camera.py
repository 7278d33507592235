"""Backgammon at a real board, around the turns: how it lies, setting up, joining, and a swept board."""

from dataclasses import replace
from typing import Self

from companion.referee import events as e
from companion.referee.backgammon.detours import MOST_TAKEN_BACK, before_reply
from companion.referee.backgammon.picture import for_white
from companion.referee.backgammon.reading import Reading, counts_of
from companion.referee.backgammon.state import START
from companion.referee.backgammon.stories import Turn
from companion.referee.backgammon.throws import UNSEEN
from companion.referee.backgammon.turns import Turns
from companion.referee.layout import LAYOUTS, Layout
from companion.referee.view import Phase
from companion.referee.weighing import Quirks
from companion.rules.backgammon import CHECKERS, OFF, Position, shifts_between
from companion.rules.player import Player
from vision.evidence import BackgammonLook, Die, Look

WHITE = Player.WHITE
MOST_SHIFTS = 10  # checkers that two turns can displace; with more, the board has been swept or rebuilt
MOST_MISPLACED = 4  # at set-up; with more, and dice thrown, a game is under way


def is_game(table: Position) -> bool:
    return all(side[OFF] < CHECKERS for side in table)


class Camera(Turns):
    _layout = Layout()
    _oriented = False
    _swept = False  # the board has nothing to do with the game any longer

    def _read(self, layout: Layout | None = None) -> Reading:
        assert self._look
        return Reading(self._look, layout or self._layout, Quirks() if layout else self._quirks)

    def _as_seen(self) -> Position:
        return self._read().table(self._state.position_of(WHITE) or START, WHITE, conserve=False)

    def _take_in(self, look: Look) -> None:
        assert isinstance(look, BackgammonLook)
        if not look.hidden.any():
            self._orient(look.refound or not self._oriented or self._state.mover is None)
        if self._electronic or self._state.phase is Phase.OVER:
            return
        turn, throws = self._turn(), self._field.throws
        finished = len(throws) > 1 or bool(turn and throws and turn.stories(throws[0]))
        # Dice are kept by where they lie for the players, whichever way the camera sees the board.
        dice, covered = [self._mirrored(die) for die in look.dice], look.covered
        if throws and throws[-1].seen:  # a cup at the edge must not keep lifted dice in play
            covered = any(look.covers(die.x, die.y) for die in map(self._mirrored, throws[-1].dice))
        self._field = self._field.after(dice, covered, finished)

    def _mirrored(self, die: Die) -> Die:
        right, bottom = self._layout.homes_right, self._layout.white_bottom
        return replace(die, x=die.x if right else 1 - die.x, y=die.y if bottom else 1 - die.y)

    def _orient(self, unknown: bool) -> None:
        """Find how the board lies. Unless that is `unknown`, only a close fit can change it."""

        def misfit(layout: Layout, board: Position) -> int:
            return len(self._read(layout).wrong(counts_of(board, WHITE)))

        board = (self._state.position_of(WHITE) if self._playing else None) or START
        if misfit(self._layout, board) > MOST_MISPLACED:
            fits = ((misfit(layout, wanted), layout) for layout in LAYOUTS for wanted in {board, START})
            wrong, layout = min(fits, key=lambda fit: (fit[0], fit[1] != self._layout))
            if wrong <= (MOST_SHIFTS if unknown else 0):
                self._layout = layout
        self._oriented = True

    def _turn(self) -> Turn | None:
        """The turn in hand. The opening one is theirs whose checkers have moved."""
        state, reading = self._state, self._read()
        if state.position is None:
            return None
        if state.mover:
            return Turn(reading, state.mover, state.position)
        turns = [Turn(reading, player, state.position) for player in Player]
        moved = [turn for turn in turns if turn.has_moved]
        first, reply, *_ = (*self._field.throws, UNSEEN, UNSEEN)
        replied = (turn for turn in moved if len(moved) == 2 and before_reply(turn, first, reply))
        return next(replied, (moved or turns)[0])

    def _judge(self) -> None:
        self._view = None
        while self._look and self._prepare() and (turn := self._turn()) and self._weigh(turn):
            pass

    def _prepare(self) -> bool:
        """Deal with all that is not a turn. True if there is then a turn to weigh."""
        assert self._look
        state = self._state
        if state.phase in (Phase.DOUBLED, Phase.RESIGNING):
            return self._answer_by_rolling()
        if self._look.hidden.any():
            return self._playing and not self._swept
        if not self._playing:
            return self._set_up()
        table, board = self._as_seen(), state.position_of(WHITE)
        if board is None:  # turns were played while the camera was blind
            if state.phase is Phase.ROLL and self._up_to_date and self._look.sure and is_game(table):
                self._edit(table)
            return True
        under_way = state.edited or len(self._journal.last_moves(MOST_TAKEN_BACK + 1)) > MOST_TAKEN_BACK
        restarted = under_way and board != START and (table == START or self._swept and _is_near_start(table))
        was_swept, self._swept = self._swept, restarted or len(shifts_between(table, board)) > MOST_SHIFTS
        return self._restoring or not self._swept or self._rebuilt(table, board, was_swept)

    def _rebuilt(self, table: Position, board: Position, was_swept: bool) -> bool:
        """Nobody is blamed for a swept board. Once dice are thrown on it, the game goes on from there."""
        if self._played_on():
            if table == START:
                self._catch_up_if_played_on()
                return self._prepare()
            return False
        self._table, self._target = table, board
        self._suspicion = self._suspicion if self._journal.warned else None
        throw = self._field.throws[-1] if self._field.throws else UNSEEN
        thrown = throw.seen and len(throw.dice) > 1 and not throw.gone and not throw.watched
        if not (thrown and self._state.mover and is_game(table)) or not (was_swept or self._blinded):
            self._field = self._field if self._electronic else self._field.cleared()
            return False
        self._take_as_seen()
        self._field = replace(self._field, throws=(throw,), litter=())
        return True

    def _set_up(self) -> bool:
        reading, field = self._read(), self._field
        self._table = table = reading.table(START, WHITE, conserve=False)
        throw = field.throws[-1] if field.throws and self._state.phase is Phase.SETUP else UNSEEN
        if Turn(reading, WHITE, START).shows(START):
            self._next_game()
        elif len(throw.dice) > 1 and not throw.gone:
            opened = any(Turn(reading, player, START).stage(throw) for player in Player)
            if opened or (_is_near_start(table) and self._silent):
                self._next_game()
            elif not _is_near_start(table) and self._acceptable() and self._look and self._look.sure:
                self._take_as_seen()
        self._field = replace(field, throws=(throw,) if throw.dice and not throw.gone else ())
        return self._playing

    def _answer_by_rolling(self) -> bool:
        """A doubler who rolls has had the cube taken, and a roll refuses a resignation."""
        throw, turn = self._field.throws[-1] if self._field.throws else UNSEEN, self._state.turn
        if (
            turn is None
            or not throw.seen
            or not throw.roll
            or (self._state.dice and not self._opponent_rolled)
        ):
            return False
        self._emit(e.Take(turn) if self._state.phase is Phase.DOUBLED else e.ResignationRefused(turn))
        return True

    def _acceptable(self) -> bool:
        if self._look is None or self._state.phase not in (
            Phase.SETUP,
            Phase.OPENING,
            Phase.ROLL,
            Phase.MOVE,
        ):
            return False
        return self._table not in (None, self._state.position_of(WHITE)) and is_game(self._as_seen())

    def _take_as_seen(self) -> None:
        swept, self._swept, self._restoring, self._expected = self._swept, False, False, None
        self._notes, turn = replace(self._notes, wanted=None), self._turn()
        if not self._playing:
            self._join()
        elif swept and _is_near_start(self._as_seen()):
            self._next_game()  # the last one was given up, and its result never entered
        elif turn is None or swept or not (self._suspicion or (self._state.dice and turn.has_moved)):
            self._edit(self._as_seen())
        else:
            if not self._suspicion:
                self._notes = replace(self._notes, pressed=True, hurried=True)
                self._weigh(turn)
                self._notes = replace(self._notes, pressed=False, hurried=False)
            if self._suspicion:
                self._stand(turn, turn.table(self._field.first))

    def _join(self) -> None:
        def pips(layout: Layout) -> int:
            return sum(self._read(layout).table(START, WHITE, weakly=True, conserve=False).pips)

        # Checkers gather towards home, so the true way of reading the board is that with the fewest pips.
        self._layout = min(LAYOUTS, key=pips)
        table = self._as_seen()
        self._next_game()
        if table != START and is_game(table):
            self._edit(table)

    def _edit(self, table: Position, mover: Player | None = None) -> None:
        """Change the position, given from White's side, but not an electronic roll that was made in it."""
        state = self._state
        mover = mover or state.mover or WHITE
        self._end_warning(e.Stands)
        if rolled := state.dice and self._electronic:
            self._unannounce()  # and so it is owed
        self._emit(e.Edit(for_white(table, mover).id, mover))
        if rolled and state.dice:
            self._emit(e.Roll(mover, state.dice, electronic=True, opening=state.opening))

    def _learn_from(self, twin: Self) -> None:
        self._field, self._layout, self._quirks = twin._field, twin._layout, twin._quirks

    def _rewind(self, kept: int) -> None:
        states = self._journal.states[kept + 1 :]
        boards = frozenset(filter(None, (state.position_of(WHITE) for state in states)))
        self._undone = boards | self._undone if self._restoring else boards
        self._field = self._field.cleared()
        super()._rewind(kept)

    def finish(self, t: float) -> list[e.Event]:
        self._advance(t)
        self._notes = replace(self._notes, hurried=True)
        self._judge()
        return super().finish(t)


def _is_near_start(table: Position) -> bool:
    return len(shifts_between(table, START)) <= MOST_MISPLACED

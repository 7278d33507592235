"""Following a game's turns by camera. A play is judged at the signal that ends the turn, never before."""

from dataclasses import replace

from companion.language import N_
from companion.referee import events as e
from companion.referee.backgammon import slips
from companion.referee.backgammon.picture import for_white
from companion.referee.backgammon.reading import Quirks, counts_of
from companion.referee.backgammon.state import MatchState
from companion.referee.backgammon.stories import Story, Turn, rivals
from companion.referee.backgammon.throws import Field, Throw
from companion.referee.backgammon.tracker import Tracker
from companion.referee.base import REFUSAL_SECONDS
from companion.referee.text import Text
from companion.referee.watching import Watching
from companion.rules.backgammon import BAR, Dice, Play, Position, Reason, Step, diagnose, shifts_between
from companion.rules.player import Player
from vision.evidence import BackgammonLook

UNSEEN = Throw()
REROLL_COST = 2.5  # nats: lifted dice have more often been played than not
MOST_TAKEN_BACK = 4
REASONS = tuple(slips.WORDS)


class Turns(Watching[MatchState], Tracker):
    """Boards kept here are from White's side."""

    _look: BackgammonLook | None = None
    _field = Field()
    _quirks = Quirks()
    _pressed = False  # the mover's button has ended the turn
    _hurried = False  # there is no waiting for an answer about the dice
    _blinded = True  # turns may have been played since the last confirmed look
    _moved_early = False  # checkers moved while no dice could be seen
    _dropped = UNSEEN  # this turn's dice, lifted with nothing moved
    _asking: tuple[Story, ...] = ()  # rolls that fit the play equally well
    _wanted: Position | None = None  # the companion's play
    _table: Position | None = None  # what lay on the board at the last look
    _target: Position | None = None  # what should, where that differs
    _slipped: Position | None = None  # the table at the signal, if it was wrong
    _undone: frozenset[Position] = frozenset()

    def _record(self, event: e.Event) -> None:
        """Keep the throws in step with the record, whether it is being made or restored."""
        rolled = self._state.dice
        super()._record(event)
        field = self._field
        if isinstance(event, e.Start | e.NextGame | e.GameOver):
            field = field.played(len(field.throws))
        elif isinstance(event, e.Play | e.Reroll) or (rolled and isinstance(event, e.TurnEnded)):
            field = field.played()
        elif rolled and isinstance(event, e.Takeback | e.Edit) and field.first and not field.first.seen:
            field = field.played()
        if self._state.dice and (isinstance(event, e.Takeback) or not field.throws):
            field = field.before(Throw.of(self._state.dice))
        self._field = field
        if not isinstance(event, e.Roll | e.Illegal | e.Repaired | e.Stands | e.ClockMark):
            self._pressed = self._moved_early = False
            self._asking, self._dropped, self._wanted, self._slipped = (), UNSEEN, None, None

    def _weigh(self, turn: Turn) -> bool:
        """Act on what the look shows of this turn. True if that moved the game on."""
        throw = self._field.first
        if self._restoring and not self._restored(turn, throw):
            return False
        unmoved = turn.shows(turn.position)
        if throw is None and unmoved and not self._pressed:
            return self._settle(turn)
        if throw and unmoved and not turn.reading.hidden and not throw.watched:
            self._field = self._field.with_first(throw := replace(throw, watched=True))
        stories = turn.stories(throw or self._dropped) or (turn.stories(UNSEEN) if throw is None else [])
        if unmoved:
            stories = [s for s in stories if s.cost < turn.cost(turn.position) + REROLL_COST]
        if self._wanted:
            stories = [s for s in stories if for_white(s.play.result, turn.mover) == self._wanted]
        if stories and self._is_over(turn, throw, stories[0]):
            return self._conclude(turn, stories)
        self._asking = ()
        if stories or unmoved or (throw and turn.stage(throw)):
            if throw and not (unmoved and self._state.closed_out):
                self._announce(turn, throw, unmoved)
        elif self._explain_otherwise(turn, throw):
            return True
        if (
            not self._signalled
            or turn.reading.hidden
            and (stories or not self._pressed)
            or not self._fresh_look
        ):
            self._moved_early = not unmoved and (throw is None or self._moved_early)
            return self._settle(turn) if unmoved and not self._signalled else self._watch(turn, throw)
        if unmoved and not self._journal.warned and not (self._pressed and self._silent and throw):
            return self._nothing_moved(turn, throw)
        if unmoved and len(self._field.throws) > 1 and not self._pressed:
            self._end_warning()  # they have put it all back, and thrown again
            return self._nothing_moved(turn, throw)
        return self._fault(turn, throw)

    @property
    def _fresh_look(self) -> bool:
        """A button may be pressed before the camera has seen the last checker set down."""
        return not self._pressed or self._up_to_date

    @property
    def _opponent_rolled(self) -> bool:
        return len(self._field.throws) > 1

    @property
    def _signalled(self) -> bool:
        throw = self._field.first
        return self._pressed or self._opponent_rolled or self._journal.warned or bool(throw and throw.gone)

    def _is_over(self, turn: Turn, throw: Throw | None, story: Story) -> bool:
        assert self._look
        if turn.hides(story.play.result) or not self._fresh_look:
            return False
        if self._signalled:
            return bool(story.play.steps or throw or self._pressed)
        # These turns have no signal to wait for.
        known = throw or self._dropped
        off_field = known.roll == story.dice and not (throw and throw.seen) and not self._electronic
        whole = story.play.result.win or self._wanted or (story.play.steps and (off_field or self._hurried))
        return bool(whole) and not turn.reading.hidden

    def _conclude(self, turn: Turn, stories: list[Story]) -> bool:
        options = rivals(stories)
        if len(options) > 1 and not (
            self._silent or self._hurried or self._opponent_rolled or options[0].play.result.win
        ):
            if not self._field.throws:
                self._field = self._field.before(Throw(gone=True))
            if {story.dice for story in self._asking} != {story.dice for story in options}:
                self._asking = tuple(options)
            self._end_warning()
            self._pressed = True
            self._show(turn, options[0].play.result)
            return False
        self._end_warning()
        self._commit(turn, options[0])
        return True

    def _commit(self, turn: Turn, story: Story, stood: bool = False) -> None:
        self._announce_roll(turn.mover, story.dice)
        self._play(turn.mover, self._state.dice or story.dice, story.play, stood)

    def _announce(self, turn: Turn, throw: Throw, unmoved: bool) -> None:
        """Report a clear roll. Who made the opening roll is known only once they move."""
        if throw.roll and (self._state.mover or not unmoved):
            self._announce_roll(turn.mover, throw.roll)

    def _announce_roll(self, mover: Player, dice: Dice) -> None:
        if sorted(self._state.dice or ()) != sorted(dice):
            self._emit(e.Roll(mover, dice, opening=self._state.opening and dice[0] != dice[1]))

    def _settle(self, turn: Turn) -> bool:
        """The look shows the position."""
        if self._journal.warned and not turn.reading.hidden:
            self._end_warning()
        self._suspicion = self._suspicion if self._journal.warned else None
        self._show(turn, turn.position)
        if not turn.reading.hidden:
            self._quirks = self._quirks.after(turn.reading.raw, counts_of(turn.position, turn.mover))
            self.confirmed, self._blinded, self._moved_early = self._look, False, False
        return False

    def _watch(self, turn: Turn, throw: Throw | None) -> bool:
        """Moves may be tried and put back, so there is nothing to judge yet."""
        if self._journal.warned:
            return False
        self._suspicion = None
        stage = turn.stage(throw) if throw else None
        table = stage[0] if stage else turn.reading.table(turn.position, turn.mover, conserve=False)
        self._show(turn, table)
        if self._wanted and throw and turn.stories(throw) and not turn.reading.hidden:
            self._suspect_play(
                turn, throw, table, slips.NOT_COMPANIONS_MOVE, for_white(self._wanted, turn.mover), 0.5
            )
        elif throw is None and self._blinded:
            self._target = for_white(turn.position, turn.mover)
        return False

    def _show(self, turn: Turn, table: Position, target: Position | None = None) -> None:
        self._table, self._target = for_white(table, turn.mover), target and for_white(target, turn.mover)

    def _nothing_moved(self, turn: Turn, throw: Throw | None) -> bool:
        state = self._state
        if self._pressed:
            assert self._now is not None
            self._pressed, self._refusal = (
                False,
                (Text(N_("Play your dice first.")), self._now + REFUSAL_SECONDS),
            )
            return self._settle(turn)
        assert throw
        if state.dice:
            self._emit(e.Reroll(turn.mover))
        else:
            self._field = self._field.played()
            if state.mover is None and throw.roll and throw.roll[0] == throw.roll[1]:
                self._tie(throw.roll[0])
        # If these dice show again, they were only overlooked.
        self._field, self._dropped = replace(self._field, spent=UNSEEN), throw
        return True

    def _restored(self, turn: Turn, throw: Throw | None) -> bool:
        """After an undo the board is back, or on a new way, rather than still showing what was undone."""
        retraced = any(turn.shows(for_white(board, turn.mover)) for board in self._undone)
        back = turn.shows(turn.position) or (not retraced and throw and turn.stories(throw))
        self._restoring = not (back and not turn.reading.hidden or self._pressed or self._opponent_rolled)
        self._show(turn, turn.table(), turn.position)
        return not self._restoring

    def _explain_otherwise(self, turn: Turn, throw: Throw | None) -> bool:
        """The look is not this turn as it should go. It may be a take-back, or be a turn further on."""
        return not turn.reading.hidden and (
            self._taken_back(turn) or self._wrong_mover(turn) or self._missed_turn(turn, throw)
        )

    def _taken_back(self, turn: Turn) -> bool:
        journal = self._journal
        for back, index in enumerate(journal.last_moves(MOST_TAKEN_BACK)):
            before, played = journal.states[index], journal.standing[index]
            if any(isinstance(event, e.Double) for event in journal.standing[index:]):
                break
            assert before.position and before.dice and isinstance(played, e.Play)
            earlier = Turn(turn.reading, played.player, before.position)
            changed = back == 0 and not (self._electronic and self._state.dice)
            stories = earlier.stories(Throw.of(before.dice)) if changed else []
            if stories or (played.move and earlier.shows(before.position)):
                self._end_warning()
                if not stories:
                    self._field = self._field.played(len(self._field.throws))
                self._take_back(index)
                if stories:
                    self._commit(earlier, stories[0])
                return True
        return False

    def _wrong_mover(self, turn: Turn) -> bool:
        """Where whose turn it is was only a guess, it is theirs who moves."""
        state, table = self._state, turn.table()
        if self._electronic or not state.mover or not (state.opening or state.edited):
            return False
        if table.pips[1] >= turn.position.pips[1] or table.pips[0] < turn.position.pips[0]:
            return False
        field = self._field
        while self._state.dice and (index := self._journal.last_action()) is not None:
            self._take_back(index)
        if state.edited:
            self._emit(e.Edit(turn.position.swapped().id, turn.mover.opponent))
        self._field = field
        return True

    def _missed_turn(self, turn: Turn, throw: Throw | None) -> bool:
        """The opponent is already moving, or has rolled after a turn whose dice were never seen."""
        if self._electronic:
            return False
        throws = self._field.throws
        if len(throws) > 1 or (throw and self._blinded):
            story = turn.with_reply(throws[0], throws[1] if len(throws) > 1 else UNSEEN)
            if story:
                self._end_warning()
                self._commit(turn, story)
                return True
        if self._journal.warned or len(throws) > 1:
            return False
        story = turn.with_reply(self._dropped, throw or UNSEEN, unmoved=bool(throw and throw.watched))
        if story is None and throw and not throw.watched and self._moved_early:
            story = next((s for s in turn.stories(UNSEEN) if s.play.steps), None)
        if story is None and throw and not throw.watched and self._blinded:
            story = turn.with_reply(UNSEEN, UNSEEN)
        if story is None:
            return False
        dropped = self._dropped
        while self._state.dice and (index := self._journal.last_action()) is not None:
            self._take_back(index)  # that roll was the opponent's
        self._field = replace(self._field, throws=throws)
        if turn.position.closed_out:
            self._emit(e.TurnEnded(turn.mover, closed_out=True))
        elif story.play.steps or dropped.dice:
            self._field = self._field.before(UNSEEN)
            self._commit(turn, story)
        else:  # some roll was blocked, and there is no telling which
            self._emit(e.TurnEnded(turn.mover))
            self._emit(e.Edit(turn.position.swapped().id, turn.mover.opponent))
        return True

    def _fault(self, turn: Turn, throw: Throw | None) -> bool:
        known = throw or self._dropped
        table = turn.table(known)
        if len(known.dice) < 2 and not (self._pressed or self._opponent_rolled or self._journal.warned):
            self._field = self._field.played()  # what went may not have been a die
            return True
        if self._slipped and (self._opponent_rolled or not self._suspicion):
            replying = table.pips[1] < for_white(self._slipped, turn.mover).pips[1]
            if replying and self._suspicion and self._target:
                return self._played_on_from(turn, for_white(self._slipped, turn.mover))
        dice = turn.nearest(known).dice
        fault = diagnose(turn.position, dice, table)
        if fault is None and not self._wanted:
            self._end_warning()
            self._commit(turn, Story(0.0, dice, _as_played(turn.position, table)))
            return True
        reason: str = fault.reason if fault else slips.NOT_COMPANIONS_MOVE
        target = (
            for_white(self._wanted, turn.mover) if self._wanted else fault.play.result if fault else table
        )
        if (
            throw
            and Turn(turn.reading, turn.mover.opponent, turn.position.swapped()).stories(throw)
            and table != turn.position
        ):
            reason, target = slips.OUT_OF_TURN, turn.position
        elif self._blinded and reason == Reason.OPPONENT_MOVED:
            reason = slips.BOARD_CHANGED
        if throw and reason != slips.OUT_OF_TURN:
            self._announce(turn, throw, unmoved=False)
        self._slipped = for_white(table, turn.mover)
        # One place alone is as often miscounted as wrong, and the next look may show which.
        self._suspect_play(
            turn, known, table, reason, target, 0.6 if reason == Reason.CHECKER_MISSING else 0.0
        )
        return (
            self._opponent_rolled and reason != Reason.CHECKER_MISSING and self._played_on_from(turn, table)
        )

    def _suspect_play(
        self, turn: Turn, throw: Throw, table: Position, reason: str, target: Position, slow: float
    ) -> None:
        slip = slips.worded(
            reason, turn.mover, turn.nearest(throw).dice, shifts_between(table, target), self.options
        )
        where = 1 << REASONS.index(reason)
        if self._journal.warned:
            # On the way to mending one slip, the board passes through others.
            where, slow = (self._reported, 0.0) if reason == Reason.DIE_UNPLAYED else (where, 1.0)
        self._show(turn, table, target)
        self._suspect(slip, where, slow * self.options.still_seconds)

    def _played_on_from(self, turn: Turn, table: Position) -> bool:
        if not self._journal.warned:
            self._warn()
        if self._silent:
            self._stand(turn, table)
        return self._silent

    def _stand(self, turn: Turn, table: Position) -> None:
        """Go on from a wrong table: as a play where the mover made one, and else as an edit."""
        reason = self._suspicion.slip.reason if self._suspicion else slips.BOARD_CHANGED
        known = self._field.first or self._dropped
        self._end_warning(e.Stands)
        if reason in (slips.BOARD_CHANGED, slips.OUT_OF_TURN):
            self._field = self._field.played()
            self._emit(e.Edit(table.id, turn.mover))
        else:
            dice = turn.nearest(known).dice
            story = Story(0.0, dice, _as_played(turn.position, table))
            self._commit(turn, story, stood=diagnose(turn.position, dice, table) is not None)


def _as_played(before: Position, after: Position) -> Play:
    """The checkers' journeys from one board to the other, whatever the dice."""
    moves = [(start, end) for own, start, end in shifts_between(before, after) if own]
    hits = {
        BAR - point for point in range(1, BAR) if before.opponent[point] == 1 and not after.opponent[point]
    }
    return Play(tuple(Step(start, end, end in hits) for start, end in moves), after)

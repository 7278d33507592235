"""Following a game's turns by camera. A play is judged at the signal that ends the turn, never before."""

from dataclasses import dataclass, replace

from companion.language import N_
from companion.referee import events as e
from companion.referee.backgammon import detours, slips
from companion.referee.backgammon.picture import for_white
from companion.referee.backgammon.reading import counts_of
from companion.referee.backgammon.state import MatchState
from companion.referee.backgammon.stories import Story, Turn, as_played, rivals
from companion.referee.backgammon.throws import UNSEEN, Field, Throw
from companion.referee.backgammon.tracker import Tracker
from companion.referee.base import Refused
from companion.referee.watching import Watching
from companion.rules.backgammon import Dice, Position, Reason, diagnose
from companion.rules.player import Player
from vision.evidence import BackgammonLook


@dataclass(frozen=True)
class Notes:
    """What is known of the turn in hand beyond the record."""

    pressed: bool = False  # the mover's button has ended it
    hurried: bool = False  # no signal or answer is coming, so the likeliest play will do
    moved_early: bool = False  # checkers moved while no dice could be seen
    dropped: Throw = UNSEEN  # its dice, lifted with nothing moved
    asking: tuple[Story, ...] = ()  # rolls that fit the play equally well
    wanted: Position | None = None  # what the companion's play leaves
    slipped: Position | None = None  # the table at the signal, if it was wrong


class Turns(Watching[MatchState], Tracker):
    _look: BackgammonLook | None = None
    _field = Field()
    _notes = Notes()
    _blinded = True  # turns may have been played since the last confirmed look
    # These boards are from White's side.
    _table: Position | None = None  # what lay there at the last look
    _target: Position | None = None  # what should, where that is to be shown
    _undone: frozenset[Position] = frozenset()  # what an undo has left behind

    def _record(self, event: e.Event) -> None:
        """Keep the throws in step with the record, whether it is being made or restored."""
        rolled = self._state.dice
        super()._record(event)
        field = self._field
        unrolled = isinstance(event, e.Takeback | e.Edit) and not (field.first and field.first.seen)
        if isinstance(event, e.Start | e.NextGame | e.GameOver):
            field = field.cleared()
        elif isinstance(event, e.Play | e.Reroll) or (
            rolled and (unrolled or isinstance(event, e.TurnEnded))
        ):
            field = field.played()
        if self._state.dice and (isinstance(event, e.Takeback) or not field.throws):
            field = field.before(Throw.of(self._state.dice))
        self._field = field
        if not isinstance(event, e.Roll | e.Illegal | e.Repaired | e.Stands | e.ClockMark):
            self._notes = Notes(hurried=self._notes.hurried)

    @property
    def _opponent_rolled(self) -> bool:
        return len(self._field.throws) > 1

    @property
    def _signalled(self) -> bool:
        """The turn is over. A button can be pressed before the camera has seen the last checker set down."""
        throw = self._field.first
        if self._notes.pressed:
            return self._up_to_date
        return self._opponent_rolled or self._journal.warned or bool(throw and throw.gone)

    def _weigh(self, turn: Turn) -> bool:
        """Act on what the look shows of this turn. True if that moved the game on."""
        throw, hidden = self._field.first, turn.reading.hidden
        if self._restoring and not self._restored(turn, throw):
            return False
        unmoved = turn.shows(turn.position)
        if unmoved and throw is None and not self._notes.pressed:
            return self._settle(turn)
        if unmoved and throw and not hidden:
            if not self._state.dice and (dance := detours.danced(turn, self._notes.dropped, throw)):
                self._skip(turn, dance, known=True)
                return True
            self._field = self._field.with_first(throw := replace(throw, watched=True))
        stories = self._stories(turn, throw, unmoved)
        if stories and self._is_over(turn, throw, stories):
            return self._conclude(turn, stories)
        self._notes = replace(self._notes, asking=())
        if stories or unmoved or (throw and turn.stage(throw)):
            if throw and throw.roll and (not unmoved or (self._state.mover and not self._state.closed_out)):
                self._announce(turn.mover, throw.roll)  # whose it is may show only when they move
        elif not hidden and self._detour(turn, throw):
            return True
        if not self._signalled or (hidden and (stories or not self._notes.pressed)):
            return self._settle(turn) if unmoved and not self._signalled else self._watch(turn, throw)
        thrown_again = self._opponent_rolled and not self._notes.pressed
        if unmoved and (thrown_again or not (self._journal.warned or (self._notes.pressed and self._silent))):
            return self._nothing_moved(turn)
        return self._fault(turn, throw)

    def _stories(self, turn: Turn, throw: Throw | None, unmoved: bool) -> list[Story]:
        stories = turn.played(throw or self._notes.dropped, unmoved)
        if not stories and throw is None:
            stories = turn.played(UNSEEN, unmoved)
        return [story for story in stories if self._notes.wanted in (None, story.play.result)]

    def _is_over(self, turn: Turn, throw: Throw | None, stories: list[Story]) -> bool:
        notes, story, play = self._notes, stories[0], stories[0].play
        if turn.hides(play.result):  # something may lie there for good, so the button must still work
            return notes.pressed and self._signalled and len(stories) == 1 and turn.has_moved
        if self._signalled:
            return bool(play.steps or throw or notes.pressed)
        # No signal need come after the last play, the companion's, or one whose dice have left the field.
        known = throw or notes.dropped
        off_field = known.roll == story.dice and not (throw and throw.seen) and not self._electronic
        whole = play.result.win or notes.wanted or (play.steps and (off_field or notes.hurried))
        return bool(whole) and not turn.reading.hidden

    def _conclude(self, turn: Turn, stories: list[Story]) -> bool:
        """Report the play, or ask which roll it was where several fit."""
        self._end_warning()
        options, notes = rivals(stories), self._notes
        decided = self._silent or notes.hurried or self._opponent_rolled or options[0].play.result.win
        if len(options) == 1 or decided:
            self._commit(turn, options[0])
            return True
        if not self._field.throws:
            self._field = self._field.before(Throw(gone=True))
        if {story.dice for story in notes.asking} != {story.dice for story in options}:
            self._notes = replace(notes, asking=tuple(options))
        self._show(turn, options[0].play.result)
        return False

    def _commit(self, turn: Turn, story: Story, stood: bool = False) -> None:
        self._announce(turn.mover, story.dice)
        self._play(turn.mover, self._state.dice or story.dice, story.play, stood)

    def _announce(self, mover: Player, dice: Dice) -> None:
        if sorted(self._state.dice or ()) != sorted(dice):
            self._emit(e.Roll(mover, dice, opening=self._state.opening and dice[0] != dice[1]))

    def _show(self, turn: Turn, table: Position, target: Position | None = None) -> None:
        self._table, self._target = for_white(table, turn.mover), target and for_white(target, turn.mover)

    def _settle(self, turn: Turn) -> bool:
        """The look shows the position."""
        self._show(turn, turn.position)
        if not turn.reading.hidden:
            self._end_warning()
            counts = counts_of(turn.position, turn.mover)
            if self._field.first is None or turn.reading.raw == counts:  # else it may be a play, dimly seen
                self._confirm(turn.reading.raw, counts)
            self._blinded, self._notes = False, replace(self._notes, moved_early=False)
        return False

    def _watch(self, turn: Turn, throw: Throw | None) -> bool:
        """Moves may be tried and put back, so there is nothing to judge yet."""
        if self._journal.warned:
            return False
        stage, wanted = turn.stage(throw) if throw else None, self._notes.wanted
        table = stage[0] if stage else turn.reading.table(turn.position, turn.mover, conserve=False)
        if throw is None and not turn.reading.hidden:
            self._notes = replace(self._notes, moved_early=True)
        if wanted and throw and stage and stage[1].complete and not turn.reading.hidden:
            self._suspect_play(turn, slips.find(turn, throw, table, wanted, self._blinded), slow=0.5)
        else:
            self._suspicion = None
            self._show(turn, table, turn.position if throw is None and self._blinded else None)
        return False

    def _nothing_moved(self, turn: Turn) -> bool:
        """Lifted dice are thrown again, and a button is refused."""
        self._end_warning()
        throw = self._field.first
        if self._notes.pressed or throw is None:
            self._notes = replace(self._notes, pressed=False)
            self._refuse(Refused(N_("Play your dice first.")))
            return self._settle(turn)
        if self._state.dice:
            self._emit(e.Reroll(turn.mover))
        else:
            self._field = self._field.played()
            if self._state.mover is None and throw.roll and throw.roll[0] == throw.roll[1]:
                self._tie(throw.roll[0])
        self._field = replace(self._field, spent=UNSEEN)  # if they show again, they were only overlooked
        if len(throw.dice) > 1 or not self._notes.dropped.dice:
            self._notes = replace(self._notes, dropped=throw)
        return True

    def _restored(self, turn: Turn, throw: Throw | None) -> bool:
        """After an undo the board is back, or on a new way, rather than still showing what was undone."""
        retraced = any(turn.shows(for_white(board, turn.mover)) for board in self._undone)
        back = turn.shows(turn.position) or (not retraced and throw and turn.stories(throw))
        self._restoring = not (
            (back and not turn.reading.hidden) or self._notes.pressed or self._opponent_rolled
        )
        self._show(turn, turn.table(), turn.position)
        return not self._restoring

    def _detour(self, turn: Turn, throw: Throw | None) -> bool:
        """The look is not this turn as it should go. It may be a take-back, or be a turn further on."""
        state, notes, throws = self._state, self._notes, self._field.throws
        guessed = state.mover and (state.opening or state.edited)
        if back := detours.taken_back(turn.reading, self._journal, not (self._electronic and state.dice)):
            self._end_warning()
            self._field = self._field if back.instead else self._field.cleared()
            self._take_back(back.kept)
            if back.instead:
                self._commit(back.turn, back.instead)
        elif self._electronic:
            return False
        elif guessed and not state.closed_out and detours.only_opponent_moved(turn):
            self._unannounce()  # whose turn it was had only been guessed
            if state.edited:
                self._emit(e.Edit(turn.position.swapped().id, turn.mover.opponent))
        elif (
            throw
            and (len(throws) > 1 or self._blinded)
            and (story := detours.before_reply(turn, throw, (*throws, UNSEEN)[1]))
        ):
            self._end_warning()
            self._commit(turn, story)
        elif self._journal.warned or len(throws) > 1:
            return False
        elif story := detours.gone_by(turn, throw, notes.dropped, notes.moved_early, self._blinded):
            self._unannounce()
            self._skip(turn, story, known=bool(story.play.steps or notes.dropped.dice))
        else:
            return False
        return True

    def _unannounce(self) -> None:
        """The roll that was reported was the other player's."""
        field = self._field
        while self._state.dice and (index := self._journal.last_action()) is not None:
            self._take_back(index)
        self._field = field

    def _skip(self, turn: Turn, story: Story, known: bool) -> None:
        if known and not turn.position.closed_out:
            self._field = self._field.before(UNSEEN)
            self._commit(turn, story)
        else:
            self._emit(e.TurnEnded(turn.mover, closed_out=turn.position.closed_out))
            if not turn.position.closed_out:  # some roll was blocked, and there is no telling which
                self._emit(e.Edit(turn.position.swapped().id, turn.mover.opponent))

    def _fault(self, turn: Turn, throw: Throw | None) -> bool:
        notes = self._notes
        known = throw or notes.dropped
        if len(known.dice) < 2 and not (notes.pressed or self._opponent_rolled or self._journal.warned):
            self._field = self._field.played()  # what went may not have been a die
            return True
        slipped = notes.slipped if self._suspicion else None
        table = slipped if slipped and turn.shows(slipped) else turn.table(known)
        if slipped and table.pips[1] < slipped.pips[1] and not (self._electronic or turn.reading.hidden):
            if not self._opponent_rolled and detours.replies(turn, slipped, known):
                self._field = self._field.again()
            if self._opponent_rolled:
                return self._played_on_from(turn, slipped)
        finding = slips.find(turn, known, table, notes.wanted, self._blinded)
        if throw and throw.roll and finding.reason != slips.OUT_OF_TURN:
            self._announce(turn.mover, throw.roll)
        self._notes = replace(notes, slipped=table)
        # One place alone is as often miscounted as wrong, and the next look may show which.
        miscount = finding.reason == Reason.CHECKER_MISSING
        self._suspect_play(turn, finding, slow=0.5 * miscount)
        return (
            self._opponent_rolled
            and not (miscount and not self._journal.warned)
            and self._played_on_from(turn, table)
        )

    def _suspect_play(self, turn: Turn, finding: slips.Finding, slow: float) -> None:
        where = 1 << list(slips.WORDS).index(finding.reason)
        if self._journal.warned:
            # On the way to mending one slip, the board passes through others.
            where, slow = (self._reported, 0.0) if finding.reason == Reason.DIE_UNPLAYED else (where, 1.0)
        self._show(turn, finding.table, finding.target)
        self._suspect(
            slips.worded(finding, turn.mover, self.options), where, slow * self.options.still_seconds
        )

    def _played_on_from(self, turn: Turn, table: Position) -> bool:
        if not self._journal.warned:
            self._warn()
        if self._silent:
            self._stand(turn, table)
        return self._silent

    def _stand(self, turn: Turn, table: Position) -> None:
        """Go on from a wrong table: as a play where the mover made one, and else as an edit."""
        reason = self._suspicion.slip.reason if self._suspicion else slips.BOARD_CHANGED
        self._end_warning(e.Stands)
        if reason in (slips.BOARD_CHANGED, slips.OUT_OF_TURN):
            self._field = self._field.played()
            self._emit(e.Edit(table.id, turn.mover))
        else:
            dice = turn.nearest(self._field.first or self._notes.dropped).dice
            stood = diagnose(turn.position, dice, table) is not None
            self._commit(turn, Story(0.0, dice, as_played(turn.position, table)), stood)

"""The Reversi referee: each look is unchanged, a move, a move in progress, a take-back, or wrong."""

from dataclasses import replace
from typing import Self

from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.base import Handlers
from companion.referee.reversi import picture, slips
from companion.referee.reversi.keeper import ReversiKeeper
from companion.referee.reversi.reading import STATES, Reading, difference, occupied, patched, states_of
from companion.referee.reversi.slips import Finding, Reason
from companion.referee.reversi.state import ReversiState, start_position
from companion.referee.reversi.stories import Story, best_of_all, played_on_from, story_at_start
from companion.referee.view import Phase, View
from companion.referee.watching import Watching
from companion.referee.weighing import Quirks
from companion.rules.reversi import SIZES, Position, squares_in
from vision.evidence import Look, ReversiLook

TURNING_COST = 1.0  # nats, as in a story
MOST_BACK_TO_START = 4  # moves; later than this, the start position is a new game


class ReversiReferee(Watching[ReversiState], ReversiKeeper):
    _look: ReversiLook | None = None
    _turns = 0  # quarter turns from the board as seen to the rules' squares
    _table: Position | None = None  # what lay on the board at the last look
    _story: Story | None = None  # how it most likely came about
    _finding: Finding | None = None  # and what is amiss with it
    _undone: frozenset[tuple[str, ...]] = frozenset()  # boards that an undo has left behind
    _excused = 0  # squares whose disc may lie askew

    @property
    def _size(self) -> int | None:
        """That of the board in view."""
        return len(self._look.squares) if self._look and len(self._look.squares) in SIZES else None

    @property
    def _following(self) -> bool:
        return self._playing and self._size == self._position.size

    def _read(self, turns: int | None = None) -> Reading:
        assert self._look
        quirks = self._quirks if self._following else Quirks()
        return Reading(self._look, self._turns if turns is None else turns, quirks)

    def _explain(self, reading: Reading) -> Story:
        return best_of_all(reading, self._journal, self._story)

    def _take_in(self, look: Look) -> None:
        """Find how the board is turned, which a moved camera or a turned board may have changed."""
        if not self._following or look.hidden.any():
            return
        story = self._explain(self._read())
        if story.kept is not None or story.wrong.bit_count() > (0 if look.refound else 3):
            misfits = {self._turns: (story.wrong.bit_count(), story.cost)}
            for turns in {0, 1, 2, 3} - {self._turns}:
                other = self._explain(self._read(turns))
                if look.refound or not other.wrong:
                    misfits[turns] = other.wrong.bit_count(), other.cost + TURNING_COST
            self._turns = min(misfits, key=misfits.__getitem__)

    def _judge(self) -> None:
        if self._look and self._size and not self._look.hidden.any():
            self._begin(self._look, self._size)
        while self._following and self._weigh(self._read()):
            pass

    def _begin(self, look: ReversiLook, size: int) -> None:
        """Start a game if the board shows a new one, or join one that is under way."""
        options, discs = replace(self.options, size=size), int((look.squares.argmax(axis=2) > 0).sum())
        early = self._restoring or self._position.size**2 - self._position.empties <= 4 + MOST_BACK_TO_START
        if (self._playing and discs > 4) or (self._following and early and not self._played_on()):
            return
        if self._state.result and size == self._position.size and not self._read().wrong(self._position):
            return
        story, turns = story_at_start(look, start_position(options), self._turns)
        if not story.wrong or story.unfinished:
            self._catch_up_if_played_on()
            self._turns, self._quirks, self._excused = turns, Quirks(), 0
            self._emit(e.Start(self.game, options))
        elif self._state.phase is Phase.SETUP:
            self._turns = turns if discs <= 5 else 0
            if look.sure and discs > 5 and self._acceptable():
                self._take_as_seen()

    def _weigh(self, reading: Reading) -> bool:
        """Act on the best story. True if that moved the game on, and the look must be weighed again."""
        story = self._explain(reading)
        table = reading.table(story.result)
        if self._restoring and not self._restored(story):
            self._note(story, reading.table(self._position))
        elif unasked := self._not_as_expected(story):
            self._note(story, table, unasked)
        elif not story.wrong:
            self._follow(story, reading)
        elif self._joining and not story.steps and not story.unexplained and not reading.hidden:
            self._edit(table)  # we came in while discs were being flipped
        elif (
            self._finding
            and self._story
            and self._table
            and (standing := played_on_from(reading, story, self._story, self._table))
        ):
            self._warn()
            if self._silent:
                self._stand(self._story, standing)
                return True
            self._note(
                story,
                table,
                self._finding._replace(target=story.result, slow=0),
                story.wrong | self._reported,
            )
        elif reading.hidden and self._journal.warned:
            pass  # part of the board cannot tell that the slip has been mended
        elif story.base != self._position:
            self._rebase(story)
            return True
        elif self._first_move_is_whole(story, reading):
            self._end_warning()
            self._play(story.steps[0].square)
            return True
        else:
            self._note(story, table, slips.find(story, table, self._state.last))
        return False

    @property
    def _joining(self) -> bool:
        return self._state.edited and len(self._journal.standing) <= 4 and not self._state.timed

    def _restored(self, story: Story) -> bool:
        """After an undo the board is back, or on a new way, rather than still showing what was undone."""
        retraced = bool(story.steps) and story.result.rows in self._undone
        self._restoring = retraced or bool(story.wrong and not story.unfinished)
        return not self._restoring

    def _not_as_expected(self, story: Story) -> Finding | None:
        if self._expected and story.steps and story.kept is None and not story.unexplained:
            square, played = self._square(self._expected), story.steps[0].square
            if played != square:
                return Finding(Reason.NOT_COMPANIONS_MOVE, 1 << played, self._position.play(square))
        return None

    def _first_move_is_whole(self, story: Story, reading: Reading) -> bool:
        """The story's first move was made in full, and whatever is amiss came after it."""
        if not story.steps or len(story.steps) + story.unexplained.bit_count() < 2:
            return False
        if story.steps[0].changed & reading.hidden or (self._journal.warned and story.wrong & self._reported):
            return False
        return story.unfinished or not story.wrong & story.steps[0].changed

    def _note(self, story: Story, table: Position, finding: Finding | None = None, where: int = 0) -> None:
        """Remember the table, and suspect a slip if there is a finding."""
        self._story, self._table, self._finding = story, table, finding
        if finding:
            wait = finding.slow * self.options.still_seconds
            self._suspect(slips.worded(finding, table, self.options), where or finding.squares, wait)

    def _rebase(self, story: Story) -> None:
        self._end_warning()
        if story.kept is not None:
            self._take_back(story.kept)
        elif story.base != self._position:
            self._edit(story.base)

    def _follow(self, story: Story, reading: Reading) -> None:
        """Play out a story that fits the look, except a last move that a hand may not have finished."""
        if self._finding and self._story and (self._finding.squares | self._story.wrong) & reading.hidden:
            self._suspicion = self._suspicion if self._journal.warned else None
            return  # what was amiss is only out of sight
        astray = reading.astray & ~self._excused
        if not (astray and self._finding and self._finding.squares & astray) or story.base != self._position:
            self._rebase(story)
        veiled = bool(story.steps and story.steps[-1].changed & reading.hidden)
        for step in story.steps[: len(story.steps) - veiled]:
            self._play(step.square)
        position = self._position
        knocked = (
            Finding(Reason.KNOCKED_ASIDE, astray, position, slow=0.5) if astray and self._playing else None
        )
        self._note(Story(position, (), 0, 0.0), position, knocked)
        if not reading.hidden:
            self._excused &= reading.astray
            self._confirm(reading.raw, states_of(position), reading.leanings(position))

    def _stand(self, story: Story, table: Position) -> None:
        """Go on from a wrong table: as a move where it has one new disc, and else as an edit."""
        self._end_warning(e.Stands)
        position, self._finding = self._position, None
        discs = squares_in(occupied(table) & ~occupied(position))
        if len(discs) > 1 and story.steps and story.base == position:
            first = story.steps[0]
            unflipped = first.flips & difference(table, story.result)
            self._move(position.turn, first.square, patched(first.after, table, unflipped))
        elif len(discs) == 1 and not occupied(position) & ~occupied(table) and (player := table.at(discs[0])):
            self._move(player, discs[0], table)
        elif difference(table, position):
            self._edit(table.with_turn(position.turn.opponent if len(discs) % 2 else position.turn))

    def _acceptable(self) -> bool:
        if self._playing:
            return self._following and bool(self._finding or self._restoring)
        if not self._size or self._state.phase is not Phase.SETUP:
            return False
        table = self._as_seen()
        return not occupied(Position.start(table.variant)) & ~occupied(table) and not table.is_over

    def _as_seen(self) -> Position:
        """A board with no game behind it, whose turn is guessed from the number of discs."""
        start = start_position(replace(self.options, size=self._size or self.options.size))
        table = patched(start, self._read().likeliest, -1)
        return table.with_turn(start.turn.opponent) if table.empties % 2 else table

    def _take_as_seen(self) -> None:
        if not self._playing:
            table = self._as_seen()
            self._emit(e.Start(self.game, replace(self.options, size=table.size)))
            self._edit(table)
        self._restoring, self._expected = False, None
        while self._playing and (story := self._explain(reading := self._read())).wrong:
            self._stand(story, reading.table(story.result))
        self._excused = self._read().astray

    def _learn_from(self, twin: Self) -> None:
        self._turns, self._quirks, self._finding = twin._turns, twin._quirks, None

    def _wake(self) -> None:
        """No reply can follow a game's last move, so in record mode a slip in it stands after a while."""
        story, table = self._story, self._table
        overdue = self._silent and self._warned_for() > self.options.still_seconds
        if overdue and story and story.steps and table and table.is_over:
            self._stand(story, table)

    def _rewind(self, kept: int) -> None:
        boards = frozenset(state.position.rows for state in self._journal.states[kept:])
        self._undone = boards | self._undone if self._restoring else boards
        super()._rewind(kept)

    def _handlers(self) -> Handlers:
        handlers = super()._handlers()
        if self._playing:
            handlers[c.Expect] = self._expect
        return handlers

    def _expect(self, expect: c.Expect) -> None:
        self._expected = self._position.name(self._legal(expect.move))
        self._judge()

    def _correct(self, correction: c.CorrectSquare) -> None:
        square = self._square(correction.square)
        if self._following:
            self._quirks = self._quirks.told(square, self._read().raw[square], STATES[correction.disc])
        if not self._finding and self._position.at(square) is not correction.disc:
            super()._correct(correction)
        self._twin = None
        self._judge()

    def _sketch(self) -> View:
        view, position, finding = self._draw(), self._position, self._finding
        table = self._table if self._table and self._following else position
        if self._state.phase is Phase.SETUP:
            table = self._as_seen() if self._size else position
            view = picture.setting_up(view, table)
        elif self._playing and self._restoring:
            view = picture.with_repair(view, table, position)
        elif self._playing and finding and not self._silent:
            if self._story and self._story.unfinished and finding.slow:
                view = picture.flipping(view, self._story.steps[-1].square, finding.squares)
            if self._warning:
                view = picture.with_repair(view, table, finding.target)
        return picture.as_seen(view, table, self._turns)

"""The Reversi referee: each look is unchanged, a move, a move in progress, a take-back, or wrong."""

from dataclasses import replace
from itertools import combinations
from typing import Self

import numpy as np

from companion.language import N_
from companion.referee import commands as c
from companion.referee import events as e
from companion.referee.base import Handlers
from companion.referee.reversi import slips
from companion.referee.reversi.keeper import ReversiKeeper
from companion.referee.reversi.quirks import Quirks
from companion.referee.reversi.reading import STATES, Reading, difference, occupied, patched
from companion.referee.reversi.slips import Finding, Reason
from companion.referee.reversi.state import ReversiState, start_position
from companion.referee.reversi.stories import Step, Story, best_story, centre, story_at_start
from companion.referee.text import Text
from companion.referee.view import Phase, View
from companion.referee.watching import Watching
from companion.rules.reversi import SIZES, Position, mask_of, squares_in
from vision.evidence import Look, ReversiLook

TAKEBACK_COST = 4.0  # nats, as in a story
GUESS_COST = 3.0  # of the turn, or a misread square, being other than was thought
TURNING_COST = 1.0
MOST_TAKEN_BACK = 12
MOST_BACK_TO_START = 4  # later than this, the start position is a new game


class ReversiReferee(Watching[ReversiState], ReversiKeeper):
    _look: ReversiLook | None = None
    _turns = 0  # quarter turns from the board as seen to the rules' squares
    _quirks = Quirks()
    _table: Position | None = None  # what lay on the board at the last look
    _finding: Finding | None = None  # what is amiss with it
    _story: Story | None = None
    _undone: frozenset[tuple[int, int]] = frozenset()  # boards that an undo has left behind
    _excused = 0  # squares whose disc may lie askew

    def _take_in(self, look: Look) -> None:
        """Find how the board is turned, which a moved camera or a turned board may have changed."""
        if not self._playing or not self._fits:
            return
        story = self._explain(self._read(self._turns))
        if look.refound or story.wrong.bit_count() > 3 or story.kept is not None:
            stories = {turns: self._explain(self._read(turns)) for turns in range(4) if turns != self._turns}
            turns, other = min(stories.items(), key=lambda pair: (pair[1].wrong.bit_count(), pair[1].cost))
            better = (other.wrong.bit_count(), other.cost + TURNING_COST) < (
                story.wrong.bit_count(),
                story.cost,
            )
            if better and not look.hidden.any() and (look.refound or not other.wrong):
                self._turns = turns

    @property
    def _fits(self) -> bool:
        return self._look is not None and len(self._look.squares) == self._position.size

    def _read(self, turns: int) -> Reading:
        assert self._look
        return Reading(self._look, turns, self._quirks.misreadings if self._playing and self._fits else {})

    def _explain(self, reading: Reading) -> Story:
        position, journal = self._position, self._journal
        stories = [best_story(reading, position)]
        if stories[0].wrong:
            doubted = [patched(position, reading.unmended, reading.misread)]
            if self._state.edited:
                doubted.append(position.with_turn(position.turn.opponent))
            stories += [best_story(reading, base, GUESS_COST) for base in doubted if base != position]
            for back, index in enumerate(journal.last_moves(MOST_TAKEN_BACK), 1):
                base = journal.states[index].position
                if not difference(base, position) & reading.hidden and (back <= 2 or not reading.wrong(base)):
                    stories.append(best_story(reading, base, TAKEBACK_COST + back, kept=index))
        # Anything but plain play has to fit the look, and a take-back has to show that it is one.
        plain = stories[0]
        gone = plain.wrong & occupied(position) & ~occupied(reading.likeliest)
        fitting = [story for story in stories[1:] if not story.wrong or (story.unfinished and gone)]
        return min([plain, *fitting], key=lambda story: story.rank)

    def _judge(self) -> None:
        if self._look is None or len(self._look.squares) not in SIZES or self._begin() or not self._fits:
            return
        while self._playing and self._weigh(self._read(self._turns)):
            pass

    def _begin(self) -> bool:
        """Start a game if the board shows a new one. True if there is still none to follow."""
        assert self._look
        if (
            self._playing
            and self._fits
            and (self._restoring or len(self._journal.last_moves(99)) <= MOST_BACK_TO_START)
        ):
            if not any(isinstance(event, e.Edit) for event in self._journal.standing) or self._restoring:
                return False
        options = replace(self.options, size=len(self._look.squares))
        discs = int((self._look.squares.argmax(axis=2)[~self._look.hidden] > 0).sum())
        if self._playing and (discs > 4 or self._position == start_position(options)):
            return False
        story, turns = story_at_start(self._look, start_position(options), self._turns)
        unchanged = self._state.result and self._fits and not self._read(self._turns).wrong(self._position)
        if (not story.wrong or story.unfinished) and not unchanged and not self._look.hidden.any():
            if self._played_on():
                self._accept()
            self._turns, self._quirks, self._excused = turns, Quirks(), 0
            self._emit(e.Start(self.game, options))
        elif self._state.phase is Phase.SETUP:
            self._turns = turns if discs <= 5 else 0
            if self._look.sure and discs > 5 and self._acceptable() and not self._journal.events:
                self._take_as_seen()
        return not self._playing

    def _weigh(self, reading: Reading) -> bool:
        """Act on the best story. True if that moved the game on, and the look must be weighed again."""
        story = self._explain(reading)
        table = reading.table(story.result)
        if self._restoring and not self._restored(story, table):
            self._note(story, reading.table(self._position))
        elif unasked := self._not_as_expected(story):
            self._note(story, table, unasked)
        elif not story.wrong:
            self._follow(story, reading)
        elif self._joining and self._look and self._look.sure and not story.steps and not reading.hidden:
            self._edit(self._guess_turn(table))  # we came in while discs were being flipped
        elif standing := self._left_standing(reading, story):
            assert self._finding and self._story
            self._warn()
            if self._silent:
                self._stand(self._story, standing)
                return True
            self._note(story, table, self._finding._replace(target=story.result, slow=0), self._reported)
        elif story.kept is not None or story.base != self._position:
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

    def _restored(self, story: Story, table: Position) -> bool:
        """After an undo the board is back, or on a new way, rather than still showing what was undone."""
        fits = story.unfinished or not story.wrong
        retraced = bool(story.steps) and (story.result.black, story.result.white) in self._undone
        self._restoring = not fits or retraced
        return not self._restoring

    def _not_as_expected(self, story: Story) -> Finding | None:
        if self._expected and story.steps and story.kept is None and not story.unexplained:
            square, played = self._square(self._expected), story.steps[0].square
            if played != square:
                return Finding(Reason.NOT_COMPANIONS_MOVE, 1 << played, self._position.play(square))
        return None

    def _first_move_is_whole(self, story: Story, reading: Reading) -> bool:
        """The story's first move was made in full, and whatever is amiss came after it."""
        if len(story.steps) + story.unexplained.bit_count() < 2 or not story.steps:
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
        steps: tuple[Step, ...] = story.steps
        veiled = bool(steps and steps[-1].changed & reading.hidden)
        if reading.hidden & self._reported and self._journal.warned:
            return  # the slip is only out of sight
        astray = reading.astray & ~self._excused
        if not astray or self._finding is None or self._finding.reason is not Reason.KNOCKED_ASIDE:
            self._rebase(story)
        for step in steps[: len(steps) - veiled]:
            self._play(step.square)
        self._note(Story(self._position, (), 0, 0.0), self._position)
        if astray and self._playing:
            finding = Finding(Reason.KNOCKED_ASIDE, astray, self._position, slow=0.5)
            self._note(Story(self._position, (), 0, 0.0), self._position, finding)
        elif not reading.hidden:
            self._excused &= reading.astray
            self._quirks = self._quirks.after(reading, self._position)
            self.confirmed = self._look

    def _left_standing(self, reading: Reading, story: Story) -> Position | None:
        """The wrong table of the last look, if the players have played on from it."""
        if not (self._finding and self._story and self._table and self._story.wrong) or reading.hidden:
            return None
        earlier, target = self._table, self._story.result
        if not reading.wrong(earlier) & ~occupied(earlier):
            return None
        discs = squares_in(occupied(earlier) & ~occupied(self._position))
        mover = earlier.at(self._story.steps[-1].square if self._story.steps else discs[0]) if discs else None
        earlier = earlier.with_turn(mover.opponent if mover else self._position.turn).past_any_pass()
        # Part of the slip may have been mended before the next move, or have been a misreading.
        squares = squares_in(self._story.wrong)
        mended = [
            mask_of(some) for count in range(min(len(squares), 3)) for some in combinations(squares, count)
        ]
        onward = min(
            (best_story(reading, patched(earlier, target, some)) for some in mended), key=lambda s: s.rank
        )
        still_wrong = difference(onward.base, target) & story.wrong
        fits = not onward.wrong or (still_wrong and not story.unfinished)
        vanished = onward.wrong & occupied(onward.base) & ~occupied(reading.likeliest)
        return onward.base if fits and not vanished else None

    def _stand(self, story: Story, table: Position) -> None:
        """Go on from a wrong table: as a move where it has one new disc, and else as an edit."""
        self._end_warning(e.Stands)
        self._finding = None
        position = self._position
        discs = squares_in(occupied(table) & ~occupied(position))
        if len(discs) > 1 and story.steps and story.base == position:
            first = story.steps[0]
            unflipped = first.flips & difference(table, story.result)
            self._move(position.turn, first.square, patched(first.after, table, unflipped))
        elif len(discs) == 1 and not occupied(position) & ~occupied(table) and (player := table.at(discs[0])):
            self._move(player, discs[0], table)
        elif difference(table, position):
            self._edit(self._guess_turn(table) if discs else table.with_turn(position.turn))

    def _guess_turn(self, table: Position) -> Position:
        """As if each new disc was one turn. A wrong guess is put right by the next move."""
        position = self._position
        return table.with_turn(
            position.turn.opponent if (position.empties - table.empties) % 2 else position.turn
        )

    def _acceptable(self) -> bool:
        if self._look is None or len(self._look.squares) not in SIZES:
            return False
        if self._playing:
            return self._fits and bool(self._finding or self._restoring)
        table = self._as_seen()
        return self._state.phase is Phase.SETUP and not centre(table) & ~occupied(table) and not table.is_over

    def _as_seen(self) -> Position:
        assert self._look
        start = start_position(replace(self.options, size=len(self._look.squares)))
        return patched(start, self._read(self._turns).likeliest, -1)

    def _take_as_seen(self) -> None:
        if not self._playing:
            table = self._as_seen()
            self._emit(e.Start(self.game, replace(self.options, size=table.size)))
            self._edit(self._guess_turn(table))
        self._restoring, self._expected = False, None
        while self._playing:
            reading = self._read(self._turns)
            story = self._explain(reading)
            self._excused = reading.astray
            if not story.wrong:
                return self._end_warning(e.Stands)
            self._stand(story, reading.table(story.result))
        return None

    def _learn_from(self, twin: Self) -> None:
        self._turns, self._quirks, self._finding = twin._turns, twin._quirks, None

    def _wake(self) -> None:
        """No reply can follow a game's last move, so in record mode a slip in it stands after a while."""
        if self._silent and self._journal.warned and self._table and self._table.is_over and self._now:
            reported = next(event for event in reversed(self.events) if isinstance(event, e.Illegal))
            if self._now - reported.t > self.options.still_seconds and self._finding and self._story:
                if self._story.steps:
                    self._stand(self._story, self._table)

    def _rewind(self, kept: int) -> None:
        boards = {(state.position.black, state.position.white) for state in self._journal.states[kept:]}
        self._undone = frozenset(boards | (self._undone if self._restoring else frozenset()))
        super()._rewind(kept)

    def _new_game(self) -> None:
        super()._new_game()
        self._restoring, self._undone = True, frozenset()
        self._judge()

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
        if self._fits:
            misread = self._read(self._turns).raw[square]
            self._quirks = self._quirks.told(square, misread, STATES[correction.disc])
        if not self._finding and self._position.at(square) is not correction.disc:
            super()._correct(correction)
        self._judge()

    def _sketch(self) -> View:
        view, position, finding = self._draw(), self._position, self._finding
        table = self._table if self._table and self._table.size == position.size else position
        target = finding.target if finding and self._playing else position if self._restoring else table
        if self._state.phase is Phase.SETUP:
            if self._look and len(self._look.squares) in SIZES:
                table = self._as_seen()
            position = target = Position.start(table.variant)
            view = replace(view, position=position, prompt=Text(N_("Set out four discs as shown.")))
        elif not self._playing:
            table = target = position
        elif self._expected and not finding:
            view = replace(view, prompt=Text.of(N_("Please play {move} for me."), move=self._expected))
        wrong = squares_in(difference(table, target))
        if self._silent and self._playing and not self._restoring:
            wrong = ()
        elif self._playing and finding and self._story and self._story.unfinished and finding.slow:
            names = tuple(position.names(wrong))
            prompt = Text.of(N_("Flip {flip}."), flip=slips.listed(position, finding.squares))
            view = replace(
                view, placed=position.name(self._story.steps[-1].square), to_flip=names, prompt=prompt
            )
        shown = self._warning or self._restoring or self._state.phase is Phase.SETUP
        grid = np.rot90(np.arange(table.size**2).reshape(table.size, -1), -self._turns).tolist()
        marks = "".join(table.rows)
        return replace(
            view,
            squares=tuple(tuple(table.names(row)) for row in grid),
            rows=tuple("".join(marks[square] for square in row) for row in grid),
            repair={table.name(square): target.at(square) for square in wrong} if shown else {},
        )

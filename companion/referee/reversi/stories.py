"""The ways in which the rules could have led to a look: no move, some moves, or a take-back first."""

from collections.abc import Iterator
from itertools import combinations, takewhile
from operator import attrgetter
from typing import NamedTuple, Self

from companion.referee.journal import Journal
from companion.referee.reversi.reading import Reading, difference, occupied, patched
from companion.referee.reversi.state import ReversiState
from companion.referee.weighing import Quirks
from companion.rules.reversi import Position, Square, mask_of, squares_in
from vision.evidence import ReversiLook

MOST_MOVES = 5  # between two looks
MOST_TAKEN_BACK = 12
MOVE_COST = 2.0  # nats: in weak evidence, nothing has happened
GUESS_COST = 3.0  # of the turn, or a misread square, being other than was thought
TAKEBACK_COST = 4.0
RANK = attrgetter("rank")


class Step(NamedTuple):
    before: Position
    square: Square
    after: Position

    @property
    def changed(self) -> int:
        return difference(self.before, self.after)

    @property
    def flips(self) -> int:
        return self.changed & ~(1 << self.square)


class Story(NamedTuple):
    base: Position
    steps: tuple[Step, ...]
    wrong: int  # the squares where the look denies the result
    cost: float
    kept: int | None = None  # after a take-back, how many events still stand

    @property
    def result(self) -> Position:
        return self.steps[-1].after if self.steps else self.base

    @property
    def unexplained(self) -> int:
        """Discs that have appeared, and that no move accounts for."""
        return self.wrong & ~occupied(self.base)

    @property
    def unfinished(self) -> bool:
        """All that is amiss is discs of the last move, still to be flipped or in the hand."""
        return bool(self.steps and self.wrong and not self.wrong & ~self.steps[-1].flips)

    @property
    def rank(self) -> tuple[int, int, float]:
        return self.unexplained.bit_count(), self.wrong.bit_count(), self.cost

    def costing(self, more: float) -> Self:
        return self._replace(cost=self.cost + more)

    def as_far_as(self, discs: int) -> tuple[Step, ...]:
        """The first steps, whose discs are all among these."""
        return tuple(takewhile(lambda step: discs >> step.square & 1, self.steps))


def best_story(reading: Reading, base: Position, known: tuple[Step, ...] = ()) -> Story:
    """The line of legal moves from `base`, beginning with those `known`, that best explains the look."""
    start = known[-1].after if known else base
    seen = occupied(reading.likeliest) & ~occupied(start)

    def lines(position: Position, steps: tuple[Step, ...], guessed: bool) -> Iterator[Story]:
        wrong = reading.wrong(position)
        # A disc that cannot be made out is believed in only where its flips are all there.
        if not (guessed and wrong):
            yield Story(base, steps, wrong, MOVE_COST * len(steps) + reading.cost(position))
        if seen.bit_count() <= MOST_MOVES:
            open_squares = seen if guessed else reading.may_hold_disc
            for square in position.legal_moves:
                if open_squares >> square & 1:
                    step = Step(position, square, position.after(square))
                    yield from lines(step.after, (*steps, step), guessed or not seen >> square & 1)

    return min(lines(start, known, False), key=RANK)


def best_of_all(reading: Reading, journal: Journal[ReversiState], earlier: Story | None) -> Story:
    """The best story of any kind. `earlier` is that of the last look, which may be many moves long."""
    state = journal.state
    position = state.position
    known = earlier.as_far_as(occupied(reading.likeliest)) if earlier and earlier.base == position else ()
    plain = best_story(reading, position, known)
    if plain.wrong and known:
        plain = min(plain, best_story(reading, position, known[:-2]), key=RANK)
    if not plain.wrong:
        return plain
    bases = {reading.as_misread(position)}
    if state.edited:
        bases.add(position.with_turn(position.turn.opponent))
    guesses = (best_story(reading, base).costing(GUESS_COST) for base in bases - {position})
    others = [story for story in guesses if not story.wrong]
    # A take-back shows by a disc's absence. Without one, any slip could be told as moves in another order.
    gone = plain.wrong & occupied(position) & ~occupied(reading.likeliest)
    mended_late = bool(state.last and state.last.stood)
    for back, index in enumerate(journal.last_moves(MOST_TAKEN_BACK if gone else mended_late), 1):
        base = journal.states[index].position
        if not difference(base, position) & reading.hidden and (back <= 2 or not reading.wrong(base)):
            story = best_story(reading, base).costing(TAKEBACK_COST + back)._replace(kept=index)
            if len(story.steps) <= back and (not story.wrong or (story.unfinished and gone)):
                others.append(story)
    return min([plain, *others], key=RANK)


def story_at_start(look: ReversiLook, start: Position, turns: int) -> tuple[Story, int]:
    """The best story from the start position, and how the board is then turned: as before, on a tie."""
    stories = [(best_story(Reading(look, way % 4, Quirks()), start), way % 4) for way in (turns, turns + 1)]
    return min(stories, key=lambda pair: pair[0].rank)


def played_on_from(reading: Reading, story: Story, wrong: Story, table: Position) -> Position | None:
    """The `table` of an earlier, `wrong` story, if the look shows that the players have played on from it."""
    if not wrong.wrong or wrong.wrong & reading.hidden or not reading.wrong(table) & ~occupied(table):
        return None
    discs = squares_in(occupied(table) & ~occupied(wrong.result)) or [step.square for step in wrong.steps]
    mover = table.at(discs[-1]) if discs else None
    table = table.with_turn(mover.opponent if mover else wrong.base.turn).past_any_pass()
    # Part of the slip may have been mended before the next move, or have been a misreading.
    squares = squares_in(wrong.wrong)
    parts = (some for count in range(min(len(squares), 3)) for some in combinations(squares[:8], count))
    onward = min(
        (best_story(reading, patched(table, wrong.result, mask_of(some))) for some in parts), key=RANK
    )
    unmended = difference(onward.base, wrong.result) & story.wrong
    vanished = onward.wrong & occupied(onward.base) & ~occupied(reading.likeliest)
    if vanished or (reading.hidden and not onward.steps):
        return None
    return onward.base if not onward.wrong or (unmended and not story.unfinished) else None

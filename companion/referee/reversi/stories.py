"""The ways in which the rules could have led to a look: no move, some moves, or a take-back first."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.referee.reversi.reading import Reading, difference, occupied
from companion.rules.reversi import Position, Square
from vision.evidence import ReversiLook

MOST_MOVES = 5  # between two looks
MOVE_COST = 2.0  # nats: in weak evidence, nothing has happened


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


def best_story(reading: Reading, base: Position, cost: float = 0.0, kept: int | None = None) -> Story:
    """The line of legal moves from `base` that best explains the look. `cost` is that of the base itself."""
    seen = occupied(reading.likeliest) & ~occupied(base)

    def lines(position: Position, steps: tuple[Step, ...], guessed: bool) -> Iterator[Story]:
        wrong = reading.wrong(position)
        # A disc that cannot be made out is believed in only where its flips are all there.
        if not (guessed and wrong):
            yield Story(base, steps, wrong, cost + MOVE_COST * len(steps) + reading.cost(position), kept)
        if seen.bit_count() <= MOST_MOVES:
            open_squares = seen if guessed else reading.may_hold_disc
            for square in position.legal_moves:
                if open_squares >> square & 1:
                    step = Step(position, square, position.after(square))
                    yield from lines(step.after, (*steps, step), guessed or not seen >> square & 1)

    return min(lines(base, (), False), key=lambda story: story.rank)


def centre(position: Position) -> int:
    return occupied(Position.start(position.variant))


def story_at_start(look: ReversiLook, start: Position, turns: int) -> tuple[Story, int]:
    """The best story from the start position, and how the board is then turned: as before, on a tie."""
    stories = [(best_story(Reading(look, way % 4, {}), start), way % 4) for way in (turns, turns + 1)]
    return min(stories, key=lambda pair: pair[0].rank)

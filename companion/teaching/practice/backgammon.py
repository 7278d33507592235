"""What backgammon's easy puzzles are about. The pupil plays White."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from companion.analysis.backgammon.decision import DOUBLE, ROLL, CheckerPlay, Doubling
from companion.analysis.decision import Strength
from companion.engines.outside import Engines
from companion.language import N_
from companion.rules.backgammon import BAR, OFF, ROLLS, Match, Position, Situation
from companion.rules.player import Player
from companion.teaching.practice.puzzle import PuzzleKind

Side = Callable[[random.Random], Mapping[int, int]]
OPENING_TURNS = 10


def _some(count: int, low: int, high: int, each: int = 1) -> Side:
    """So many stacks of `each` checkers, somewhere from one of a side's own points to another."""
    return lambda rng: Counter(rng.choices(range(low, high + 1), k=count) * each)


def _both(one: Side, other: Side) -> Side:
    return lambda rng: Counter(one(rng)) + Counter(other(rng))


def _turn(position: Position, dice: tuple[int, int]) -> CheckerPlay:
    return CheckerPlay(Situation(position, Match(), Player.WHITE, dice))


def _made_up(white: Side, black: Side, rng: random.Random, doubles: bool = False) -> Iterator[CheckerPlay]:
    while True:
        own, other, (first, second) = white(rng), black(rng), rng.sample(range(1, 7), 2)
        if not any(BAR - point in other for point in own):
            yield _turn(Position.of(own, other), (first, first if doubles else second))


def _openings(rng: random.Random) -> Iterator[CheckerPlay]:
    """A few of the rolls at each early turn of a game."""
    while True:
        position = Position.start()
        for number in range(OPENING_TURNS):
            turns = [_turn(position, dice) for dice in rng.sample([*ROLLS], 3)]
            yield from (turn for turn in turns if number > 1 and len(turn.moves) > 1)
            if turns[0].moves:
                position = turns[0].plays[turns[0].advice(Engines(), Strength.GLANCE).best.move].result
            position = position.swapped()


def _races(rng: random.Random) -> Iterator[Doubling]:
    """As often one to double in as one not to."""
    wanted = rng.choice([DOUBLE, ROLL])
    for turn in _made_up(_some(4, 1, 6), _some(4, 1, 6), rng):
        if (race := Doubling(replace(turn.situation, dice=None))).advice(Engines()).best.move == wanted:
            yield race


def _is_only(turn: CheckerPlay, move: str) -> bool:
    return len(turn.moves) == 1


def _first_steps(turn: CheckerPlay) -> int:
    """How many ways there seem to be to begin, looking at one die alone."""
    position, dice = turn.situation.position, turn.situation.dice or ()
    starts = [BAR] if position.mover[BAR] else [point for point in range(7, BAR) if position.mover[point]]
    return sum(position.against(start - die) < 2 for start in starts for die in dice)


def _off(turn: CheckerPlay, move: str) -> int:
    return turn.plays[move].result.mover[OFF] - turn.situation.position.mover[OFF]


def _makes_point(turn: CheckerPlay, move: str) -> bool:
    before, after = turn.situation.position.mover, turn.plays[move].result.mover
    return any(before[point] < 2 <= after[point] for point in range(1, 8))


THEMES = {
    "01-the-race": PuzzleKind(
        N_("Move your checker towards home, by both dice."),
        partial(_made_up, _some(1, 13, 24), _some(1, 1, 1, each=2)),
    ),
    "02-the-dice": PuzzleKind(
        N_("You rolled a double. Play all of it."),
        partial(_made_up, _some(1, 21, 23), _some(1, 1, 1, each=2), doubles=True),
        lambda turn, move: len(turn.plays[move].steps) == 4 and not _off(turn, move),
    ),
    "03-blocked-points": PuzzleKind(
        N_("Some points are blocked. There is just one way to play both dice."),
        partial(_made_up, _some(2, 15, 22), _some(5, 5, 16, each=2)),
        lambda turn, move: _is_only(turn, move) and len(turn.plays[move].steps) == 2,
    ),
    "04-hitting": PuzzleKind(
        N_("Hit a black checker that stands alone."), _openings, lambda turn, move: "*" in move
    ),
    "05-the-bar": PuzzleKind(
        N_("Come in from the bar, and play as much of your roll as you can."),
        partial(_made_up, _some(1, BAR, BAR), _some(4, 1, 6, each=2)),
        lambda turn, move: _first_steps(turn) == 1,
    ),
    "06-use-both-dice": PuzzleKind(
        N_("Play both dice if you can. If you can play only one, it must be the larger."),
        partial(_made_up, _some(2, 15, 22), _some(7, 5, 18, each=2)),
        lambda turn, move: _is_only(turn, move) and _first_steps(turn) > len(turn.plays[move].steps),
    ),
    "07-bearing-off": PuzzleKind(
        N_("Bear off two checkers."),
        partial(_made_up, _some(4, 1, 6), _some(3, 1, 3)),
        lambda turn, move: _off(turn, move) == 2,
    ),
    "08-winning": PuzzleKind(
        N_("Black is about to win. Bear off a checker, so that it is no gammon."),
        partial(_made_up, _both(_some(7, 2, 6, each=2), _some(1, 7, 11)), _some(2, 1, 2)),
        _off,
    ),
    "09-the-cube": PuzzleKind(
        N_("It is your turn, and the cube is in the middle. Do you double?"),
        _races,
        lambda turn, move: turn.advice(Engines()).best.move == move,
    ),
    "10-making-points": PuzzleKind(
        N_("Make a new point in your home board, or next to it."), _openings, _makes_point
    ),
    "11-playing-safe": PuzzleKind(
        N_("Play so that none of your checkers stands alone."),
        _openings,
        lambda turn, move: 1 not in turn.plays[move].result.mover[1:BAR],
    ),
}

"""What Reversi's easy puzzles are about. The pupil plays Black."""

import random
from collections.abc import Iterator
from functools import partial

from companion.analysis.reversi.decision import DiscMove
from companion.engines.outside import Engines
from companion.engines.reversi.rhino import WINS_FROM
from companion.engines.reversi.search import anchored, corners
from companion.language import N_
from companion.rules.player import Player
from companion.rules.reversi import Position, mask_of
from companion.rules.reversi.grid import rays
from companion.teaching.practice.puzzle import PuzzleKind

CORNERS = sum(corner.square for corner in corners(8))
QUICK = WINS_FROM + 1  # empty squares: with fewer, the engine takes seconds to solve a position


def _clusters(fewest: int, most: int, rng: random.Random, choices: int = 1) -> Iterator[DiscMove]:
    """A few discs that touch, which are quick to set up on a real board."""
    while True:
        discs, count = [rng.randrange(64)], rng.randint(fewest, most)
        while len(discs) < count:
            if (square := rng.choice(rays(8)[rng.choice(discs)])[0]) not in discs:
                discs.append(square)
        black = mask_of(disc for disc in discs if rng.random() < 0.4)
        position = Position(black, mask_of(discs) ^ black)
        if 0 < len(position.legal_moves) <= choices:
            yield DiscMove(position)


def _games(fewest: int, most: int, rng: random.Random) -> Iterator[DiscMove]:
    """Black's choices with so many empty squares, in games played at random."""
    while True:
        position = Position.start()
        while position.empties >= fewest and (legal := position.legal_moves):
            if position.empties <= most and position.turn is Player.BLACK and len(legal) > 1:
                yield DiscMove(position)
            position = position.after(rng.choice(legal))


def _after(turn: DiscMove, move: str) -> Position:
    return turn.position.play(turn.position.square(move))


def _lines(turn: DiscMove, move: str) -> list[int]:
    return [len(line.discs) for line in turn.position.lines(turn.position.square(move))]


def _disc(turn: DiscMove, move: str) -> int:
    return 1 << turn.position.square(move)


def _is_safe(turn: DiscMove, move: str) -> bool:
    taken = turn.position.black | turn.position.white
    return not any(_disc(turn, move) & (c.diagonal | c.beside) for c in corners(8) if not c.square & taken)


def _builds_on(turn: DiscMove, move: str) -> int:
    return _disc(turn, move) & anchored(_after(turn, move).black, 8) & ~CORNERS


def _leaves_fewest(turn: DiscMove, move: str) -> bool:
    replies = len(_after(turn, move).legal_moves)
    others = (len(_after(turn, other).legal_moves) for other in turn.moves if other != move)
    return 0 < replies <= 3 and all(count > replies for count in others)


THEMES = {
    "01-trap-a-disc": PuzzleKind(
        N_("Trap one white disc, and flip it."), partial(_clusters, 3, 5), lambda *move: _lines(*move) == [1]
    ),
    "02-whole-rows": PuzzleKind(
        N_("Trap a whole row of white discs, and flip them all."),
        partial(_clusters, 5, 8),
        lambda *move: len(lines := _lines(*move)) == 1 and lines[0] > 1,
    ),
    "03-many-lines": PuzzleKind(
        N_("Find the move that traps in more than one direction."),
        partial(_clusters, 5, 9),
        lambda *move: len(_lines(*move)) > 1,
    ),
    "04-where-you-may-play": PuzzleKind(
        N_("Black has just one legal move. Find it!"), partial(_clusters, 8, 12)
    ),
    "05-passing": PuzzleKind(
        N_("Find the move that makes White pass."),
        partial(_clusters, 5, 9, choices=3),
        lambda *move: _after(*move).must_pass,
    ),
    "06-who-wins": PuzzleKind(
        N_("The game is nearly over. Only one move wins for Black. Count, and find it!"),
        partial(_games, 2, 3),
        lambda turn, move: turn.advice(Engines()).of(move).score > 0,
    ),
    "07-corners": PuzzleKind(
        N_("Take a corner."), partial(_games, 30, 52), lambda *move: _disc(*move) & CORNERS
    ),
    "08-danger-squares": PuzzleKind(
        N_("Find the one move that keeps away from the squares beside an empty corner."),
        partial(_games, QUICK, 50),
        _is_safe,
    ),
    "09-safe-edges": PuzzleKind(
        N_("Build along the edge from your corner."), partial(_games, QUICK, 44), _builds_on
    ),
    "10-fewer-moves": PuzzleKind(
        N_("Leave White as few moves as you can."), partial(_games, QUICK, 54), _leaves_fewest
    ),
}

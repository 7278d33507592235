"""A person's own mistakes as puzzles, which come back until they are solved."""

from collections.abc import Iterable, Iterator, Mapping

from companion.analysis.decision import joined
from companion.analysis.review import ALTERNATIVES, Mistake
from companion.storage.roster import Standing
from companion.teaching.practice.puzzle import Puzzle
from companion.text import phrase

MINUTE, DAY = 60, 86_400
WAITS = (10 * MINUTE, DAY, 4 * DAY)  # after a miss, and after one and two right answers in a row
SOLVED = len(WAITS)
# A mistake must lose the first of these to be a puzzle, and an answer less than the second to be right.
MARGINS = {("backgammon", False): (0.04, 0.02), ("reversi", True): (4, 2), ("reversi", False): (8, 3)}


def puzzles_of(game: str, mistakes: Iterable[Mistake]) -> Iterator[Puzzle]:
    """The biggest first."""
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.loss):
        least, slack = MARGINS[game, mistake.exact]
        answers = tuple(
            each.move for each in mistake.alternatives if mistake.better.score - each.score < slack
        )
        # With all the listed moves right, there might be more that are.
        if mistake.trusted and mistake.loss >= least and len(answers) < ALTERNATIVES - 1:
            task = phrase("This is from one of your games. Find the best move.")
            played = phrase("In the game you played {move}.", move=mistake.played.label)
            yield Puzzle(game, mistake.position, task, answers, joined(played, mistake.text))


def due(puzzles: Iterable[Puzzle], standings: Mapping[str, Standing], now: float) -> list[Puzzle]:
    """Those met before come first."""
    once = {puzzle.position: puzzle for puzzle in puzzles}.values()
    ready = (puzzle for puzzle in once if _wait(standings.get(puzzle.position), now) == 0)
    return sorted(ready, key=lambda puzzle: puzzle.position not in standings)


def next_due(puzzles: Iterable[Puzzle], standings: Mapping[str, Standing], now: float) -> float | None:
    """The seconds until one comes back, if any will."""
    return min(filter(None, (_wait(standings.get(puzzle.position), now) for puzzle in puzzles)), default=None)


def _wait(standing: Standing | None, now: float) -> float | None:
    """None once it is solved. A clock that has been set back holds none up."""
    if standing and standing.streak >= SOLVED:
        return None
    return max(standing.tried + WAITS[standing.streak] - now, 0) if standing and standing.tried <= now else 0

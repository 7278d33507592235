"""What both writers need to know of one game of a match."""

from collections.abc import Sequence

from companion.game import events as e
from companion.game.backgammon.state import MatchState
from companion.game.lines import Kind, Line
from companion.rules.player import Player

Lines = Sequence[Line[MatchState]]


def result_of(lines: Lines) -> e.GameOver | None:
    return lines[-1].after.result


def score_before(lines: Lines) -> tuple[int, int]:
    """By its result where it has one, since the scores of a file need not add up from game to game."""
    match, over = lines[-1].after.match, result_of(lines)
    points = {over.winner: over.points or 0} if over else {}
    return match.white - points.get(Player.WHITE, 0), match.black - points.get(Player.BLACK, 0)


def kind_after(lines: Lines, line: Line[MatchState]) -> Kind | None:
    index = next(index for index, each in enumerate(lines) if each is line)
    return lines[index + 1].entry.kind if index + 1 < len(lines) else None

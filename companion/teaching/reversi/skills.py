"""What a beginner at Reversi can be praised for or shown, the plainest first."""

from companion.analysis.reversi.decision import DiscMove
from companion.engines.reversi.search import anchored, corners
from companion.rules.reversi import Position, mask_of
from companion.teaching.skill import Skill
from companion.text import phrase


def _disc(turn: DiscMove, move: str) -> int:
    return 1 << turn.position.square(move)


def _after(turn: DiscMove, move: str) -> Position:
    return turn.position.play(turn.position.square(move))


def _takes_corner(turn: DiscMove, move: str) -> bool:
    return any(corner.square == _disc(turn, move) for corner in corners(turn.position.size))


def _gives_no_corner(turn: DiscMove, move: str) -> bool:
    replies = mask_of(_after(turn, move).legal_moves)
    return not any(corner.square & replies for corner in corners(turn.position.size))


def _keeps_away(turn: DiscMove, move: str) -> bool:
    empty = (each for each in corners(turn.position.size) if not each.square & _taken(turn.position))
    return not any(_disc(turn, move) & (corner.diagonal | corner.beside) for corner in empty)


def _taken(position: Position) -> int:
    return position.black | position.white


def _builds_on(turn: DiscMove, move: str) -> bool:
    safe = anchored(_after(turn, move).discs(turn.player), turn.position.size)
    return bool(_disc(turn, move) & safe) and not _takes_corner(turn, move)


SKILLS = (
    Skill(
        "reversi/07-corners",
        _takes_corner,
        phrase("You took a corner, and a corner can never be flipped."),
        phrase("Here you could have taken a corner. Can you find the move?"),
    ),
    Skill(
        "reversi/08-danger-squares",
        _gives_no_corner,
        phrase("You found a move that gives no corner away."),
        phrase("Here your move gave a corner away. Can you find one that does not?"),
    ),
    Skill(
        "reversi/09-safe-edges",
        _builds_on,
        phrase("You built on from your corner, with a disc that can never be flipped."),
        phrase("Here you could have built along the edge from your corner. Can you find the move?"),
    ),
    Skill(
        "reversi/08-danger-squares",
        _keeps_away,
        phrase("You kept away from the squares next to an empty corner."),
        phrase("Here you played next to an empty corner. Can you find a safer move?"),
    ),
    Skill(
        "reversi/10-fewer-moves",
        lambda turn, move: -len(_after(turn, move).legal_moves),
        phrase("You left the other player as few moves as you could."),
        phrase("Can you find the move that leaves the other player the fewest moves?"),
    ),
)

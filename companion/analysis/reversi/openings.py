"""The names that players give to the common openings."""

from functools import cache

from companion.game.lines import Kind
from companion.game.record import Record
from companion.game.reversi.state import ReversiState
from companion.language import N_
from companion.rules.player import Player
from companion.rules.reversi import Position, squares_in
from companion.text import Text

FAMILIES = {"c4c3": N_("Diagonal"), "c4e3": N_("Perpendicular"), "c4c5": N_("Parallel")}
# Each by the moves that it adds to the line that it belongs to. These names are not translated.
LINES = {
    "c4c3d3c5": {
        "b2": "X-square",
        "b3": "Snake",
        "b4": "Heath",
        "b4d2d6": "Heath-Bat",
        "b4e3": "Heath-Chimney",
        "b5": "Raccoon Dog",
        "d6": "Cow",
        "d6e3": "Chimney",
        "d6f4b4": "Bat",
        "d6f4f5": "Rose-v-Toth",
        "d6f4f5d2": "Tanida",
        "f6": "Buffalo",
    },
    "c4e3f4c5": {
        "d6f3c6": "Shaman",
        "d6f3d3": "Inoue",
        "d6f3e6c3d3e2": "Rose",
        "d6f3e6c3d3e2b5f5": "Rotating Flat",
        "d6f3e6c3d3e2b6f5": "Rose-Birth",
        "d6f3e6c6": "Ralle",
        "e6": "Horse",
    },
    "c4e3f5": {"b4": "No-Cat", "b4f3": "Swallow", "e6d3": "Italian", "e6f4": "Cat"},
    "c4e3f6e6f5": {
        "": "Tiger",
        "c5c3": "Stephenson",
        "c5c3b4": "No-Kung",
        "c5c3c6": "Comp'Oth",
        "c5c3g5": "Kung",
        "c5d3": "Leader's Tiger",
        "c5d6": "Brightwell",
        "c5f4g6f7": "Rose-Bill",
        "c5f4g6f7d3": "Tamenori",
        "g6": "Aubrey",
    },
}

Shape = tuple[tuple[int, ...], ...]


def opening(record: Record[ReversiState]) -> str | Text:
    """The last named position that the game came to, by whatever order of moves and however turned."""
    if record.state.position.variant != Position.start().variant:
        return ""
    positions = [line.after.position for line in record.lines if line.entry.kind is Kind.MOVE][:20]
    names = (_names().get(_shape(position)) for position in reversed(positions))
    return next(filter(None, names), "")


@cache
def _names() -> dict[Shape, str | Text]:
    lines: dict[str, str | Text] = {moves: Text(name) for moves, name in FAMILIES.items()}
    lines |= {stem + moves: name for stem, named in LINES.items() for moves, name in named.items()}
    return {_shape(_after(moves)): name for moves, name in lines.items()}


def _after(moves: str) -> Position:
    position = Position.start()
    for start in range(0, len(moves), 2):
        position = position.after(position.square(moves[start : start + 2]))
    return position


def _shape(position: Position) -> Shape:
    """The same for the four ways of turning a board that leave the start as it is."""
    mirrors = [range(64), [square % 8 * 8 + square // 8 for square in range(64)]]
    mirrors += [[63 - square for square in mirror] for mirror in mirrors]
    return min(
        tuple(tuple(sorted(mirror[square] for square in squares_in(position.discs(side)))) for side in Player)
        for mirror in mirrors
    )

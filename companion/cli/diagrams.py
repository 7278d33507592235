"""Boards drawn in text."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.analysis.diagram import Diagram


def reversi_diagram(rows: Sequence[str]) -> str:
    lines = ["     " + " ".join(ascii_lowercase[: len(rows)])]
    lines += [f"{number:>4} {' '.join(row)}" for number, row in enumerate(rows, 1)]
    return "\n".join(lines)


def backgammon_diagram(points: Sequence[int | None], bar: Sequence[int | None]) -> str:
    """`points` are the top row and then the bottom one, white positive; None is unclear."""
    edge = "  +" + "+".join(["-" * 19, "---", "-" * 19]) + "+"
    light, dark = (
        f"{'?' if n is None else n}{mark}" if n != 0 else "" for n, mark in zip(bar, "WB", strict=True)
    )

    def line(row: Sequence[int | None], height: int, on_bar: str = "") -> str:
        cells = [f"{_checker(count, height):>2} " for count in row]
        return f"  |{''.join(cells[:6])} |{on_bar:>3}|{''.join(cells[6:])} |"

    top = [line(points[:12], height, light * (height == 5)) for height in range(1, 6)]
    bottom = [line(points[12:], height, dark * (height == 5)) for height in range(5, 0, -1)]
    return "\n".join([edge, *top, f"  |{'':19}|   |{'':19}|", *bottom, edge])


def _checker(count: int | None, height: int) -> str:
    if not count:
        return "" if height > 1 else "." if count == 0 else "?"
    if height == 5 < abs(count):
        return str(abs(count))
    return "" if height > abs(count) else "W" if count > 0 else "B"


def diagram_text(diagram: "Diagram") -> str:
    """A backgammon board is seen from the side of the player on roll, and bears their numbers."""
    from companion.rules import reversi

    position = diagram.position
    if isinstance(position, reversi.Position):
        return reversi_diagram(position.rows)
    sign = 1 if diagram.player == "white" else -1
    top, bottom = range(13, 25), range(12, 0, -1)
    points = [sign * (position.mover[point] - position.against(point)) for point in (*top, *bottom)]
    bar = (position.mover[25], position.opponent[25])[::sign]
    above, below = ("  " + _numbered(row[:6]) + " " * 6 + _numbered(row[6:]) for row in (top, bottom))
    roll = f"  {'WB'[sign < 0]}: {'-'.join(map(str, diagram.dice))}" if diagram.dice else ""
    return "\n".join([above, backgammon_diagram(points, bar), below + roll])


def _numbered(points: range) -> str:
    return "".join(f"{point:>3}" for point in points)

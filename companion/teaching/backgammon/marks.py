"""Marks for a play in the making."""

from companion.rules.backgammon import BAR, OFF, Dice, Position, landings
from companion.text import phrase

PUT_DOWN = phrase("This checker may land on a marked point.")
STUCK = phrase("This checker cannot move now. Try another.")


def movable(position: Position, dice: Dice, now: Position) -> tuple[int, ...]:
    """The points from which the play can go on."""
    return tuple(
        point for point in range(BAR, OFF, -1) if now.mover[point] and landings(position, dice, now, point)
    )

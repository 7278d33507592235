"""How a backgammon board lies before the camera.

Places 0-11 are the top points and 12-23 the bottom ones, left to right, as in a look.
"""

from dataclasses import dataclass

from companion.rules.player import Player

BAR_PLACE, OFF_PLACE = 24, 25


@dataclass(frozen=True)
class Layout:
    homes_right: bool = True
    white_bottom: bool = True  # White's home board is on the bottom row

    @property
    def turned(self) -> "Layout":
        """The same board, seen from the other side."""
        return Layout(not self.homes_right, not self.white_bottom)

    def place(self, player: Player, point: int) -> int:
        """Where the player's own `point` lies; 25 is their bar and 0 is off."""
        if point in (0, 25):
            return BAR_PLACE if point else OFF_PLACE
        near = point <= 12
        from_home_edge = point - 1 if near else 24 - point
        bottom = near == (self.white_bottom == (player is Player.WHITE))
        return 12 * bottom + (11 - from_home_edge if self.homes_right else from_home_edge)

    def point(self, player: Player, place: int) -> int:
        return next(point for point in range(26) if self.place(player, point) == place)


LAYOUTS = tuple(Layout(right, bottom) for right in (True, False) for bottom in (True, False))

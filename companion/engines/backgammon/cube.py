"""What the cube is worth, in money play and at any match score.

Rick Janowski's method: a real cube is worth something between a dead one and one that is always
turned at the perfect moment. The match equities are worked out by the same method, not looked up.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from companion.rules.backgammon import Match
from companion.rules.player import Player
from companion.text import Text, phrase

EFFICIENCY = 0.68
MOST_REDOUBLES = 4
FARTHEST = 25  # points to go; from farther away, only the difference between the players matters

Shares = tuple[float, float, float]  # of a player's wins: singles, gammons and backgammons
USUAL_SHARES = (0.73, 0.26, 0.01)


@dataclass(frozen=True)
class CubeEquities:
    """For the player who may double, in units of the cube, so that a dropped double is worth 1."""

    hold: float
    take: float
    wins: float  # the chance
    gammons: tuple[float, float]  # the chances to win one and to lose one

    @property
    def verdict(self) -> Text:
        if self.hold > 1:
            return phrase("Too good to double")
        if self.hold > self.take:
            return phrase("No double, take")
        return phrase("Double, pass") if self.take > 1 else phrase("Double, take")


@dataclass(frozen=True)
class Stakes:
    """One player's view of a game: what winning some points is worth, and who could use more."""

    worth: Callable[[int], float]  # points lost are negative
    away: tuple[float, float]  # the points that this player and the other need
    wins: Shares = USUAL_SHARES
    losses: Shares = USUAL_SHARES

    def ends(self, cube: int) -> tuple[float, float]:
        """The average worth of a loss and of a win, played out."""
        lost = sum(share * self.worth(-times * cube) for times, share in enumerate(self.losses, 1))
        return lost, sum(share * self.worth(times * cube) for times, share in enumerate(self.wins, 1))

    def dead(self, chance: float, cube: int) -> float:
        lost, won = self.ends(cube)
        return lost + chance * (won - lost)

    def cubeful(self, chance: float, cube: int, mine: bool, theirs: bool, efficiency: float) -> float:
        """`mine` and `theirs` say who may turn the cube."""
        line = self._live(cube, mine, theirs, MOST_REDOUBLES)
        (x0, y0), (x1, y1) = next(pair for pair in pairwise(line) if chance <= pair[1][0])
        live = y0 + (y1 - y0) * (chance - x0) / (x1 - x0) if x1 > x0 else y0
        return efficiency * live + (1 - efficiency) * self.dead(chance, cube)

    def _live(self, cube: int, mine: bool, theirs: bool, redoubles: int) -> list[tuple[float, float]]:
        """Worth against winning chance with a perfect cube: straight lines between these corners."""
        lost, won = self.ends(cube)
        line = [(0.0, lost)]
        if theirs and redoubles and cube < self.away[1]:
            taken = self._live(2 * cube, True, False, redoubles - 1)
            line.append(_reaching(self.worth(-cube), *taken[:2]))
        if mine and redoubles and cube < self.away[0]:
            taken = self._live(2 * cube, False, True, redoubles - 1)
            line.append(_reaching(self.worth(cube), *taken[-2:]))
        return [*sorted(line), (1.0, won)]


def _reaching(worth: float, start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    """The point of a line at which a double is just worth taking."""
    share = (worth - start[1]) / (end[1] - start[1]) if end[1] > start[1] else 0
    return min(max(start[0] + share * (end[0] - start[0]), 0), 1), worth


@cache
def match_equity(away: int, other_away: int, crawford: bool) -> float:
    """The chance to win the match from the start of a game. `crawford`: the Crawford game is yet to come."""
    if min(away, other_away) <= 0:
        return float(away <= 0)
    at_match_point = min(away, other_away) == 1
    stakes = _match_stakes(away, other_away, crawford and not at_match_point)
    if not at_match_point:
        return stakes.cubeful(0.5, 1, True, True, EFFICIENCY)
    if crawford or away == other_away:
        return stakes.dead(0.5, 1)
    # The trailer doubles at once, and the leader takes or drops.
    if away == 1:
        return max(stakes.dead(0.5, 2), stakes.worth(-1))
    return min(stakes.dead(0.5, 2), stakes.worth(1))


def _match_stakes(away: int, other_away: int, crawford: bool) -> Stakes:
    def worth(points: int) -> float:
        return match_equity(away - max(points, 0), other_away - max(-points, 0), crawford)

    return Stakes(worth, (away, other_away))


def stakes_of(match: Match, player: Player) -> Stakes:
    if match.rules.money:
        return Stakes(float, (float("inf"), float("inf")))
    away = [match.rules.length - match.score(side) for side in (player, player.opponent)]
    spare = max(min(away) - FARTHEST // 2, 0) if max(away) > FARTHEST else 0
    own, other = (min(points - spare, FARTHEST) for points in away)
    return _match_stakes(own, other, match.rules.crawford and not match.at_match_point)


def in_cubes(stakes: Stakes, cube: int, worth: float) -> float:
    """Scaled so that winning the cube's value is 1, and losing it is -1."""
    lost, won = stakes.worth(-cube), stakes.worth(cube)
    return (2 * worth - won - lost) / (won - lost) if won > lost else 0

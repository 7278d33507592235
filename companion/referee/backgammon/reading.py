"""A look at a backgammon board, turned to the players' own points and ready to weigh positions against."""

from operator import ne

import numpy as np

from companion.referee.backgammon.picture import for_white
from companion.referee.layout import Layout
from companion.referee.weighing import Quirk, Quirks, cost_of, denied_by
from companion.rules.backgammon import BAR, CHECKERS, OFF, Position
from companion.rules.player import Player
from vision.evidence import MOST_CHECKERS, BackgammonLook

# A board is 26 counts, White's positive: Black's bar, White's points 1 to 24, and White's bar.
Counts = tuple[int, ...]
FULL_POINT = 5
HEAP = 9  # checkers; there is no telling how many more lie beneath so many
MOST_FOR_CONCEALED = 7.0  # nats
MOST_FOR_NUDGE = 3.0


def counts_of(position: Position, mover: Player) -> Counts:
    white, black = for_white(position, mover)
    return (-black[BAR], *(white[point] - black[BAR - point] for point in range(1, BAR)), white[BAR])


def _totals(counts: Counts | list[int]) -> tuple[int, int]:
    return sum(count for count in counts if count > 0), -sum(count for count in counts if count < 0)


class Reading:
    def __init__(self, look: BackgammonLook, layout: Layout, quirks: Quirks) -> None:
        places = [layout.place(Player.WHITE, point) for point in range(1, BAR)]
        likelihoods = np.zeros((26, 2 * MOST_CHECKERS + 1))
        light, dark = look.bar[:, : MOST_CHECKERS + 1]
        likelihoods[1:BAR] = look.points[places]
        likelihoods[BAR, MOST_CHECKERS : MOST_CHECKERS + len(light)] = light
        likelihoods[0, MOST_CHECKERS + 1 - len(dark) : MOST_CHECKERS + 1] = dark[::-1]
        hidden = look.hidden[[24, *places, 24]]
        self.hidden = frozenset(np.flatnonzero(hidden).tolist())
        self.mixed = [] if look.mixed is None else (np.flatnonzero(look.mixed[places]) + 1).tolist()
        self.raw: Counts = tuple((likelihoods.argmax(axis=1) - MOST_CHECKERS).tolist())
        costs, denied = cost_of(likelihoods), denied_by(likelihoods, look.sure)
        costs[hidden], denied[hidden] = 0.0, False
        # Rolled, so that a negative count is its own index.
        self._costs: list[list[float]] = np.roll(costs, -MOST_CHECKERS, axis=1).tolist()
        self._denied: list[list[bool]] = np.roll(denied, -MOST_CHECKERS, axis=1).tolist()
        self._likeliest = list(self.raw)
        for place, read in enumerate(self.raw):
            if place not in self.hidden:
                self._make_allowances(place, read, quirks.known.get(place))

    def _make_allowances(self, place: int, read: int, quirk: Quirk | None) -> None:
        def allow(count: int, cost: float) -> None:
            if abs(count) <= CHECKERS:
                self._costs[place][count] = min(self._costs[place][count], cost)
                self._denied[place][count] = False

        if quirk and quirk.told and read == quirk.misread:
            self._denied[place] = [True] * len(self._denied[place])
            self._likeliest[place] = quirk.truth
            return allow(quirk.truth, 0.0)
        if abs(read) >= FULL_POINT:  # a pile can conceal checkers, however clear the rest of it is
            for count in range(abs(read) + 1, CHECKERS + 1):
                piled = count if read > 0 else -count
                self._denied[place][piled] &= self._costs[place][piled] > MOST_FOR_CONCEALED
        if abs(read) >= HEAP:
            for count in range(abs(read) - 1, CHECKERS + 1):
                allow(count if read > 0 else -count, 2.5 + 0.3 * abs(count - abs(read)))
        if quirk and read == quirk.misread:
            allow(quirk.truth, 0.0)
        elif quirk and abs(quirk.truth - quirk.misread) == 1 and abs(read) >= FULL_POINT - 1:
            allow(read + quirk.truth - quirk.misread, 1.0)  # it may still be one out
        return None

    def wrong(self, counts: Counts) -> list[int]:
        """The places where the look clearly shows something else."""
        return [place for place, count in enumerate(counts) if self._denied[place][count]]

    def cost(self, counts: Counts) -> float:
        return sum([costs[count] for costs, count in zip(self._costs, counts, strict=True)])

    def fits(self, counts: Counts, before: Counts) -> bool:
        """One place that shows more checkers than there are in the game is a misreading, however clear."""
        wrong = self.wrong(counts)
        if len(wrong) != 1:
            return not wrong
        shown = [
            counts[place] if place in self.hidden else count for place, count in enumerate(self._likeliest)
        ]
        alone = sum(map(ne, shown, counts)) == 1
        return alone and any(now > most for now, most in zip(_totals(shown), _totals(before), strict=True))

    def table(
        self, near: Position, mover: Player, *, conserve: bool = True, weakly: bool = False
    ) -> Position:
        """What lies on the board. `near` settles what is hidden and, unless `weakly`, what is unclear."""
        reference = counts_of(near, mover)
        counts = [
            self._likeliest[place]
            if self._denied[place][count] or (weakly and self._costs[place][count])
            else count
            for place, count in enumerate(reference)
        ]
        for side, sign in enumerate((1, -1)):
            while (excess := _totals(counts)[side] - _totals(reference)[side]) and conserve:
                if not self._nudge(counts, sign, -1 if excess > 0 else 1, denied=False):
                    break
            while _totals(counts)[side] > CHECKERS:
                self._nudge(counts, sign, -1, denied=True)
        white = {point: counts[point] for point in range(1, BAR + 1) if counts[point] > 0}
        black = {BAR - point: -counts[point] for point in range(OFF, BAR) if counts[point] < 0}
        return for_white(Position.of(white, black), mover)

    def _nudge(self, counts: list[int], sign: int, change: int, denied: bool) -> bool:
        """Give one side a checker more or less, where the look minds least."""
        options = [
            (self._costs[place][count + sign * change] - self._costs[place][count], place)
            for place, count in enumerate(counts)
            if min(sign * count, sign * count + change) >= 0
            and sign * count + change <= CHECKERS
            and place != (0 if sign > 0 else BAR)
            and (denied or self._costs[place][count + sign * change] < MOST_FOR_NUDGE)
            and (denied or not self._denied[place][count + sign * change])
        ]
        if options:
            counts[min(options)[1]] += sign * change
        return bool(options)

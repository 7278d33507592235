"""All that is known of a backgammon table at one moment: its checkers, its dice and its cube."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from math import dist, log
from typing import Self

import numpy as np

from companion.referee.account import Observation, Signal
from companion.referee.backgammon import costs
from companion.referee.backgammon.board import BLACK_BAR, EMPTY, WHITE_BAR, checkers
from companion.referee.backgammon.throws import Floor
from companion.referee.options import Options
from companion.referee.places import Places
from companion.rules.player import Player
from vision.evidence import BackgammonLook, Cube, Floats, Look

COLUMNS = np.arange(2 * EMPTY + 1)
MOVED = 0.08  # of the field: less than this is the cube being straightened
LIKELY_CUBE = 0.7  # beside the field, where a clock's digits can reach 0.6
UNTURNED = 0.1  # the chance that a cube in play shows, or is read as, any value at all
RESTING = 3.0  # seconds
CENTRED = 0.2  # of the field's height, either way from its middle


class Zone(Enum):
    """Where the cube lies says more than its digits."""

    FIELD = auto()
    CENTRE = auto()
    TOP = auto()
    BOTTOM = auto()


@dataclass(frozen=True)
class CubeSpot:
    cube: Cube
    zone: Zone

    @classmethod
    def of(cls, cube: Cube, bar_width: float) -> Self:
        on_bar = abs(cube.x - 0.5) < bar_width / (12 + bar_width) / 2
        if 0 < cube.x < 1 and 0 < cube.y < 1 and not on_bar:
            return cls(cube, Zone.FIELD)
        return cls(
            cube, Zone.CENTRE if abs(cube.y - 0.5) < CENTRED else Zone.TOP if cube.y < 0.5 else Zone.BOTTOM
        )

    def belief(self, value: int) -> float:
        """The cost of it not being the cube, turned to this value. Clocks and score cards bear digits too."""
        shown = self.cube.faces[(value.bit_length() - 2) % 6]
        digits = log(UNTURNED + (1 - UNTURNED) * shown * 6)
        return min(costs.CUBE_MOVED - log(max(1 - self.cube.chance, 1e-9)), costs.STRAY_CUBE) + digits

    def differs_from(self, other: "CubeSpot") -> bool:
        far = dist((self.cube.x, self.cube.y), (other.cube.x, other.cube.y)) > MOVED
        return far and (self.zone is not other.zone or self.zone is Zone.FIELD)


@dataclass(frozen=True, eq=False, kw_only=True)
class Seen(Observation):
    look: BackgammonLook
    floor: Floor
    in_sight_at: Floats  # when each place last was
    thrown: bool = False  # the floor's throw is new
    cube: CubeSpot | None = None  # where it was last seen
    cube_moved: bool = False
    cube_came_from: Zone | None = None

    def again(self, t: float, options: Options, signal: Signal | None = None) -> Self:
        return replace(super().again(t, options, signal), thrown=False, cube_moved=False)

    @property
    def offered(self) -> bool:
        """The cube has just been laid on the field."""
        return self.cube_moved and self.cube is not None and self.cube.zone is Zone.FIELD

    @property
    def hand_at_work(self) -> bool:
        """A place has lately been hidden. An arm that rests on the board moves no checker."""
        return bool((self.places.hidden & (self.in_sight_at > self.t - RESTING)).any())

    @property
    def handed_over(self) -> bool:
        """A button or the recording's end has said that the turn is over."""
        return self.signal in (Signal.PLAYED_ON, Signal.END)

    @property
    def played_on(self) -> bool:
        """Something has happened that comes after a turn."""
        return self.thrown or self.offered or self.handed_over

    @cached_property
    def as_turn_begins(self) -> dict[Player, Floats]:
        """The places' costs where that player may have moved anything of their own, but nothing else has."""
        return {
            mover: np.where(
                self._explained_by(mover), np.minimum(self.places.costs, costs.IN_PLAY), self.places.costs
            )
            for mover in Player
        }

    @cached_property
    def during_turn(self) -> dict[Player, Floats]:
        """The same while the turn goes on: what else is wrong may yet be put right."""
        return {mover: np.minimum(table, costs.MEDDLED) for mover, table in self.as_turn_begins.items()}

    def _explained_by(self, mover: Player) -> Floats:
        """Whether a move could have made each column of each place into what is read there."""
        had, has = checkers(COLUMNS, mover.opponent), checkers(self.places.read, mover.opponent)[:, None]
        bar = BLACK_BAR if mover is Player.WHITE else WHITE_BAR
        explained = (had == has) | ((had == 1) & (has == 0) & (has[bar] > 0))
        explained[bar] = had <= has[bar]
        return np.asarray(explained)


def observe(before: Seen | None, look: Look, t: float, options: Options, blind: bool) -> Seen:
    assert isinstance(look, BackgammonLook)
    bar = np.zeros((2, len(COLUMNS)))
    bar[0, EMPTY:], bar[1, EMPTY::-1] = look.bar
    places = before.places if before else Places.unseen(np.full(26, EMPTY), len(COLUMNS))
    places = places.after(np.vstack([look.points, bar]), np.append(look.hidden, look.hidden[-1]))
    earlier = before.floor if before else Floor()
    floor = earlier if options.electronic_dice else earlier.after(look)
    thrown, lay = floor.throw.number != earlier.throw.number, before.cube if before else None
    cube = CubeSpot.of(look.cube, look.bar_width) if look.cube else None
    cube = cube if cube and (cube.zone is Zone.FIELD or cube.cube.chance > LIKELY_CUBE) else None
    if thrown and lay and lay.zone is Zone.FIELD and not cube:  # it was taken to somewhere out of view
        lay = None
    moved = bool(before and cube and (lay is None or cube.differs_from(lay)))
    return Seen(
        t=t,
        look=look,
        options=options,
        places=places,
        blind=blind,
        floor=floor,
        in_sight_at=np.where(before.places.hidden, before.in_sight_at, t) if before else np.full(26, t),
        thrown=thrown,
        cube=cube if moved or lay is None else lay,
        cube_moved=moved,
        cube_came_from=lay.zone if lay else None,
    )

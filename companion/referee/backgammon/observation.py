"""All that is known of a backgammon table at one moment: its checkers, its dice and its cube."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from math import dist, log
from typing import Self

import numpy as np

from companion.referee.account import Moment, Observation, Signal
from companion.referee.backgammon.board import BLACK_BAR, EMPTY, PLACES, WHITE_BAR, checkers
from companion.referee.backgammon.throws import Lying
from companion.referee.places import Places
from companion.rules.player import Player
from vision.evidence import BackgammonLook, Cube, Flags, Floats

COLUMNS = np.arange(2 * EMPTY + 1)
MOVED = 0.08  # of the field: less than this is the cube being straightened
LIKELY_CUBE = 0.7  # beside the field, where a clock's digits can reach 0.6
UNTURNED = 0.1  # the chance that a cube in play shows, or is read as, any value at all
SUREST_CUBE = 2.5  # nats
IN_PLAY = (
    0.5  # nats for each place of the mover's own checkers, which may be tried anywhere until the turn ends
)
MEDDLED = 2.5  # and for each of the opponent's, which may yet be put right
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
        return min(-log(max(1 - self.cube.chance, 1e-9)), SUREST_CUBE) + digits

    def differs_from(self, other: "CubeSpot") -> bool:
        far = dist((self.cube.x, self.cube.y), (other.cube.x, other.cube.y)) > MOVED
        return far and (self.zone is not other.zone or self.zone is Zone.FIELD)


@dataclass(frozen=True, eq=False, kw_only=True)
class Seen(Observation):
    look: BackgammonLook
    lying: Lying
    thrown: bool  # its throw is new
    refound: bool  # the board may be turned against the look before
    cube: CubeSpot | None  # where it was last seen
    cube_moved: bool
    cube_came_from: Zone | None

    @property
    def offered(self) -> bool:
        """The cube has just been laid on the field."""
        return self.cube_moved and self.cube is not None and self.cube.zone is Zone.FIELD

    @property
    def played_on(self) -> bool:
        """Something has happened that comes after a turn."""
        return self.thrown or self.offered or self.signal in (Signal.PLAYED_ON, Signal.END)

    @cached_property
    def as_turn_begins(self) -> dict[Player, Floats]:
        """The places' costs where that player may have moved anything of their own, but nothing else has."""
        return {
            mover: np.where(
                self.explained_by(mover), np.minimum(self.places.costs, IN_PLAY), self.places.costs
            )
            for mover in Player
        }

    @cached_property
    def during_turn(self) -> dict[Player, Floats]:
        """The same while the turn goes on: what else is wrong may yet be put right."""
        return {mover: np.minimum(table, MEDDLED) for mover, table in self.as_turn_begins.items()}

    def explained_by(self, mover: Player) -> Flags:
        """Whether a move could have made each column of each place into what is read there."""
        had, has = checkers(COLUMNS, mover.opponent), checkers(self.places.read, mover.opponent)[:, None]
        bar = BLACK_BAR if mover is Player.WHITE else WHITE_BAR
        explained = (had == has) | ((had == 1) & (has == 0) & (has[bar] > 0))
        explained[bar] = had <= has[bar]
        return np.asarray(explained)


def observe(before: Seen | None, now: Moment) -> Seen:
    look = now.look
    assert isinstance(look, BackgammonLook)
    earlier = before.places if before else Places.unseen(np.full(PLACES, EMPTY), len(COLUMNS))
    places = earlier.after(*_places(look))
    lay, new = before.lying if before else Lying.at_first(look), not before or look is not before.look
    lying = lay.after(look) if new and not now.options.electronic_dice else lay
    thrown, was = lying.throw.number != lay.throw.number, before.cube if before else None
    cube = CubeSpot.of(look.cube, look.bar_width) if look.cube else None
    cube = cube if cube and (cube.zone is Zone.FIELD or cube.cube.chance > LIKELY_CUBE) else None
    if thrown and was and was.zone is Zone.FIELD and not cube:  # it was taken to somewhere out of view
        was = None
    moved = bool(before and cube and (was is None or cube.differs_from(was)))
    # No turn has gone by while its dice lay still, or while the companion rolled them.
    same_turn = now.options.electronic_dice or bool(lying.throw.dice and not (thrown or lying.throw.gone))
    return Seen(
        **vars(replace(now, gap=now.gap or new and look.jumped and not same_turn)),
        places=places,
        stirred=thrown or moved or lying.throw.gone != lay.throw.gone or places.stirred_since(earlier),
        lying=lying,
        thrown=thrown,
        refound=new and look.refound,
        cube=cube if moved or was is None else was,
        cube_moved=moved,
        cube_came_from=was.zone if was else None,
    )


def _places(look: BackgammonLook) -> tuple[Floats, Flags]:
    """The likelihoods of all places, and which are hidden."""
    bar = np.zeros((2, len(COLUMNS)))
    bar[0, EMPTY:], bar[1, EMPTY::-1] = look.bar
    # A second colour also shows in its point's own count, so here it counts for half.
    intruders = (
        np.tile(COLUMNS == EMPTY, (WHITE_BAR, 1)) if look.intruders is None else np.sqrt(look.intruders)
    )
    hidden = np.concatenate([look.hidden, look.hidden[-1:], look.hidden[:-1]])
    return np.vstack([look.points, bar, intruders]), hidden

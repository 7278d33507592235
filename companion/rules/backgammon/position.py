"""The checkers on the board, from the side of the player on roll."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from companion.rules.backgammon.notation import format_steps, parse_steps, place_name
from companion.rules.backgammon.steps import BAR, CHECKERS, HOME, OFF, Dice, Side, Step, whole_plays
from companion.rules.errors import Forbidden, Invalid
from companion.rules.player import Player
from companion.text import phrase

START = {24: 2, 13: 5, 8: 3, 6: 5}
_UNARY = ["0" + "1" * count for count in range(CHECKERS + 1)]


class Win(IntEnum):
    """Its value is what it multiplies the cube by."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class Play(NamedTuple):
    """In the result, the mover is still on roll."""

    steps: tuple[Step, ...]
    result: Position

    def __str__(self) -> str:
        return format_steps(self.steps)


class Position(NamedTuple):
    """Each side is indexed by its own point numbers, with OFF at 0 and BAR at 25.

    The mover's point `n` is the opponent's point `25 - n`.
    """

    mover: Side
    opponent: Side

    @classmethod
    def start(cls) -> Position:
        return cls.of(START, START)

    @classmethod
    def of(cls, mover: Mapping[int, int], opponent: Mapping[int, int]) -> Position:
        """From the checkers on each side's own points and bar; the rest are borne off.

        Both sides may share a point, as on a real table where a blot was not lifted.
        """
        return cls(_side(mover), _side(opponent))

    @classmethod
    def from_id(cls, position_id: str) -> Position:
        """Read a GNU Backgammon position ID."""
        if not re.fullmatch(r"[A-Za-z0-9+/]{14}", position_id):
            raise Invalid(
                phrase(
                    "{position_id} is not a position ID: that has 14 letters, digits, + or /",
                    position_id=repr(position_id[:20]),
                )
            )
        key = int.from_bytes(a2b_base64(position_id + "=="), "little")
        counts = list(map(len, f"{key:080b}"[::-1].split("0")))
        if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
            raise Invalid(
                phrase("position ID {position_id} holds too many checkers", position_id=position_id)
            )
        return cls(_with_off(counts[BAR : 2 * BAR]), _with_off(counts[:BAR])).checked()

    def checked(self) -> Position:
        """This position, if it could stand on a board."""
        for point in range(1, BAR):
            if self.mover[point] and self.opponent[BAR - point]:
                raise Invalid(phrase("both players have checkers on point {point}", point=point))
        return self

    @property
    def id(self) -> str:
        key = int(_bits(self.mover) + _remembered_bits(self.opponent), 2)
        return b2a_base64(key.to_bytes(10, "little"))[:14].decode()

    def swapped(self) -> Position:
        """The same board with the other player on roll."""
        return Position(self.opponent, self.mover)

    def seen_by(self, player: Player) -> Position:
        """From White's side to this player's, or back again."""
        return self if player is Player.WHITE else self.swapped()

    @property
    def pips(self) -> tuple[int, int]:
        """The mover's and the opponent's pip counts."""
        mover, opponent = (sum(place * count for place, count in enumerate(side)) for side in self)
        return mover, opponent

    def against(self, point: int) -> int:
        """The opponent's checkers on one of the mover's points."""
        return self.opponent[BAR - point] if OFF < point < BAR else 0

    @property
    def all_home(self) -> bool:
        return not any(self.mover[HOME + 1 :])

    @property
    def has_contact(self) -> bool:
        """Some checker has yet to pass one of the opponent's. If none has, the game is a race."""
        mover, opponent = (max(place for place, count in enumerate(side) if count) for side in self)
        return mover + opponent > BAR

    @property
    def closed_out(self) -> bool:
        """The mover is on the bar, and no roll can enter."""
        return bool(self.mover[BAR]) and min(self.opponent[1 : HOME + 1]) >= 2

    @property
    def win(self) -> Win | None:
        """What the mover has won, once their last checker is off."""
        if self.mover[OFF] < CHECKERS:
            return None
        if self.opponent[OFF]:
            return Win.SINGLE
        return Win.BACKGAMMON if any(self.opponent[BAR - HOME :]) else Win.GAMMON

    def legal_plays(self, dice: Dice) -> list[Play]:
        """One play for each distinct result; none where nothing can move."""
        return [Play(steps, Position(mover, other)) for steps, mover, other in whole_plays(*self, dice)]

    def moved(self, steps: Iterable[Step]) -> Position:
        """Move checkers as told, whatever the dice. A blot is hit whether or not the step says so."""
        mover, opponent = list(self.mover), list(self.opponent)
        for start, end, _ in steps:
            mover[start] -= 1
            mover[end] += 1
            if OFF < end < BAR and opponent[BAR - end] == 1:
                opponent[BAR - end] = 0
                opponent[BAR] += 1
        if min(mover) < 0:
            raise Invalid(
                phrase("there is no checker to move from {place}", place=place_name(mover.index(min(mover))))
            )
        return Position(tuple(mover), tuple(opponent)).checked()

    def find_play(self, dice: Dice, notation: str) -> Play:
        """The legal play that this notation means."""
        play = self.play_meant(dice, parse_steps(notation))
        if play is None:
            written, roll = notation or phrase("not moving"), "{}{}".format(*dice)
            raise Forbidden(phrase("{written} is not a legal play of {roll}", written=written, roll=roll))
        return play

    def play_meant(self, dice: Dice, steps: tuple[Step, ...]) -> Play | None:
        """The legal play that written steps mean, if any; one with no steps where nothing can move."""
        plays = self.legal_plays(dice) or [Play((), self)]
        try:
            written = self.moved(steps)
        except Invalid:
            return None
        exact = next((play for play in plays if play.result == written), None)
        if exact or all(start - end in dice for start, end, _ in steps):
            return exact
        # Some programs write a checker's whole journey as one hop, leaving out a hit that it could not avoid.
        alike = [play for play in plays if play.result.mover == written.mover]
        return min(alike, key=lambda play: play.result.opponent[BAR], default=None)


def _side(checkers: Mapping[int, int]) -> Side:
    if not all(OFF <= place <= BAR and count >= 0 for place, count in checkers.items()):
        raise Invalid(phrase("checkers stand on points 1 to 24 or on the bar"))
    return _with_off([checkers.get(place, 0) for place in range(1, BAR + 1)])


def _with_off(counts: list[int]) -> Side:
    if sum(counts) > CHECKERS:
        raise Invalid(phrase("a player has {limit} checkers, not {count}", limit=CHECKERS, count=sum(counts)))
    return (CHECKERS - sum(counts), *counts)


def _bits(side: Side) -> str:
    """One side's part of a position ID, highest bit first."""
    return "".join([_UNARY[count] for count in side[:OFF:-1]])


_remembered_bits = lru_cache(maxsize=16)(_bits)  # most plays of a roll leave the opponent unchanged

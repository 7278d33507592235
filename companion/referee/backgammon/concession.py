"""The result of a game that was not played out, by racing both sides home many times."""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import NamedTuple

from companion.rules.backgammon import BAR, CHECKERS, OFF, Position, Win
from companion.rules.backgammon.steps import HOME, Side, dice_to_play
from companion.rules.player import Player

CERTAIN = 0.93  # a result this likely is recorded without asking
RACES = 120
WITH_CONTACT = 0.8  # the most that a race can say while a checker may yet be hit
FAR_HOME = BAR - HOME  # the lowest point of the opponent's home board


class Likely(NamedTuple):
    chance: float
    winner: Player
    win: Win


class Race(NamedTuple):
    """The turns that one side needs."""

    to_escape: int  # the opponent's home board
    to_first_off: int
    to_last_off: int


@lru_cache(maxsize=16)
def likely_results(position: Position, mover: Player) -> list[Likely]:
    """Every result, likeliest first. The dice are seeded, so that a recording is always read alike."""
    dice = Random(0)
    counts: Counter[tuple[Player, Win]] = Counter()
    for _ in range(RACES):
        first, second = _race(position.mover, dice), _race(position.opponent, dice)
        if first.to_last_off <= second.to_last_off:
            winner, loser, turns = mover, second, first.to_last_off - 1
        else:
            winner, loser, turns = mover.opponent, first, second.to_last_off
        counts[winner, Win(1 + (loser.to_first_off > turns) + (loser.to_escape > turns))] += 1
    weight = (WITH_CONTACT if position.has_contact else 1) / RACES
    leader = max(Player, key=lambda player: sum(counts[player, win] for win in Win))
    results = (
        Likely(counts[player, win] * weight, player, win)
        for player in (leader, leader.opponent)
        for win in Win
    )
    return sorted(results, key=lambda result: -result.chance)


def _race(side: Side, dice: Random) -> Race:
    places = [place for place in range(BAR, OFF, -1) for _ in range(side[place])]  # the rearmost first
    turns = to_escape = to_first_off = 0
    while places:
        turns += 1
        to_escape += places[0] >= FAR_HOME
        to_first_off += len(places) == CHECKERS
        for die in dice_to_play((dice.randint(1, 6), dice.randint(1, 6))):
            if places:
                _advance(places, die)
    return Race(to_escape, to_first_off, turns)


def _advance(places: list[int], die: int) -> None:
    """Bear off if the die can, and else bring the checkers home with few pips wasted."""
    start = places[0]
    if start <= HOME and die in places:
        start = die
    elif HOME < start < FAR_HOME:
        start = next(
            (place for place in reversed(places) if place > HOME and HOME - 1 <= place - die <= HOME), start
        )
    places.remove(start)
    if start > die:
        places.append(start - die)
        places.sort(reverse=True)

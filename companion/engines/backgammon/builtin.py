"""The built-in backgammon engine: the network's chances, turned into plays and cube actions."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from companion.engines.backgammon.cube import EFFICIENCY, CubeEquities, Shares, in_cubes, stakes_of
from companion.engines.backgammon.inputs import CHANCES, HIGH, LOW, Floats, in_contact, race_length
from companion.engines.backgammon.network import (
    LOSE_GAMMON,
    WIN,
    WIN_GAMMON,
    boards_of,
    equity,
    trained,
    turned,
)
from companion.engines.candidates import Candidate, ranked
from companion.rules.backgammon import Position, Situation

LOOKED_AT = 4  # the most plays that get a second look, at the opponent's answer to each roll
CLOSE = 0.06
TIDINESS = 0.0005  # a pip; keeps the play sensible in a race that is already won or lost
RACE_EFFICIENCY = 0.6


def plays(situation: Situation, look_ahead: bool = True, graded: Collection[str] = ()) -> list[Candidate]:
    """Every legal play, best first, by its equity with no cube but with gammons as the score values them.

    The `graded` plays get the second look however poor they are.
    """
    assert situation.dice
    legal = situation.position.legal_plays(situation.dice)
    boards = boards_of([play.result for play in legal])
    chances = trained().after_play(boards)
    lengths = race_length(boards[:, 0]) + 7 * boards[:, 0].sum(axis=1)
    untidiness = TIDINESS * (lengths - lengths.min()) * ~in_contact(boards_of([situation.position]))
    scores = equities(chances, situation) - untidiness
    order = list(np.argsort(-scores, kind="stable"))
    close = [index for index in order[:LOOKED_AT] if scores[index] > scores[order[0]] - CLOSE]
    close += [index for index in order[len(close) :] if str(legal[index]) in graded]
    if not look_ahead or (len(close) == 1 and not graded):
        close = order
    else:
        for index in close:
            if not legal[index].result.win:
                chances[index] = turned(chances_on_roll(legal[index].result.swapped()))
        scores = equities(chances, situation) - untidiness
    return ranked(
        Candidate(str(play), score, 2 * row[WIN] - 1, index not in close, (row[WIN_GAMMON], row[LOSE_GAMMON]))
        for index, (play, score, row) in enumerate(zip(legal, scores.tolist(), chances.tolist(), strict=True))
    )


def at_a_glance(situation: Situation) -> float:
    """The equity after the roll's best play or, with no dice, the mean of that over all rolls."""
    position = situation.position
    if situation.dice is None:
        return float(equities(chances_on_roll(position), situation))
    results = [play.result for play in position.legal_plays(situation.dice)] or [position]
    chances = trained().after_play(boards_of(results))
    return float(equities(chances[equity(chances).argmax()], situation))


def chances_on_roll(position: Position) -> Floats:
    """The average, over all rolls, of the chances after the best play."""
    by_roll = [
        [play.result for play in position.legal_plays((int(high), int(low)))] or [position]
        for high, low in zip(HIGH, LOW, strict=True)
    ]
    chances = trained().after_play(boards_of([result for results in by_roll for result in results]))
    parts = np.split(chances, np.cumsum([len(results) for results in by_roll[:-1]]))
    return np.asarray(CHANCES @ [part[equity(part).argmax()] for part in parts], dtype=np.float32)


def cube(situation: Situation) -> CubeEquities:
    """For the player on roll, who may double."""
    position, match = situation.position, situation.match
    wins, *gammons = (min(max(float(chance), 0), 1) for chance in chances_on_roll(position))
    stakes = stakes_of(match, situation.turn)
    stakes = replace(stakes, wins=_shares(wins, *gammons[:2]), losses=_shares(1 - wins, *gammons[2:]))
    value, centred = match.cube.value, match.cube.owner is None
    efficiency = EFFICIENCY if in_contact(boards_of([position]))[0] else RACE_EFFICIENCY
    if max(sum(side[1:]) for side in position) <= 2 and position.all_home:
        efficiency = 0  # no turn is left in which to use the cube
    jacoby = centred and match.rules.money and match.rules.jacoby
    undoubled = replace(stakes, wins=(1, 0, 0), losses=(1, 0, 0)) if jacoby else stakes
    hold = undoubled.cubeful(wins, value, True, centred, efficiency)
    take = stakes.cubeful(wins, 2 * value, False, True, efficiency)
    hold, take = (in_cubes(stakes, value, worth) for worth in (hold, take))
    return CubeEquities(hold, take, wins, (gammons[0], gammons[2]))


def played_out(situation: Situation) -> tuple[float, float]:
    """The equity and the winning chance of the player on roll, if nobody turns the cube again."""
    if situation.dice and situation.position.legal_plays(situation.dice):
        best = plays(situation)[0]
        return best.score, (best.lead + 1) / 2
    position = situation.position
    chances = turned(chances_on_roll(position.swapped())) if situation.dice else chances_on_roll(position)
    return float(equities(chances, situation)), float(chances[WIN])


def _shares(wins: float, gammons: float, backgammons: float) -> Shares:
    gammons = min(gammons / wins, 1) if wins else 0
    backgammons = min(backgammons / wins, gammons) if wins else 0
    return 1 - gammons, gammons - backgammons, backgammons


def equities(chances: Floats, situation: Situation) -> Floats:
    """With no cube, and with each kind of win worth what the score and the variant make it."""
    most = situation.match.rules.variant.best_win
    stakes, value = stakes_of(situation.match, situation.turn), situation.match.cube.value
    gammon, backgammon, lost_gammon, lost_backgammon = (
        in_cubes(stakes, value, stakes.worth(times * value)) for times in (2, most, -2, -most)
    )
    prices = [2, gammon - 1, backgammon - gammon, lost_gammon + 1, lost_backgammon - lost_gammon]
    return np.asarray(chances @ prices - 1, dtype=np.float32)

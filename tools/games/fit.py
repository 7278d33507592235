"""Fits the referee's costs: how seldom each step comes in whole games, by the accounts that followed them."""

import json
from collections import Counter
from collections.abc import Mapping
from statistics import geometric_mean

from companion.referee import step
from companion.referee.backgammon import costs as backgammon
from companion.referee.reversi import costs as reversi
from companion.referee.step import AccountStep

STEPS = {
    game: [each for each in vars(costs).values() if isinstance(each, AccountStep)]
    for game, costs in (("reversi", reversi), ("backgammon", backgammon))
}
ENOUGH = 10  # times that a step must have been taken, for its rarity to be fitted


def rarities(game: str, moves: int, taken: Counter[str]) -> dict[str, float]:
    """From the steps that the best accounts took, in games of so many moves in all.

    Scripts are not people, so each cost moves only halfway from what was assumed to what was counted.
    """

    def rarity(each: AccountStep) -> float:
        counted = max((taken[each.among.name] if each.among else moves) / taken[each.name], 1)
        return round(geometric_mean([each.assumed, counted]), 1)

    return {each.name: rarity(each) for each in STEPS[game] if each.fitted and taken[each.name] >= ENOUGH}


def save(game: str, fitted: Mapping[str, float]) -> None:
    others = {name: rarity for name, rarity in step.FITTED.items() if not name.startswith(f"{game}:")}
    step.PATH.write_text(json.dumps(others | dict(fitted), indent=1, sort_keys=True) + "\n", encoding="utf-8")

"""Fits the referee's costs: how seldom each step comes in whole games, by the accounts that followed them."""

import json
from collections import Counter
from collections.abc import Mapping

from companion.referee import step
from companion.referee.backgammon import costs as backgammon
from companion.referee.reversi import costs as reversi
from companion.referee.step import Step

STEPS = {
    game: [each for each in vars(costs).values() if isinstance(each, Step)]
    for game, costs in (("reversi", reversi), ("backgammon", backgammon))
}
SLIPS = {"reversi": reversi.SLIP, "backgammon": backgammon.SLIP}
ENOUGH = 10  # times that a step must have been taken, for its rarity to be fitted
SLIP_RARITY = 20  # people slip on about one turn in so many


def rarities(game: str, moves: int, taken: Counter[str]) -> dict[str, float]:
    """From the steps that the best accounts took, in games of so many moves in all.

    The scripts crowd incidents together, so all that is counted by the move is thinned out alike, until
    slips are as rare as people's.
    """
    turns = max(moves, SLIP_RARITY * taken[SLIPS[game].name])
    return {
        each.name: float(
            f"{max((taken[each.among.name] if each.among else turns) / taken[each.name], 1):.3g}"
        )
        for each in STEPS[game]
        if each.fitted and taken[each.name] >= ENOUGH
    }


def save(game: str, fitted: Mapping[str, float]) -> None:
    others = {name: rarity for name, rarity in step.FITTED.items() if not name.startswith(f"{game}:")}
    step.PATH.write_text(json.dumps(others | dict(fitted), indent=1, sort_keys=True) + "\n", encoding="utf-8")

"""An endless supply of easy puzzles for each lesson.

Positions are drawn at random until just one move does what the lesson teaches, and that move is also the
engine's best by a clear margin.
"""

import random

from companion.analysis.decision import Decision, Strength, joined
from companion.engines.outside import Engines
from companion.teaching.practice import backgammon, reversi
from companion.teaching.practice.puzzle import Puzzle
from companion.text import Text, phrase

CLEAR = 0.5  # of a blunder
THEMES = {  # by the name of their lesson
    f"{game}/{lesson}": theme
    for game, themes in (("reversi", reversi.THEMES), ("backgammon", backgammon.THEMES))
    for lesson, theme in themes.items()
}


def generated(lesson: str, rng: random.Random, engines: Engines) -> Puzzle:
    theme = THEMES[lesson]
    for decision in theme.decisions(rng):
        fitting = [move for move in decision.moves if theme.fits(decision, move)]
        if len(fitting) == 1 and _clearly_best(decision, fitting[0], engines):
            best = phrase("Best: {move}.", move=decision.label(fitting[0]))
            merit = decision.merit(fitting[0]).text
            why = joined(best, decision.why(decision.advice(engines)) if decision.of_cube else merit)
            return Puzzle(lesson.split("/")[0], decision.id, Text(theme.task), tuple(fitting), why)
    raise AssertionError("the positions came to an end")


def _clearly_best(decision: Decision, move: str, engines: Engines) -> bool:
    """The quickest judges weed out most, so that the slow ones are seldom asked."""
    judges = ((Engines(), Strength.GLANCE), (Engines(), Strength.BEST), (engines, Strength.THOROUGH))
    advices = (decision.advice(*judge) for judge in judges)
    return decision.moves == (move,) or all(
        advice.best.move == move and advice.margin >= CLEAR * decision.blunder for advice in advices
    )

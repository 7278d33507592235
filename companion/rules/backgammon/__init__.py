"""Backgammon. Points are numbered from each player's own side: 24 is the farthest from home.

>>> start = Position.from_id("4HPwATDgc/ABMA")
>>> play = start.find_play((3, 1), "8/5 6/5")
>>> print(play, play.result.id)
8/5 6/5 4HPwATCwZ/ABMA
"""

from companion.rules.backgammon.faults import Fault, Reason, Shift, diagnose, shifts_between
from companion.rules.backgammon.match import Cube, IllegalAction, Match, Refusal, Result, Rules
from companion.rules.backgammon.notation import format_steps, parse_dice, parse_steps
from companion.rules.backgammon.partial import PartPlay, landings, progress
from companion.rules.backgammon.position import Play, Position, Win
from companion.rules.backgammon.situation import Situation
from companion.rules.backgammon.steps import BAR, CHECKERS, OFF, ROLLS, Dice, Step
from companion.rules.backgammon.variant import Variant

__all__ = [
    "BAR",
    "CHECKERS",
    "OFF",
    "ROLLS",
    "Cube",
    "Dice",
    "Fault",
    "IllegalAction",
    "Match",
    "Play",
    "Position",
    "PartPlay",
    "Reason",
    "Refusal",
    "Result",
    "Rules",
    "Shift",
    "Situation",
    "Step",
    "Variant",
    "Win",
    "diagnose",
    "format_steps",
    "landings",
    "parse_dice",
    "parse_steps",
    "progress",
    "shifts_between",
]

import random

from companion.game.events import Roll
from companion.game.options import Options
from companion.presenter.dice_counts import dice_counts
from companion.rules.player import Player


def verdict(throws):
    return dice_counts([Roll(Player.WHITE, dice) for dice in throws], Options())[0]


def test_fair_dice_are_called_unusual_no_more_often_than_the_page_says():
    rng = random.Random(1)
    matches = ([(rng.randint(1, 6), rng.randint(1, 6)) for _roll in range(60)] for _match in range(2000))
    assert 5 <= sum(verdict(each).verdict != "The dice look fair" for each in matches) <= 25


def test_loaded_faces_and_too_many_doubles_are_named():
    even = [(face, face % 6 + 1) for face in range(1, 7)] * 3
    assert verdict(even[:14]).verdict == "Too few rolls to tell"
    assert verdict(even[:15]).verdict == "The dice look fair"
    assert verdict(even + [(6, 5)] * 25).reason.startswith("The faces are very uneven.")
    assert verdict(even + [(face, face) for face in range(1, 7)] * 3).reason.startswith("The doubles are far")

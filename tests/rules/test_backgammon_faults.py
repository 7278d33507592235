import random

import pytest

from companion.rules.backgammon import BAR, OFF, ROLLS, Position, Reason, Shift, diagnose, parse_steps
from companion.rules.backgammon.position import START

BLOT = {24: 2, 20: 1, 13: 4, 8: 3, 6: 5}  # on the mover's 5 point
ON_BAR = {BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}
NEARLY_HOME = {13: 1, 6: 5, 5: 5, 4: 4}
HOME = {6: 5, 5: 5, 4: 5}


def shifted(side, notation):
    """Move checkers with no regard for the other side."""
    side = list(side)
    for start, end, _ in parse_steps(notation):
        side[start] -= 1
        side[end] += 1
    return tuple(side)


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "moved", "opponent_moved", "reason"),
    [
        (START, START, (5, 1), "24/19 6/5", "", Reason.BLOCKED_POINT),
        (START, START, (5, 5), "24/14 13/8(2)", "", Reason.BLOCKED_POINT),
        (START, START, (5, 2), "6/1* 13/11", "24/bar(2)", Reason.BLOCKED_POINT),
        (ON_BAR, START, (3, 1), "8/5 6/5", "", Reason.BAR_FIRST),
        (ON_BAR, START, (6, 6), "13/7(2)", "", Reason.BAR_FIRST),
        (START, START, (3, 1), "8/5", "", Reason.DIE_UNPLAYED),
        (START, START, (3, 1), "", "", Reason.DIE_UNPLAYED),
        (START, START, (2, 2), "13/11(2) 6/4", "", Reason.DIE_UNPLAYED),
        ({24: 1, 8: 1}, {7: 2, 8: 2, 23: 2}, (6, 1), "24/23", "", Reason.DIE_UNPLAYED),
        ({24: 1}, {12: 2}, (6, 5), "24/19", "", Reason.LARGER_DIE),
        (START, START, (3, 1), "8/4 6/5", "", Reason.WRONG_DISTANCE),
        (START, START, (3, 1), "8/5(2) 6/5", "", Reason.WRONG_DISTANCE),
        (START, BLOT, (4, 1), "8/5 24/23", "20/bar", Reason.WRONG_DISTANCE),
        (ON_BAR, START, (3, 1), "bar/21 6/5", "", Reason.WRONG_DISTANCE),
        (HOME, HOME, (3, 1), "4/off 6/5", "", Reason.WRONG_DISTANCE),
        (START, START, (3, 1), "8/11 6/5", "", Reason.BACKWARDS),
        (NEARLY_HOME, HOME, (6, 5), "6/off 5/off", "", Reason.BEARING_OFF_EARLY),
        (NEARLY_HOME, HOME, (6, 5), "13/7 5/off", "", Reason.BEARING_OFF_EARLY),
        ({7: 1, 6: 14}, HOME, (6, 1), "6/off 6/5", "", Reason.BEARING_OFF_EARLY),
        (START, BLOT, (3, 1), "8/5 6/5", "", Reason.BLOT_NOT_LIFTED),
        (START, BLOT, (3, 1), "8/5 6/5", "20/off", Reason.BLOT_NOT_LIFTED),
        (START, BLOT, (3, 1), "8/off 24/23", "", Reason.BLOT_NOT_LIFTED),
        (START, START, (3, 1), "8/5 6/5", "13/11", Reason.OPPONENT_MOVED),
        (START, START, (3, 1), "", "8/5 6/5", Reason.OPPONENT_MOVED),
        (START, BLOT, (6, 5), "24/13", "20/bar", Reason.OPPONENT_MOVED),
        (START, START, (3, 1), "8/5 6/5 13/off", "", Reason.CHECKER_MISSING),
        (START, START, (3, 1), "8/5 6/5 6/off", "", Reason.CHECKER_MISSING),
        (START, START, (3, 1), "8/5 6/5", "13/off", Reason.CHECKER_MISSING),
    ],
)
def test_a_wrong_board_is_named(mover, opponent, dice, moved, opponent_moved, reason):
    position = Position.of(mover, opponent)
    seen = Position(shifted(position.mover, moved), shifted(position.opponent, opponent_moved))
    assert diagnose(position, dice, seen).reason is reason


def test_a_legal_play_and_a_forced_stand_have_no_fault():
    start = Position.start()
    assert diagnose(start, (3, 1), start.find_play((3, 1), "8/5 6/5").result) is None
    assert diagnose(stuck := Position.of(ON_BAR, START), (6, 6), stuck) is None


def test_the_repair_moves_the_misplaced_checker_and_no_other():
    start = Position.start()
    fault = diagnose(start, (6, 5), Position(shifted(start.mover, "24/14"), start.opponent))
    assert (str(fault.play), fault.repair) == ("24/13", (Shift(True, 14, 13),))


def test_an_unplayed_die_is_named():
    start = Position.start()
    assert diagnose(start, (3, 1), start.moved(parse_steps("8/5"))).dice_left == (1,)


def test_every_repair_of_a_disturbed_play_is_one_checker_and_leaves_a_legal_play():
    rng, position, faults = random.Random(2), Position.start(), 0
    for _ in range(300):
        dice = rng.choice(ROLLS)
        results = [play.result for play in position.legal_plays(dice)] or [position]
        result, side = rng.choice(results), rng.randrange(2)
        start = rng.choice([place for place, count in enumerate(result[side]) if count])
        seen = list(result)
        seen[side] = shifted(result[side], f"{start}/{rng.randrange(26)}")
        if fault := diagnose(position, dice, Position(*seen)):
            faults += 1
            for own, start, end in fault.repair:
                seen[not own] = shifted(seen[not own], f"{start}/{end}")
            assert Position(*seen) == fault.play.result and fault.play.result in results
            assert len(fault.repair) == 1
        position = Position.start() if result.mover[OFF] == 15 else result.swapped()
    assert faults > 200

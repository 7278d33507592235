import doctest
import json
import random
from pathlib import Path

import pytest

from companion.rules import backgammon
from companion.rules.backgammon import BAR, OFF, ROLLS, Position, Win, landings, parse_steps, progress
from companion.rules.errors import Forbidden, Invalid

START = Position.start()


def plays(position, dice):
    return {str(play) for play in position.legal_plays(dice)}


def after(position, notation):
    return position.moved(parse_steps(notation))


def test_the_packages_example_is_true():
    failed, attempted = doctest.testmod(backgammon)
    assert attempted and not failed


def test_every_play_list_agrees_with_gnu_backgammon(shared):
    cases = (shared / "conformance/backgammon-plays.jsonl").read_text().splitlines()
    assert len(cases) == 3000
    for case in map(json.loads, cases):
        found = Position.from_id(case["position_id"]).legal_plays(tuple(case["dice"]))
        assert sorted(play.result.id for play in found) == case["results"], case


def test_the_start_has_167_pips_each():
    assert (START.id, START.pips) == ("4HPwATDgc/ABMA", (167, 167))


def test_a_checker_on_the_bar_enters_before_any_other_moves():
    position = Position.of({BAR: 1, 13: 1}, {6: 2, 5: 2})
    assert plays(position, (6, 5)) == set()
    assert plays(position, (6, 1)) == {"bar/24 13/7", "bar/18"}


def test_the_larger_die_is_played_where_only_one_can_be():
    assert plays(Position.of({24: 1}, {12: 2}), (5, 6)) == {"24/18"}


def test_a_high_die_bears_off_only_from_the_highest_point():
    assert plays(Position.of({4: 1, 2: 3}, {}), (6, 5)) == {"4/off 2/off"}


def test_a_player_facing_six_made_points_is_closed_out():
    assert Position.of({BAR: 1}, dict.fromkeys(range(1, 7), 2)).closed_out
    assert not Position.of({BAR: 1}, dict.fromkeys(range(2, 8), 2)).closed_out


@pytest.mark.parametrize(
    ("loser", "win"),
    [
        ({24: 14}, Win.SINGLE),
        ({18: 15}, Win.GAMMON),
        ({19: 1, 6: 14}, Win.BACKGAMMON),
        ({BAR: 1, 6: 14}, Win.BACKGAMMON),
    ],
)
def test_a_win_is_counted_by_the_losers_checkers(loser, win):
    assert Position.of({}, loser).win is win
    assert Position.of({1: 1}, {6: 15}).win is None


@pytest.mark.parametrize(
    ("dice", "written", "standard"),
    [
        ((6, 5), "24/18 18/13", "24/13"),
        ((3, 3), "8/5 6/3 8/5 6/3", "8/5(2) 6/3(2)"),
        ((4, 4), "13-9(2), 9-5 (2)", "13/5(2)"),
    ],
)
def test_notation_is_joined_and_counted(dice, written, standard):
    assert str(START.find_play(dice, written)) == standard


def test_a_hit_on_the_way_is_named():
    assert plays(Position.of({13: 1}, {18: 1}), (6, 3)) == {"13/7*/4", "13/4"}


def test_a_hit_that_could_not_be_avoided_need_not_be_written():
    assert str(Position.of({13: 1}, {18: 1, 15: 2}).find_play((6, 3), "13/4")) == "13/7*/4"


def test_bad_notation_is_invalid_but_a_wrong_play_is_illegal():
    with pytest.raises(Invalid):
        START.find_play((3, 1), "8/55")
    with pytest.raises(Forbidden):
        START.find_play((3, 1), "8/4 6/5")


@pytest.mark.parametrize("text", ["", "4HPwATDgc/ABM", "4HPwATDgc/ABM!", "//////////////", "//8AAAAAAAAAAA"])
def test_a_bad_position_id_is_invalid(text):
    with pytest.raises(Invalid):
        Position.from_id(text)


def test_progress_tells_the_dice_left():
    assert progress(START, (3, 1), START).dice_left == (3, 1)
    assert progress(START, (3, 1), after(START, "8/5")).dice_left == (1,)
    assert progress(START, (2, 2), after(START, "13/9 6/4")).dice_left == (2,)
    assert progress(START, (3, 1), after(START, "8/4")).complete
    assert progress(START, (3, 1), after(START, "8/3")) is None


def test_dice_that_cannot_be_played_are_not_left():
    assert progress(position := Position.of({24: 1}, {12: 2}), (6, 5), position).dice_left == (6,)


def test_a_lifted_checker_may_land_by_one_die_or_both():
    assert landings(START, (6, 5), START, 24) == (18, 13)
    assert landings(START, (6, 5), after(START, "13/8"), 24) == (18,)
    assert landings(START, (6, 5), START, 6) == ()


def test_a_step_that_strands_the_other_die_is_no_landing():
    position = Position.of({24: 1, 8: 1}, {7: 2, 8: 2, 23: 2})  # a six can be played only from the 7 point
    assert landings(position, (6, 1), position, 8) == (7, 1)
    assert landings(position, (6, 1), position, 24) == ()


def test_random_games_conserve_checkers_and_round_trip_ids_and_notation():
    rng = random.Random(1)
    for _ in range(6):
        position = START
        while position.opponent[OFF] < 15:
            dice = rng.choice(ROLLS)
            options = position.legal_plays(dice)
            for play in rng.sample(options, min(len(options), 3)):
                assert [sum(side) for side in play.result] == [15, 15]
                assert Position.from_id(play.result.id) == play.result
                assert after(position, str(play)) == play.result
            if len(options) < 15:
                assert all(progress(position, dice, play.result).complete for play in options)
            position = (rng.choice(options).result if options else position).swapped()


def test_the_manuals_example_is_true():
    page = Path(__file__).parents[2] / "docs/rules.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert attempted and not failed

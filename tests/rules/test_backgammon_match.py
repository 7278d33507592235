import random
import re

import pytest

from companion.rules.backgammon import (
    ROLLS,
    Cube,
    IllegalAction,
    Match,
    Position,
    Refusal,
    Result,
    Rules,
    Situation,
    Win,
)
from companion.rules.ending import Ending
from companion.rules.errors import Invalid
from companion.rules.player import Player
from tests.gnubg import gnubg, needs_gnubg

WHITE, BLACK = Player


def test_a_take_gives_the_taker_the_cube_and_a_drop_costs_its_old_value():
    taken = Match().double(WHITE).take()
    assert taken.cube == Cube(2, BLACK)
    assert taken.double(BLACK).drop() == Result(BLACK, 2, Win.SINGLE, Ending.DROPPED)


def test_the_cube_goes_past_64():
    assert Match(cube=Cube(64, WHITE)).double(WHITE).take().result(BLACK, Win.BACKGAMMON).points == 384


@pytest.mark.parametrize(
    ("match", "turn", "rolled", "refusal"),
    [
        (Match(), WHITE, False, None),
        (Match(), None, False, Refusal.BEFORE_OPENING_ROLL),
        (Match(), BLACK, False, Refusal.NOT_YOUR_TURN),
        (Match(), WHITE, True, Refusal.ALREADY_ROLLED),
        (Match(cube=Cube(2, BLACK)), WHITE, False, Refusal.NOT_YOUR_CUBE),
        (Match(doubler=WHITE), WHITE, False, Refusal.OFFER_PENDING),
        (Match(Rules(5), 0, 4, crawford=True), WHITE, False, Refusal.CRAWFORD),
        (Match(Rules(5), 3, 0, Cube(2, WHITE)), WHITE, False, Refusal.DEAD_CUBE),
        (Match(Rules(1)), WHITE, False, Refusal.DEAD_CUBE),
        (Match(Rules(5), 0, 5), WHITE, False, Refusal.MATCH_OVER),
    ],
)
def test_a_double_is_refused_with_its_reason(match, turn, rolled, refusal):
    assert match.why_not_double(WHITE, turn, rolled) is refusal


def test_the_crawford_game_comes_once():
    crawford = Match(Rules(5)).scored(Result(WHITE, 4))
    later = crawford.scored(Result(BLACK, 2))
    level = later.scored(Result(BLACK, 2))
    assert [match.crawford for match in (crawford, later, level)] == [True, False, False]
    assert later.post_crawford and later.why_not_double(BLACK, BLACK) is None
    assert level.scored(Result(BLACK, 1)).winner is BLACK
    assert not Match(Rules(5, crawford=False)).scored(Result(WHITE, 4)).crawford


def test_under_jacoby_a_gammon_counts_only_after_a_double_and_only_for_money():
    match = Match(Rules(jacoby=True, automatic_doubles=1))
    assert match.result(WHITE, Win.GAMMON).points == 1
    assert match.opening_tie().result(WHITE, Win.GAMMON).points == 2
    assert match.double(WHITE).take().result(WHITE, Win.GAMMON).points == 4
    assert Match(Rules(7, jacoby=True)).result(WHITE, Win.GAMMON).points == 2


def test_a_beaver_redoubles_and_keeps_the_cube():
    assert Match(Rules(beavers=True)).double(WHITE).beaver().cube == Cube(4, BLACK)
    with pytest.raises(IllegalAction) as error:
        Match(Rules(7, beavers=True)).double(WHITE).beaver()
    assert error.value.reason is Refusal.NO_BEAVERS


def test_automatic_doubles_stop_at_their_limit():
    assert Match(Rules(automatic_doubles=2)).opening_tie().opening_tie().opening_tie().cube == Cube(4)
    assert Match().opening_tie().cube == Match(Rules(7, automatic_doubles=2)).opening_tie().cube == Cube(1)


def test_a_resignation_is_accepted_or_refused():
    match = Match(cube=Cube(2, WHITE))
    assert match.resign(WHITE, Win.GAMMON).accept() == Result(BLACK, 4, Win.GAMMON, Ending.RESIGNED)
    assert match.resign(WHITE).refuse() == match


@pytest.mark.parametrize("answer", [Match.take, Match.drop, Match.beaver, Match.accept, Match.refuse])
def test_there_is_no_answer_without_an_offer(answer):
    with pytest.raises(IllegalAction):
        answer(Match())


def situations(count):
    rng, position = random.Random(3), Position.start()
    for _ in range(count):
        options = position.legal_plays(rng.choice(ROLLS))
        position = (rng.choice(options).result if options else position).swapped()
        rules = rng.choice([Rules(), Rules(jacoby=True), Rules(11), Rules(25)])
        cube = rng.choice([Cube(), Cube(2, WHITE), Cube(4, BLACK)])
        match = Match(rules, rng.randrange(7), rng.randrange(7), cube)
        if rules.length and rng.random() < 0.3:
            match = Match(rules, rules.length - 1, 2, crawford=True)
        yield Situation(position, match, rng.choice([WHITE, BLACK]), rng.choice([None, *ROLLS]))


def test_ids_round_trip():
    doubled = Situation(Position.start(), Match().double(WHITE), WHITE)
    for situation in [*situations(40), doubled]:
        assert Situation.from_ids(situation.position.id, situation.match_id) == situation
        assert Situation.from_xgid(situation.xgid) == situation
    resigning = Situation(Position.start(), Match().resign(WHITE, Win.GAMMON))
    assert Situation.from_ids(resigning.position.id, resigning.match_id) == resigning


@needs_gnubg
def test_gnu_backgammon_turns_our_xgids_into_our_ids(tmp_path):
    for situation in situations(8):
        # It asks whether to turn the board round when the top player is on roll.
        output = gnubg(tmp_path, "set confirm default no", f"set xgid {situation.xgid}", "show board")
        position_id, match_id = re.findall(r"(?:Position|Match) ID *: (\S+)", output)[-2:]
        assert position_id == situation.position.id
        assert Situation.from_ids(position_id, match_id) == situation


def test_damaged_ids_are_read_or_refused_but_never_crash():
    rng, refused = random.Random(4), 0

    def damaged(text):
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(["", *"AOaoz09+/-:= é²"]) + text[at + 1 :]

    for situation in list(situations(40)) * 10:
        for read in (
            lambda s: Situation.from_xgid(damaged(s.xgid)),
            lambda s: Situation.from_ids(s.position.id, damaged(s.match_id)),
            lambda s: Situation.from_ids(damaged(s.position.id), s.match_id),
        ):
            try:
                assert [sum(side) for side in read(situation).position] == [15, 15]
            except Invalid:
                refused += 1
    assert 100 < refused < 1200

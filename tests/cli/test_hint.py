"""What `hint` takes. How good its answers are is tested with the engines."""

import pytest

from companion.formats.pasted import backgammon_situation
from companion.rules.backgammon import Cube, Match, Position, Rules, Situation
from companion.rules.player import Player

BOARD = "---------------------------OX------XO---------------------------"
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"


@pytest.fixture
def moves(companion):
    def moves(*arguments):
        (answer,) = companion("hint", *arguments, "--engine", "builtin", "--json").lines
        return [move["move"] for move in answer["moves"]]

    return moves


@pytest.mark.parametrize(
    "arguments",
    [
        [XGID.format(31)],
        [XGID.format(66), "31"],
        [XGID.format(31).removeprefix("XGID=")],
        ["4HPwATDgc/ABMA:cIkFAAAAAAAA"],
        ["4HPwATDgc/ABMA", "cIkFAAAAAAAA"],
        ["GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : cIkFAAAAAAAA"],
        ["4HPwATDgc/ABMA", "--json", "3-1"],
    ],
)
def test_a_backgammon_position_may_be_pasted(moves, arguments):
    assert moves("backgammon", *arguments)[0] == "8/5 6/5"


def test_an_id_brings_its_cube_and_score():
    match = Match(Rules(7), 2, 5, Cube(2, Player.WHITE))
    situation = Situation(Position.start(), match, Player.WHITE, (5, 2))
    for text in (situation.xgid, f"{situation.position.id}:{situation.match_id}"):
        assert backgammon_situation(text, None) == situation


def test_with_no_dice_the_hint_is_about_the_cube(moves):
    assert moves("backgammon", XGID.format("00")) == ["roll", "double"]
    assert moves("backgammon", XGID.format("D")) == ["take", "drop"]


@pytest.mark.parametrize(
    ("arguments", "legal"),
    [
        ([BOARD.replace("X", "*"), "*"], "c4 d3 e6 f5"),
        ([f"{BOARD} O"], "c5 d6 e3 f4"),
        ([f"{BOARD}X"], "c4 d3 e6 f5"),
        ([f"{BOARD} X; f5:+0; d3:+0;"], "c4 d3 e6 f5"),
        ([f"BO[8 {BOARD.replace('X', '*')} O]"], "c5 d6 e3 f4"),
        ([f"{BOARD} X;F5"], "d6 f4 f6"),
        (["f5"], "d6 f4 f6"),
    ],
)
def test_a_reversi_position_may_be_pasted(moves, arguments, legal):
    assert sorted(moves("reversi", *arguments)) == legal.split()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["reversi", BOARD], "say who is to move"),
        (["reversi", "f5a1"], "a1 by White, is illegal"),
        (["backgammon", XGID.format("00").replace(":0:0:1:", ":1:-1:1:")], "not your cube"),
        (["backgammon", XGID.format(31).replace("0:0:0:0:10", "7:0:0:7:10")], "the match is over"),
    ],
)
def test_what_cannot_be_answered_says_why(companion, arguments, cause):
    result = companion("hint", *arguments)
    assert result.status == 1 and cause in result.err

"""An event's standings, and results from other boards."""

import pytest

from companion.app.games import Games
from companion.app.store import Store
from companion.cli import main
from companion.errors import CompanionError
from companion.game import events as e
from companion.game.by_hand import HandResult
from companion.game.options import Options
from companion.game.record import Record
from companion.rules.player import Player
from tests.app.rig import TRACKER, running


@pytest.fixture
def games(data_folder):
    return Games(Store(data_folder))


def rows(evening):
    return [[(row.place, row.name, *row.figures) for row in table.rows] for table in evening.tables]


def test_wins_decide_the_standings_then_the_margin_and_each_game_has_its_own(games):
    for event, *result in [
        ("Club night", "backgammon", "Åse", "Bo", (7, 4)),
        ("club  NIGHT", "backgammon", "cy", "åse", (2, 8)),
        ("Club night", "backgammon", "Bo", "Cy", (5, 7)),
        ("Club night", "reversi", "Bo", "Cy", (32, 32)),
        ("Another", "backgammon", "Bo", "Åse", (3, 0)),
    ]:
        games.enter(HandResult(event, *result))
    assert [each.name for each in games.evenings()] == ["Another", "Club night"]
    assert rows(games.evening("Club night")) == [
        [(1, "Bo", "1", "0", "0", "32–32"), (1, "cy", "1", "0", "0", "32–32")],
        [
            (1, "Åse", "2", "2", "0", "15–6"),
            (2, "cy", "2", "1", "1", "9–13"),
            (3, "Bo", "2", "0", "2", "9–14"),
        ],
    ]


@pytest.mark.parametrize(
    "result",
    [
        ("backgammon", "Bo", " ", (7, 4)),
        ("backgammon", "Bo", "bo", (7, 4)),
        ("backgammon", "Bo", "Cy", (4, 4)),
        ("reversi", "Bo", "Cy", (0, 0)),
        ("reversi", "Bo", "Cy", (64, 64)),
    ],
)
def test_an_impossible_result_is_refused(games, result):
    with pytest.raises(CompanionError):
        games.enter(HandResult("Club night", *result))
    assert not games.summaries()


@pytest.mark.parametrize("game", ["backgammon", "reversi"])
def test_a_result_alone_has_no_file_and_says_so(games, game, capsys):
    games.enter(HandResult("Club night", game, "Åse", "Bo", (7, 4)))
    assert main(["export", "1"]) == 1
    assert "only a result" in capsys.readouterr().err


def test_by_buttons_a_tracked_match_and_an_entered_one_make_the_evening():
    flags = {"event": "Club night", "white_name": "Åse", "black_name": "Bo", "match_length": 1}
    with running(wanted=TRACKER, flags=flags) as rig:
        rig.press("help", "black", "white")
        rig.screen.ui.close(1)
        rig.choose("Past games", "1. Backgammon · 1 game")
        assert "Review" not in rig.screen.ui.canvas.written
        rig.press("help")
        rig.choose("Events", "Club night", "Enter a result", "Save")
        assert "Name both players first." in rig.screen.ui.canvas.written
        rig.choose("Back", "White's name", "Åse", "Black's name", "Bo", "White's score", "5", "Save")
        assert {"1. Åse", "5–1", "2. Bo", "0–1"} <= set(rig.screen.ui.canvas.written)
        assert rig.app.games.evening("Club night").matches[0].extent == "Entered by hand"


def test_a_game_against_the_companion_is_listed_but_does_not_count(games):
    options = Options(event="Club night", black_name="Bo", companion=Player.WHITE)
    list(games.add([Record([e.Start("reversi", options), e.GameOver(Player.BLACK)])]))
    evening = games.evening("Club night")
    assert (len(evening.matches), evening.tables) == (1, ())

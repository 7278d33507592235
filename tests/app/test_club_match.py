"""The tracker beside a real match: real dice, a starting score, the clock, and the end of a game."""

import random
import re
from dataclasses import replace

import pytest

from companion.app.feeds import Feed
from companion.app.games import Games
from companion.app.store import Store
from companion.cli import main
from companion.formats import files
from companion.game import events as e
from companion.game.draft import Change, Verb
from companion.game.options import Board, Heading
from companion.presenter.listing import listed
from companion.referee import commands as c
from companion.rules.backgammon import Cube
from companion.rules.ending import Ending
from companion.rules.player import Player
from hardware.buzzer import Sound
from hardware.panel import Panel
from tests.app.rig import TRACKER, running
from tests.gnubg import gnubg, needs_gnubg

CLUB = {"tracker_dice": "real", "match_length": 7, "clock": True, "white_name": "Åse", "black_name": "Bo"}
FROM_THREE_TWO = CLUB | {"score": (3, 2)}
AGAIN = replace(TRACKER, same_rules=True)  # as when the same command is run again


@pytest.fixture
def seconds(monkeypatch):
    """The game's own time, which only the test moves."""
    now = [0.0]
    monkeypatch.setattr(Feed, "now", lambda feed: now[0])
    return now


def passing(rig, seconds, count):
    for _second in range(count):
        seconds[0] += 1
        rig.app.beat()


def cards(rig):
    return [(card.score, card.clock) for card in rig.scene.cards]


def texts(rig):
    rig.app.beat()
    return " | ".join(rig.screen.ui.canvas.written)


def play_the_match(seconds):
    with running(wanted=AGAIN, flags=FROM_THREE_TWO) as rig:
        assert cards(rig) == [("3", "9:00"), ("2", "9:00")]  # two minutes for each of 4½ points
        rig.press("black")  # Bo won the opening roll
        passing(rig, seconds, 42)
        rig.press("white", "cube", "white")
        assert (cards(rig), rig.scene.dice) == ([("3", "8:30"), ("2", "9:00")], ())
        assert (rig.view.match.cube, rig.view.turn) == (Cube(2, Player.WHITE), Player.BLACK)
        rig.press("help", "white")
        assert re.search("2 points.Then 5–2.*4 points.Wins the match", texts(rig), re.DOTALL)
        rig.press("white")
        passing(rig, seconds, 60)
        assert (rig.scene.result, rig.scene.cube.value) == (("2 points",), 2)

        rig.press("black", "white", "help", "white", "white")
        assert (rig.scene.match, rig.scene.result[-1]) == ("Match to 7", "The next is the Crawford game.")
        rig.press("white", "white", "cube")
        assert rig.scene.remark == "Nobody may double in the Crawford game."
        passing(rig, seconds, 32)
    with running(wanted=AGAIN, flags=FROM_THREE_TWO) as rig:
        assert cards(rig)[0] == ("6", "8:30") and "8:40" <= cards(rig)[1][1] <= "8:50"
        assert rig.scene.crawford and rig.scene.paused
        rig.press("black", "help", "black", "cube")
        assert rig.view.result.score == (6, 5)
        rig.press("help")
        assert rig.view.result is None and rig.scene.crawford
        rig.press("help", "black", "black")
        assert rig.scene.crawford and rig.view.result.score == (6, 4)
        rig.press("black", "white", "cube", "white", "help", "white", "white")
        assert (rig.scene.prompt, rig.view.result.score) == ("Åse wins the match!", (8, 4))
        rig.press("white")
        assert cards(rig) == [("0", "14:00"), ("0", "14:00")]


def test_a_clocked_match_with_real_dice_from_three_two_through_crawford_and_a_restart(seconds, data_folder):
    play_the_match(seconds)
    games = Games(Store(data_folder))
    shown = listed(games.summary(1))
    assert (shown.extent, shown.score, shown.finished) == ("4 games", "8–4", True)
    assert not any(isinstance(event, e.Roll) for event in games.record(1).events)


@needs_gnubg
def test_its_file_has_the_same_score_here_and_in_gnubg(seconds, tmp_path):
    play_the_match(seconds)
    assert main(["export", "1", "-o", str(path := tmp_path / "match.mat")]) == 0
    (record,) = files.read_file(path)
    assert [over.score for over in record.results] == [(5, 2), (6, 2), (6, 4), (8, 4)]
    assert not record.doubts and record.options.score == (3, 2)
    said = gnubg(tmp_path, 'import mat "match.mat"', "show score")
    assert re.search(r"score \(after \d games\) is: Åse 8, Bo 4 \(match to 7", said), said


@pytest.mark.parametrize("seed", range(4))
def test_no_press_doubled_a_quarter_of_a_second_later_changes_the_result(
    seed, seconds, tmp_path, monkeypatch
):
    def outcome(doubled):
        monkeypatch.setenv("COMPANION_DATA", str(tmp_path / str(doubled)))
        presses, dice = random.Random(seed), random.Random(seed)
        flags = FROM_THREE_TWO | {"tracker_dice": ("real", "electronic")[seed % 2], "clock": seed < 2}
        with running(wanted=TRACKER, flags=flags) as rig:
            rig.stop_time()
            rig.table.session.dispatcher._die = lambda: dice.randint(1, 6)
            for _press in range(70):
                button = "help" if rig.page == "GameMenu" else presses.choice([*c.Button])
                rig.press(button, after=2)
                if doubled:
                    rig.press(button, after=0.25)
            return [
                replace(each, t=0, clock=None) for each in rig.events if not isinstance(each, e.ClockMark)
            ]

    once = outcome(doubled=False)
    assert sum(isinstance(event, e.GameOver) for event in once) > 1
    assert outcome(doubled=True) == once


def test_the_score_is_set_before_the_match_and_corrected_in_it(data_folder):
    with running(flags=CLUB | {"first_start_done": True, "match_length": 3}) as rig:
        rig.choose("Dice and clock", "Start from a score", "+1", "+1")
        assert rig.scene.crawford and "The Crawford game is over" not in texts(rig)  # 2–0 can only be that
        rig.do(rig.scene.adjustments["score"].steps[1][0].action)
        rig.choose("The Crawford game is over", "Done")
        assert (cards(rig), rig.scene.match) == ([("2", "3:00"), ("1", "3:00")], "Post-Crawford · to 3")
        rig.press("white", "help", "cube")
        rig.choose("Score and cube", "−1", "Cube", "Bo has it at 2")
        assert (rig.view.match.white, rig.view.match.cube) == (1, Cube(2, Player.BLACK))
        rig.press("help", "black", "white")
    record = Games(Store(data_folder)).record(1)
    assert (record.options.score, record.score, record.winner) == ((2, 1), (1, 3), Player.BLACK)
    for format in ("mat", "sgf"):
        (path := data_folder / f"match.{format}").write_text(files.write(record, format))
        assert [(each.score, each.doubts) for each in files.read_file(path)] == [((1, 3), [])]


@pytest.mark.parametrize(
    ("flags", "may_double"),
    [
        ({"score": (6, 0)}, False),
        ({"score": (6, 2)}, True),
        ({"score": (6, 2), "crawford_game": True}, False),
    ],
)
def test_an_unstated_crawford_game_holds_until_somebody_doubles(flags, may_double):
    with running(wanted=TRACKER, flags=CLUB | flags) as rig:
        assert rig.scene.crawford
        rig.press("white", "cube")
        assert bool(rig.view.match.doubler) == may_double != rig.scene.crawford


def test_a_stored_matchs_starting_score_is_mended(seconds, data_folder):
    with running(wanted=TRACKER, flags=CLUB) as rig:
        rig.press("white", "help", "white", "black")
        draft = rig.app.games.draft(
            1, changes=[Change(Verb.HEADING, heading=Heading(length=7, score=(4, 1)))]
        )
        assert rig.app.games.save(1, draft)
        assert (rig.view.result.score, rig.view.match.crawford) == ((6, 1), True)


def test_with_no_clock_nobody_need_press_for_their_turn():
    with running(wanted=TRACKER, flags=CLUB | {"clock": False}) as rig:
        rig.press("cube", "black", "white", "cube", "black")
        assert rig.view.match.cube == Cube(4, Player.BLACK)
        rig.press("help", "black", "white")
        assert rig.view.result.score == (0, 4)


def test_the_last_roll_stays_in_view_until_the_next():
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        rolled = [die.face for die in rig.scene.dice]
        for button in (rig.view.turn, "cube"):
            rig.press(button)
            assert [(die.face, die.spent) for die in rig.scene.dice] == [(face, True) for face in rolled]


def test_a_clock_that_is_added_gets_its_time_from_the_points_needed_and_keeps_it(seconds):
    flags = FROM_THREE_TWO | {"clock": False, "minutes_per_point": 0.75}
    with running(wanted=AGAIN, flags=flags) as rig:
        rig.press("white", "help", "white", "black", "white", "white")
        rig.app.change_settings({"clock": True}, this_game=True)
        assert cards(rig) == [("5", "2:38"), ("2", "2:38")]
        passing(rig, seconds, 22)
        rig.press("black")
    with running(wanted=AGAIN, flags={"match_length": 7}) as rig:
        assert cards(rig) == [("5", "2:38"), ("2", "2:28")]


def test_low_time_sounds_and_a_loss_on_time_is_named(seconds, monkeypatch, data_folder, capsys):
    heard = []
    monkeypatch.setattr(Panel, "play", lambda panel, sound: heard.append((seconds[0], sound)))
    with running(wanted=TRACKER, flags=CLUB | {"minutes_per_point": 5 / 60, "delay_seconds": 0}) as rig:
        rig.press("white")
        passing(rig, seconds, 36)
        assert [35 - t for t, sound in heard if sound is Sound.LOW_TIME] == [20, 10, 5, 4, 3, 2, 1]
        assert rig.scene.prompt == "Åse wins on time!"
        assert listed(rig.app.games.summary(1)).score == "7–0 · Åse won on time"
    assert main(["games"]) == 0
    assert "(Åse won on time)" in capsys.readouterr().out


@pytest.mark.parametrize("played_out", [False, True])
def test_a_fallen_flag_decides_reversi_and_the_later_moves_are_recorded(seconds, data_folder, played_out):
    flags = {"clock": True, "reversi_minutes": 0.5}

    def play(rig, most):
        for _move in range(most):
            if position := not rig.view.result and rig.view.position:
                rig.do(c.MakeMove(position.name(min(position.legal_moves))))

    with running(flags=flags) as rig:
        rig.table.begin(Board.SCREEN, "reversi")
        rig.app.show_game()
        play(rig, 1)
        passing(rig, seconds, 31)
        assert rig.scene.prompt == "White has lost on time. White may play on."
        play(rig, 3)
    with running(flags=flags) as rig:
        play(rig, 60 * played_out)
        passing(rig, seconds, 40)
        assert bool(rig.view.result) == played_out
        record, summary = rig.app.games.record(1), rig.app.games.summary(1)
    assert (summary.finished, summary.winner, summary.on_time) == (True, Player.BLACK, True)
    assert record.moves == (60 if played_out else 4)
    assert not played_out or record.state.position.outcome.winner is Player.WHITE
    for format in files.WRITERS["reversi"]:
        (path := data_folder / f"game.{format}").write_text(files.write(record, format))
        (read,) = files.read_file(path)
        over = read.state.result
        assert (read.moves, over.winner, over.ending, read.doubts) == (
            record.moves,
            Player.BLACK,
            Ending.TIME,
            [],
        )

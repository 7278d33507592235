"""The live loop with no camera."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from companion.app import notices
from companion.app.options import options_for
from companion.app.session import WantedGame
from companion.cli import main
from companion.errors import CompanionError
from companion.game import events as ev
from companion.game.options import Board
from companion.game.record import Record
from companion.referee.commands import Button, EnterResult, MakeMove, Undo
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.settings import Settings, load_settings, save_settings
from companion.storage.database import FILE
from companion.storage.log import Log
from hardware.buzzer import Sound
from hardware.panel import Panel
from tests.app.rig import TRACKER, running


def test_a_whole_match_by_buttons_alone(data_folder, capsys):
    with running(wanted=TRACKER, flags={"match_length": 3}) as rig:
        rig.open_game()
        winner = rig.view.turn.opponent
        assert rig.lit == {winner.opponent}
        rig.press(winner.opponent, "cube")
        rig.press("cube")  # the double is dropped
        assert (rig.view.result.winner, rig.view.result.points) == (winner, 1)

        rig.open_game()
        rig.press(rig.view.turn, "cube")
        rig.press(rig.view.turn)
        assert rig.view.match.cube.value == 2
        rig.press("help", winner, "white")
        assert rig.view.result.final
        assert rig.view.result.winner is winner
    with Log(data_folder) as log:
        assert log.events(1) == rig.events
        assert log.summaries()[0].finished
    assert main(["export", "1"]) == 0
    assert "3 point match" in capsys.readouterr().out


def test_an_event_is_stored_before_it_is_announced(data_folder):
    def check(events, referee):
        with Log(data_folder) as log:
            checked.append(log.events(1)[-len(events) :] == events)

    checked = []
    with running(wanted=TRACKER) as rig:
        rig.table.session.listeners.insert(0, check)
        rig.open_game()
    assert checked and all(checked)


def test_a_restart_resumes_with_dice_cube_and_clocks():
    with running(wanted=TRACKER, flags={"clock": True, "delay_seconds": 0}) as rig:
        rig.open_game()
        rig.press(rig.view.turn, "cube")
        rig.press(rig.view.turn)
        rig.press(rig.view.turn)
        before = rig.view
    with running() as rig:
        assert rig.page == "GamePage"
        assert "Resuming game 1." in rig.said
        assert (rig.view.dice, rig.view.match, rig.view.turn) == (before.dice, before.match, before.turn)
        assert rig.view.match.cube.value == 2
        assert rig.view.clocks.paused
        assert abs(rig.view.clocks.white - before.clocks.white) <= 1


def test_one_press_stops_the_clock_which_can_then_be_adjusted_and_runs_on_with_the_game():
    with running(wanted=TRACKER, flags={"clock": True, "delay_seconds": 0, "match_length": 1}) as rig:
        rig.open_game()
        assert "End or pause" in rig.screen.ui.canvas.written
        rig.press("help")
        before = rig.view.clocks
        rig.table.feed._origin -= 3600
        rig.press("cube")
        rig.choose("Adjust the clocks", "+1:00")
        assert rig.view.clocks == replace(before, white=before.white + 60, paused=True)
        rig.press("help", "help")
        assert (rig.page, rig.view.clocks.paused) == ("GamePage", False)
        rig.table.feed._origin -= 3600
        rig.app.beat()
        assert rig.view.result.ending is Ending.TIME


def test_a_time_on_the_command_line_switches_the_clock_on(monkeypatch):
    plans = []
    monkeypatch.setattr("companion.cli.running.run_live", lambda plan, *_, **__: plans.append(plan))
    main(["dice", "--length", "5", "--minutes-per-point", "1", "--delay", "8"])
    with running(wanted=TRACKER, flags=plans[0].flags) as rig:
        assert (rig.view.options.clock, rig.view.options.delay) == (300, 8)


def test_the_trackers_match_outlasts_another_game():
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        dice = rig.view.dice
        rig.table.begin(Board.SCREEN, "reversi")
        rig.do(MakeMove("f5"))
    with running(wanted=TRACKER) as rig:
        assert rig.view.dice == dice


def test_undo_and_a_restart_grant_no_new_roll():
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        rig.press(rig.view.turn)
    rolls = set()
    for _ in range(4):
        with running(wanted=TRACKER) as rig:
            rig.press(rig.view.turn)
            rolls.add(rig.view.dice)
            rig.do(Undo())
    assert len(rolls) == 1


def test_flags_for_other_rules_begin_another_match(data_folder):
    for length in (3, 3, 5):
        with running(wanted=replace(TRACKER, same_rules=True), flags={"match_length": length}) as rig:
            rig.open_game()
            assert rig.view.options.length == length
    with Log(data_folder) as log:
        assert len(log.summaries()) == 2


def test_an_idle_screen_is_not_redrawn_and_stores_nothing(data_folder):
    with running(wanted=TRACKER) as rig:
        draws = rig.screen.draws
        for _ in range(50):
            rig.app.beat()
        assert rig.screen.draws == draws
    with Log(data_folder) as log:
        assert log.summaries() == []


def test_this_games_names_change_at_once_and_rules_with_the_next_match(data_folder):
    with running(wanted=TRACKER, flags={"match_length": 1, "jacoby": True}) as rig:
        rig.open_game()
        dice = rig.view.dice
        rig.app.change_settings({"white_name": "Åse", "match_length": 5}, this_game=True)
        assert (rig.view.options.white_name, rig.view.options.length, rig.view.dice) == ("Åse", 1, dice)
        rig.table.begin(Board.UNSEEN, "backgammon")
        assert rig.view.options.length == 5
    assert load_settings(data_folder)[0] == Settings(white_name="Åse", match_length=5)  # and no flag
    with Log(data_folder) as log:
        assert Record(log.events(1)).options.white_name == log.summaries()[0].names[0] == "Åse"
        assert log.in_play() is None


def stored_names(folder):
    with Log(folder) as log:
        return [game.names for game in log.summaries()]


@pytest.mark.parametrize("length", [0, 1])
def test_the_next_players_names_leave_a_finished_match_alone(data_folder, length):
    with running(wanted=TRACKER, flags={"match_length": length, "white_name": "Åse"}) as rig:
        rig.open_game()
        rig.do(EnterResult(rig.view.turn))
        rig.app.change_settings({"white_name": "Kari"})
        rig.open_game()
    assert stored_names(data_folder) == [("Åse", ""), ("Kari", "")]


def test_money_play_keeps_its_score_when_the_mode_changes_between_games():
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        rig.do(EnterResult(Player.WHITE))
        rig.app.change_settings({"mode": "record"})
        assert isinstance(rig.events[-1], ev.GameOver)
        rig.open_game()
        assert (rig.view.options.mode, rig.view.match.white) == ("record", 1)


def test_a_restart_keeps_the_names_and_other_names_begin_another_match(data_folder):
    for flags in ({"white_name": "A"}, {"black_name": "B"}, {}, {"white_name": "C"}):
        with running(wanted=TRACKER, flags=flags) as rig:
            rig.open_game()
    assert stored_names(data_folder) == [("A", "B"), ("C", "")]


@pytest.mark.parametrize(("patience", "seconds"), [(0, 20), (3, 3), (4, 4), (5, 5)])
def test_a_patience_that_is_set_holds_in_teach_mode_too(patience, seconds):
    settings = Settings(mode="teach", patience=patience)
    assert options_for(settings, "reversi", Board.CAMERA).still_seconds == seconds


@pytest.mark.parametrize(("sound", "heard"), [(True, [Sound.TICK]), (False, [])])
def test_a_roll_ticks_unless_sound_is_off(monkeypatch, sound, heard):
    played = []
    monkeypatch.setattr(Panel, "play", lambda self, sound: played.append(sound))
    with running(wanted=TRACKER, flags={"sound": sound}) as rig:
        rig.press("white")
    assert played == heard


def test_the_buttons_work_with_no_display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        assert rig.screen is None
        assert rig.lit == {rig.view.turn}
        assert any("without a display" in line for line in rig.said)


def test_with_no_display_no_pins_and_no_camera_it_says_so_and_stops(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    assert main(["dice"]) == 1
    assert "No display" in capsys.readouterr().err


def test_with_no_pins_the_screen_says_so():
    with running(wanted=TRACKER, pin_factory=None) as rig:
        assert any("keyboard or touch" in line for line in rig.said)
        rig.screen.press(Button.WHITE)
        assert rig.events


def test_a_mistake_in_the_rigs_file_leaves_the_pins_alone(tmp_path, monkeypatch):
    (tmp_path / "rig.toml").write_text("[pins]\nbuzer = 3\n")
    monkeypatch.setenv("COMPANION_CONFIG", str(tmp_path / "rig.toml"))
    with running(wanted=TRACKER) as rig:
        assert rig.notices == [notices.BAD_CONFIG]
        assert "line 2" in rig.said[0]
        assert rig.app.devices.panel is None


def test_damaged_settings_and_games_are_reported_and_kept(data_folder):
    (data_folder / "settings.json").write_text("{oops")
    (data_folder / FILE).write_text("oops" * 100)
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        assert set(rig.notices) == {notices.SETTINGS_UNREAD, notices.SET_ASIDE}
    assert (data_folder / "settings.json").read_text() == "{oops"
    assert (data_folder / "games.damaged-1.sqlite").read_text() == "oops" * 100


def test_play_goes_on_beside_newer_games_and_leaves_them_untouched(data_folder):
    with closing(sqlite3.connect(data_folder / FILE)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (data_folder / FILE).read_bytes()
    with running(wanted=TRACKER) as rig:
        rig.open_game()
        assert len(rig.notices) == 1 and "newer version" in rig.notices[0]
    assert [path.read_bytes() for path in data_folder.iterdir()] == [before]


def test_a_game_that_cannot_be_resumed_does_not_stop_the_start(data_folder):
    with running(wanted=TRACKER) as rig:
        rig.open_game()
    with closing(sqlite3.connect(data_folder / FILE)) as connection, connection:
        connection.execute("UPDATE events SET event = '?' WHERE number = 1")
    with running(wanted=TRACKER) as rig:
        assert rig.notices == [notices.NOT_RESUMED]
        with pytest.raises(CompanionError):
            rig.app.games.record(1)
        rig.open_game()
        assert [game.id for game in rig.app.games.summaries(newest_first=True)] == [2, 1]


def test_a_second_copy_is_refused(capsys):
    with running(wanted=TRACKER):
        assert main(["play", "--source", "none"]) == 1
    assert "already running" in capsys.readouterr().err


def test_the_first_start_shows_the_guide_and_later_ones_home(data_folder):
    with running() as rig:
        assert rig.page == "Welcome"
    save_settings(Settings(first_start_done=True), data_folder)
    with running() as rig:
        assert rig.page == "Home"


def test_switching_off_asks_the_system(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_POWER_OFF", str(tmp_path / "off"))
    with running(flags={"first_start_done": True}) as rig:
        rig.choose("Switch off")
        rig.choose("Switch off")
    assert (tmp_path / "off").exists()


def test_the_opponent_answers_and_the_game_can_be_replayed_and_reviewed():
    with running(flags={"first_start_done": True, "opponent": "white"}, wanted=WantedGame()) as rig:
        rig.table.begin(Board.SCREEN, "reversi")
        rig.do(MakeMove("f5"))
        rig.until(lambda: rig.view.moves == 2)
        assert [event.player for event in rig.events if isinstance(event, ev.Move)] == ["black", "white"]
        assert [line.entry.kind for line in rig.app.games.record(1).lines] == ["game", "move", "move"]
        rig.until(lambda: rig.app.review(1).progress == 1)
        assert len(rig.app.review(1).lead) == 3


def test_tavla_is_chosen_on_the_screen_and_shows_that_it_has_no_cube():
    with running(flags={"first_start_done": True}) as rig:
        rig.choose("Settings", "Backgammon rules", "Backgammon variant", "Tavla")
        assert {"Tavla", "No cube"} <= set(rig.screen.ui.canvas.written)
        assert rig.screen.ui.canvas.overflows == []
        rig.choose("Doubling cube")
        settings = rig.app.settings
        assert (settings.backgammon_variant, settings.cube) == ("standard", True)

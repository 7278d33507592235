import json
import random
import re

import pytest
from companion.records.backgammon import Call, CubeAction, Edit, Turn
from companion.records.convert import events_of, record_of

from companion.formats.files import read, read_file, write
from companion.game import events as ev
from companion.game.codec import from_stored, to_stored
from companion.game.options import Options
from companion.referee.games import resume
from companion.rules.backgammon import Position, Rules
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import phrase
from tests.formats.random_records import backgammon_record
from tests.gnubg import gnubg, needs_gnubg

WHITE, BLACK = Player.WHITE, Player.BLACK
MONEY = ev.Start("backgammon", Options(beavers=True, automatic_doubles=1))
OPENING = [ev.Roll(WHITE, (3, 1), opening=True), ev.PlayMade(WHITE, (3, 1), "8/5 6/5", "4HPwATCwZ/ABMA")]


def through_storage(record):
    return [from_stored(json.loads(json.dumps(to_stored(event)))) for event in events_of(record)]


def actions(*events):
    return record_of([MONEY, *events]).games[0].actions


def test_real_matches_are_stored_whole_and_the_referee_agrees_on_the_score(shared):
    folder = shared / "conformance" / "matches"
    for name in json.loads((folder / "expected.json").read_text()):
        (record,) = read_file(folder / name)
        events = through_storage(record)
        again = record_of(events)
        assert again.summary == record.summary, name
        assert outline(again) == outline(record), name
        view = resume(events).view
        assert not record.finished or view.result.score == record.score, name


def outline(record):
    """Two ways of writing one play are the same play."""
    plain = [
        [
            (a.player, a.dice, a.play and a.play.result, a.fault) if isinstance(a, Turn) else a
            for a in game.actions
        ]
        for game in record.games
    ]
    return plain, [(game.score, game.result, game.cube) for game in record.games], record.names, record.rules


def test_tournament_games_of_reversi_are_stored_whole(shared):
    for line in (shared / "conformance" / "reversi-games.txt").read_text().splitlines()[:25]:
        (record,) = read(line.split()[0])
        events = through_storage(record)
        assert record_of(events) == record
        assert resume(events).view.position.rows == record.position.rows


def test_a_move_names_its_flips():
    (record,) = read("f5d6")
    assert [event.flips for event in events_of(record)[1:]] == [("e5",), ("d5",)]


def test_what_was_taken_back_is_not_exported():
    (record,) = read("f5d6c3")
    assert write(record_of([*events_of(record), ev.Takeback(1, 3)])).strip() == "f5d6"


def test_only_the_last_reading_of_a_roll_counts():
    thrown = [ev.Roll(BLACK, (6, 6)), ev.Reroll(BLACK), ev.Roll(BLACK, (5, 2)), ev.Roll(BLACK, (5, 3))]
    assert actions(*OPENING, *thrown)[1:] == (Turn(BLACK, (5, 3)),)


def test_unseen_turns_keep_their_rolls():
    turns = [ev.Roll(WHITE, (3, 1)), ev.TurnEnded(WHITE), ev.Roll(BLACK, (2, 2)), ev.TurnEnded(BLACK)]
    assert actions(*turns) == (Turn(WHITE, (3, 1)), Turn(BLACK, (2, 2)))


def test_a_roll_is_played_from_a_position_corrected_after_it():
    start = Position.start()
    assert actions(*OPENING, ev.Roll(BLACK, (6, 5)), ev.Edit(start.id, BLACK))[1:] == (
        Edit(start, BLACK),
        Turn(BLACK, (6, 5)),
    )


def test_a_beaver_stands_in_place_of_the_take_after_an_automatic_double():
    cube = [ev.Double(BLACK, 4), ev.Take(WHITE), ev.Beaver(WHITE, 8)]
    record = record_of([MONEY, ev.Tie(4, doubles=True), *OPENING, *cube])
    assert record.games[0].cube == 2
    assert record.games[0].actions[1:] == (CubeAction(BLACK, Call.DOUBLE), CubeAction(WHITE, Call.BEAVER))
    assert events_of(record)[-3:] == cube


def test_a_board_merely_set_up_again_is_no_game():
    over = ev.GameOver(WHITE, Ending.RESIGNED, final=False, points=1, times=1, score=(1, 0))
    record = record_of([MONEY, *OPENING, over, ev.NextGame("backgammon", 2)])
    assert (len(record.games), record.score, record.finished) == (1, (1, 0), True)


def test_a_record_has_the_latest_names():
    renamed = ev.OptionsChanged(Options(white_name="Åse", black_name="Bo"))
    assert record_of([MONEY, *OPENING, renamed]).names == ("Åse", "Bo")


def doubt(words, at):
    return ev.Doubt(phrase("{words}", words=words), at)


def test_a_doubt_is_a_comment_with_its_time_in_a_transcript():
    (game,) = read("f5d6c3")
    text = write(record_of([*events_of(game), doubt("c3 or c4?\nd3", 83.5)]))
    assert text == "f5d6c3\n# Doubt at 1:23, after move 3: c3 or c4? d3\n"
    assert list(read(text)) == [game]


def test_a_doubt_is_a_comment_with_its_time_in_a_match_file():
    text = write(record_of([MONEY, *OPENING, doubt("31 or 41", 4505), ev.Roll(BLACK, (4, 2))]))
    assert re.search(r"31: 8/5 6/5 +42: \?+\n; Doubt at 75:05 \(31 or 41\)", text)


def gappy_events(seed):
    """A match with doubts, with some turns never seen, and with a first game that has no result."""
    rng, events = random.Random(seed), []
    whole = events_of(backgammon_record(seed, Rules(21)))
    unknown = next(event for event in whole if isinstance(event, ev.GameOver))
    for event in whole:
        if event is not unknown and not (isinstance(event, ev.PlayMade) and rng.random() < 0.05):
            events.append(event)
        if isinstance(event, ev.PlayMade) and rng.random() < 0.05:
            events.append(doubt("Game 2:  (1) 31: 8/5) Wins 2 points  Doubles " + "å" * 900, 61))
    return events


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_every_play_in_the_log_is_in_its_export(seed):
    events = gappy_events(seed)
    text = write(record_of(events))
    (again,) = read(text)
    turns = [turn for game in again.games for turn in game.actions if isinstance(turn, Turn) and turn.play]
    assert [turn.play.result.id for turn in turns] == [
        e.position_id for e in events if isinstance(e, ev.PlayMade)
    ]
    assert again.summary["illegal_plays"] <= sum(isinstance(e, ev.PlayMade) and e.stood for e in events)
    for note in ("was illegal, and stood", "no recorded play led to", "the result of this game is not known"):
        assert note in text


@needs_gnubg
def test_gnu_backgammon_imports_comments_and_gaps_without_a_warning(tmp_path):
    records = [record_of(gappy_events(seed)) for seed in range(4)]
    commands = ["set confirm new off", "set display off"]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.mat").write_text(write(record), encoding="utf-8")
        commands += [f'import mat "{number}.mat"', "set player 0 name W", "set player 1 name B", "show score"]
    output = gnubg(tmp_path, *commands)
    assert not re.search("Invalid|Unrecognised|garbage|doesn't follow|Illegal", output)
    scores = re.findall(r"The score \(after \d+ games?\) is: W (\d+), B (\d+)", output)
    assert [(int(white), int(black)) for white, black in scores] == [record.score for record in records]

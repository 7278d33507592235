"""From the log's events to files."""

import json
import random
import re

import pytest

from companion.formats.files import read, read_file, write
from companion.game import events as e
from companion.game.codec import from_stored, to_stored
from companion.game.lines import Entry, Kind
from companion.game.options import Options
from companion.game.record import Record
from companion.referee.games import resume
from companion.rules.backgammon import Position, Rules
from companion.rules.ending import Ending
from companion.rules.player import Player
from companion.text import verbatim
from tests.formats.random_records import backgammon_record
from tests.formats.reading import games, illegal_plays, names, one, plays
from tests.gnubg import gnubg, needs_gnubg

WHITE, BLACK = Player.WHITE, Player.BLACK
MONEY = e.Start("backgammon", Options(beavers=True, automatic_doubles=1))
OPENING = [e.Roll(WHITE, (3, 1), opening=True), e.PlayMade(WHITE, (3, 1), "8/5 6/5", "4HPwATCwZ/ABMA")]


def through_storage(record):
    return Record(from_stored(json.loads(json.dumps(to_stored(event)))) for event in record.events)


def exported(*events):
    """The entries of the first game, as a .mat file holds them."""
    return [gist[0] for gist in games(one(write(Record([MONEY, *events]))))[0]]


def turn(player, dice):
    return Entry(Kind.TURN, player, dice)


def test_real_matches_are_stored_whole_and_the_referee_agrees_on_the_score(shared):
    folder = shared / "conformance" / "matches"
    for name in json.loads((folder / "expected.json").read_text()):
        (record,) = read_file(folder / name)
        assert through_storage(record).events == record.events, name
        view = resume(record.events).view
        assert not record.finished or view.result.score == record.score, name


def test_tournament_games_of_reversi_are_stored_whole(shared):
    for line in (shared / "conformance" / "reversi-games.txt").read_text().splitlines()[:25]:
        record = one(line.split()[0])
        assert through_storage(record).events == record.events
        assert resume(record.events).view.position.rows == record.state.position.rows


def test_a_move_names_its_flips():
    (record,) = read("f5d6")
    assert [event.flips for event in record.events[1:]] == [("e5",), ("d5",)]


def test_what_was_taken_back_is_not_exported():
    (record,) = read("f5d6c3")
    assert write(Record([*record.events, e.Takeback(1, 3)])).strip() == "f5d6"


def test_only_the_last_reading_of_a_roll_counts():
    thrown = [e.Roll(BLACK, (6, 6)), e.Reroll(BLACK), e.Roll(BLACK, (5, 2)), e.Roll(BLACK, (5, 3))]
    assert exported(*OPENING, *thrown)[1:] == [turn(BLACK, (5, 3))]


def test_unseen_turns_keep_their_rolls():
    turns = [e.Roll(WHITE, (3, 1)), e.TurnEnded(WHITE), e.Roll(BLACK, (2, 2)), e.TurnEnded(BLACK)]
    assert exported(*turns) == [turn(WHITE, (3, 1)), turn(BLACK, (2, 2))]


def test_a_roll_is_played_from_a_position_corrected_after_it():
    start, roll = Position.start(), e.Roll(BLACK, (6, 5))
    assert exported(*OPENING, roll, e.Edit(start.id, BLACK))[1] == turn(BLACK, (6, 5))
    play = e.PlayMade(BLACK, (6, 5), "24/13", start.find_play((6, 5), "24/13").result.id)
    assert exported(*OPENING, roll, e.Edit(start.id, BLACK), play)[1:] == [
        Entry(Kind.POSITION, BLACK),
        Entry(Kind.TURN, BLACK, (6, 5), "24/13"),
    ]


def test_a_beaver_stands_in_place_of_the_take_after_an_automatic_double():
    cube = [e.Double(BLACK, 4), e.Take(WHITE), e.Beaver(WHITE, 8)]
    text = write(Record([MONEY, e.Tie(4, doubles=True), *OPENING, *cube]))
    assert "Beavers => 8" in text and "Takes" not in text
    assert one(text).events[1:] == [e.CubeSet(2), *OPENING, *cube]


def test_a_board_merely_set_up_again_is_no_game():
    over = e.GameOver(WHITE, Ending.RESIGNED, final=False, points=1, times=1, score=(1, 0))
    record = one(write(Record([MONEY, *OPENING, over, e.NextGame("backgammon", 2)])))
    assert (len(record.games), record.score, record.finished) == (1, (1, 0), True)


def test_a_record_has_the_latest_names():
    renamed = e.OptionsChanged(Options(white_name="Åse", black_name="Bo"))
    assert names(one(write(Record([MONEY, *OPENING, renamed])))) == ("Åse", "Bo")


def doubt(words, at):
    return e.Doubt(verbatim(words), at)


def test_a_doubt_is_a_comment_with_its_time_in_a_transcript():
    (game,) = read("f5d6c3")
    text = write(Record([*game.events, doubt("c3 or c4?\nd3", 83.5)]))
    assert text == "f5d6c3\n# Doubt at 1:23, after move 3: c3 or c4? d3\n"
    assert one(text).events == [*game.events, doubt("c3 or c4? d3", 83)]


def test_a_doubt_is_a_comment_with_its_time_in_a_match_file():
    text = write(Record([MONEY, *OPENING, doubt("31 or 41", 4505), e.Roll(BLACK, (4, 2))]))
    assert re.search(r"31: 8/5 6/5 +42: \?+\n; Doubt at 75:05, after move 1 \(31 or 41\)", text)


def gappy_events(seed):
    """A match with doubts, with some turns never seen, and with a first game that has no result."""
    rng, events = random.Random(seed), []
    whole = backgammon_record(seed, Rules(21)).events
    unknown = next(event for event in whole if isinstance(event, e.GameOver))
    for event in whole:
        if event is not unknown and not (isinstance(event, e.PlayMade) and rng.random() < 0.05):
            events.append(event)
        if isinstance(event, e.PlayMade) and rng.random() < 0.05:
            events.append(doubt("Game 2:  (1) 31: 8/5) Wins 2 points  Doubles " + "å" * 900, 61))
    return events


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_every_play_in_the_log_is_in_its_export(seed):
    events = gappy_events(seed)
    text = write(Record(events))
    (again,) = read(text)
    logged = plays(Record(events))
    assert [play.position_id for play in plays(again)] == [play.position_id for play in logged]
    assert len(illegal_plays(again)) <= sum(play.stood for play in logged)
    for note in ("was illegal, and stood", "no recorded play led to", "the result of this game is not known"):
        assert note in text


@needs_gnubg
def test_gnu_backgammon_imports_comments_and_gaps_without_a_warning(tmp_path):
    records = [Record(gappy_events(seed)) for seed in range(4)]
    commands = ["set confirm new off", "set display off"]
    for number, record in enumerate(records):
        (tmp_path / f"{number}.mat").write_text(write(record), encoding="utf-8")
        commands += [f'import mat "{number}.mat"', "set player 0 name W", "set player 1 name B", "show score"]
    output = gnubg(tmp_path, *commands)
    assert not re.search("Invalid|Unrecognised|garbage|doesn't follow|Illegal", output)
    scores = re.findall(r"The score \(after \d+ games?\) is: W (\d+), B (\d+)", output)
    assert [(int(white), int(black)) for white, black in scores] == [record.score for record in records]

import json

from companion.records.backgammon import Call, CubeAction, Edit, Turn
from companion.records.convert import events_of, record_of
from companion.records.files import read, read_file, write
from companion.referee import events as ev
from companion.referee.codec import from_stored, to_stored
from companion.referee.games import resume
from companion.referee.options import Options
from companion.rules.backgammon import Position
from companion.rules.player import Player

WHITE, BLACK = Player.WHITE, Player.BLACK
MONEY = ev.Start("backgammon", Options(beavers=True, automatic_doubles=1))
OPENING = [ev.Roll(WHITE, (3, 1), opening=True), ev.Play(WHITE, (3, 1), "8/5 6/5", "4HPwATCwZ/ABMA")]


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
    over = ev.GameOver(WHITE, ev.Ending.RESIGNED, final=False, points=1, times=1, score=(1, 0))
    record = record_of([MONEY, *OPENING, over, ev.NextGame("backgammon", 2)])
    assert (len(record.games), record.score, record.finished) == (1, (1, 0), True)

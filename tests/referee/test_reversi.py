import numpy as np
import pytest

from companion.game.options import Mode
from companion.referee import commands as c
from companion.rules.reversi import Position, Variant
from tests.referee.tables import BLACK, WHITE, ReversiTable, reversi_look
from vision.evidence import Sight

START = Position.start()


def after(moves, start=START):
    for name in moves.split():
        start = start.after(start.square(name))
    return start


def table_after(moves="", **options):
    table = ReversiTable(**options)
    for count in range(len(moves.split()) + 1):
        table.show(after(" ".join(moves.split()[:count])))
    return table


OPENING = "f5 d6 c5 f4"  # Black's e3 now flips d4 and e4
BEFORE = "........ ........ ........ ...WWW.. ..BBWB.. ...W.... ........ ........"
F3_PLACED = "........ ........ .....B.. ...WWW.. ..BBWB.. ...W.... ........ ........"
F3_HALF = "........ ........ .....B.. ...WWB.. ..BBWB.. ...W.... ........ ........"
F3_PLAYED = "........ ........ .....B.. ...WBB.. ..BBWB.. ...W.... ........ ........"
REPLY_TO_HALF = "........ ........ .....B.. ...WWB.. ..BBWWW. ...W.... ........ ........"


def test_a_legal_move_is_reported_with_its_flips():
    table = table_after(OPENING)
    assert table.show(F3_PLAYED) == ["move"]
    assert (table.last("move").move, table.last("move").flips) == ("f3", ("e4", "f4"))
    assert table.view.turn is WHITE


def test_slow_flipping_is_a_quiet_prompt():
    table = table_after(OPENING)
    assert table.show(F3_PLACED, seconds=3) == []
    assert (table.view.placed, table.view.to_flip, table.view.warning) == ("f3", ("e4", "f4"), None)
    assert table.show(F3_HALF, seconds=3) == []
    assert table.show(F3_PLAYED) == ["move"]


@pytest.mark.parametrize(("mode", "seconds"), [(Mode.REFEREE, 4), (Mode.TEACH, 20)])
def test_a_missed_flip_is_a_warning_after_the_still_seconds_and_clears_itself(mode, seconds):
    table = table_after(OPENING, mode=mode)
    assert table.show(F3_HALF, seconds - 0.5) == []
    assert table.wait(9) == ["illegal"]
    assert table.view.repair == {"e4": BLACK}
    assert str(table.view.warning.fix) == "Flip e4."
    assert table.show(F3_HALF) == []
    assert table.show(F3_PLAYED) == ["repaired", "move"]


@pytest.mark.parametrize(
    ("reason", "board", "fix"),
    [
        (
            "illegal_square",
            "B....... ........ ........ ...WWW.. ..BBWB.. ...W.... ........ ........",
            "Take the disc off a1.",
        ),
        (
            "wrong_colour",
            "........ ........ .....W.. ...WBB.. ..BBWB.. ...W.... ........ ........",
            "Flip f3.",
        ),
        (
            "out_of_turn",
            "........ ........ ........ ...WWW.. ..BBWWW. ...W.... ........ ........",
            "Clear g5 and flip f5.",
        ),
        ("extra_flip", "........ ........ .....B.. ...BBB.. ..BBWB.. ...W.... ........ ........", "Flip d4."),
        ("extra_flip", "........ ........ ........ ...WWW.. ..WBWB.. ...W.... ........ ........", "Flip c5."),
        (
            "disc_removed",
            "........ ........ ........ ...WWW.. ...BWB.. ...W.... ........ ........",
            "Put a black disc on c5.",
        ),
        (
            "knocked_aside",
            "........ ........ ........ ...WWW.. .B.BWB.. ...W.... ........ ........",
            "Move the disc from b5 to c5.",
        ),
        (
            "knocked_aside",
            "........ ........ ........ ...WWW.. .**BWB.. ...W.... ........ ........",
            "Push the disc back inside its square.",
        ),
    ],
)
def test_each_slip_is_named_once_with_its_fix(reason, board, fix):
    table = table_after(OPENING)
    assert table.show(board, seconds=9) == ["illegal"]
    assert (table.view.warning.reason, str(table.view.warning.fix)) == (reason, fix)
    assert table.show(BEFORE) == ["repaired"]
    assert len(table.moves) == 4


def test_a_missed_flip_is_warned_of_as_soon_as_the_opponent_moves_and_stays_until_accepted():
    table = table_after(OPENING)
    table.show(F3_HALF)
    assert table.show(REPLY_TO_HALF, seconds=30) == ["illegal", "move", "doubt", "move"]
    assert table.view.warning.reason == "missed_flip"
    assert table.press("cube")[0] == "stands"
    assert (table.view.warning, table.view.doubts) == (None, 0)
    assert [(move.move, move.stood) for move in table.moves[4:]] == [("f3", True), ("g5", False)]


def test_a_disc_flipped_after_the_move_looked_whole_is_part_of_that_move_if_it_stands():
    table = table_after(f"{OPENING} f3")
    table.show("........ ........ .....B.. ...BBB.. ..BBWB.. ...W.... ........ ........", seconds=2)
    table.show("........ ........ .....B.. ...BBB.. ..BBWWW. ...W.... ........ ........")
    assert table.reasons == ["extra_flip"]
    assert [(move.move, move.stood) for move in table.moves[-2:]] == [("f3", True), ("g5", False)]
    assert table.moves[-2].flips == ("d4", "e4", "f4")


def test_an_extra_flip_is_warned_of_though_it_was_seen_before_the_disc():
    table = table_after(OPENING)
    table.show("........ ........ .....#.. ...B##.. ..BBWB.. ...W.... ........ ........", seconds=0)
    table.show("........ ........ .....B.. ...BBB.. ..BBWB.. ...W.... ........ ........", seconds=4)
    assert table.reasons == ["extra_flip"]
    assert len(table.moves) == 4


def test_a_reply_to_a_missed_flip_is_whole_though_its_flip_was_seen_before_its_disc():
    table = table_after(OPENING)
    table.show(F3_HALF, seconds=2)
    table.show(REPLY_TO_HALF.replace("..BBWWW.", "..BBWW##"), seconds=0)
    table.show(REPLY_TO_HALF)
    assert table.reasons == ["missed_flip"]
    assert [(move.move, move.flips) for move in table.moves[4:]] == [("f3", ("f4",)), ("g5", ("f5",))]


def test_a_shaking_camera_does_not_put_off_a_warning_while_an_arm_rests_on_the_board():
    table = table_after(OPENING)
    for _ in range(8):
        table.show("##" + BEFORE[2:].replace("...W....", "........"), seconds=0.5)
    assert table.reasons == ["disc_removed"]


def test_mending_a_slip_after_the_opponent_has_moved_reports_both_moves():
    table = table_after(OPENING)
    table.show(F3_HALF)
    table.show(REPLY_TO_HALF)
    assert table.show(after(OPENING + " f3 g5")) == ["repaired", "takeback", "move", "move"]
    assert not any(move.stood for move in table.moves)


def test_record_mode_reports_a_slip_shows_nothing_and_follows_on():
    table = table_after(OPENING, mode=Mode.RECORD)
    assert table.show(F3_HALF, seconds=5) == ["illegal"]
    assert (table.view.warning, table.view.to_flip, table.view.repair) == (None, (), {})
    assert table.show(REPLY_TO_HALF) == ["stands", "move", "move"]


def test_a_slip_at_the_end_of_a_recording_stands_in_record_mode():
    table = table_after(OPENING, mode=Mode.RECORD)
    table.show(F3_HALF, seconds=5)
    assert table.finish() == ["stands", "move", "doubt"]


def test_a_warning_that_the_players_ignore_stands_by_itself():
    table, position = table_after(OPENING), Position.from_rows(F3_HALF.split(), WHITE)
    table.show(position)
    for _ in range(8):
        onward = (position.after(square) for square in position.legal_moves)
        position = next(board for board in onward if board.at(board.square("e4")) is WHITE)
        table.show(position)
    assert (table.reasons, len(table.moves), table.view.warning) == (["missed_flip"], 13, None)
    assert table.view.position == position


def test_a_photo_of_an_illegal_move_is_warned_of_at_once():
    table = table_after(OPENING)
    look = reversi_look(after(OPENING).with_disc(0, BLACK).rows)
    assert [event.kind for event in table.referee.see(look, table.t, photo=True)] == ["illegal"]


def test_two_moves_between_looks_are_both_followed():
    assert table_after(OPENING).show(after(OPENING + " f3 e3")) == ["move", "move"]


def test_a_take_back_of_two_moves_is_followed():
    table = table_after(OPENING)
    assert table.show(after("f5 d6")) == ["takeback"]
    assert (table.last("takeback").moves, table.view.turn) == (2, BLACK)


def test_a_move_changed_for_another_between_looks_is_a_take_back_and_a_move():
    assert table_after(OPENING).show(after("f5 d6 c5 f6")) == ["takeback", "move"]


def test_a_disc_that_is_hard_to_see_is_believed_in_for_its_flips():
    table = table_after(OPENING)
    for moves in ("f3", "f3 g5"):
        look = reversi_look(after(f"{OPENING} {moves}").rows)
        look.squares[2, 5] = (0.97, 0.02, 0.01)
        table.see(look)
    assert (table.reasons, [move.move for move in table.moves[4:]]) == ([], ["f3", "g5"])


def test_the_rules_settle_a_weak_square():
    table = table_after(OPENING)
    look = reversi_look("........ ........ .....B.. ...WwB.. ..BBWB.. ...W.... ........ ........")
    assert table.see(look, seconds=0) == ["move"]
    assert table.referee.confirmed.pieces[3 * 8 + 4] == 1, "vision is told what really lay there"


def test_a_square_that_goes_on_being_misread_raises_no_warning():
    table = table_after(OPENING)
    table.show("........ ........ ........ ...WWW.. ..wBWB.. ...W.... ........ ........")
    assert table.show(F3_PLAYED.replace("..BBWB..", "..wBWB.."), 9) == ["move"]


def test_a_hand_hides_and_accuses_nobody():
    table = table_after(OPENING)
    assert table.show("........ ........ .....B.. ...W#B.. ..BB##.. ...W##.. ....##.. ....##..", 2) == []
    assert table.wait(30) + table.show(F3_PLAYED) == ["move"]


def test_a_sleeve_left_over_a_corner_does_not_stop_the_game():
    assert table_after(OPENING).show("##" + F3_PLAYED[2:]) == ["move"]


def test_a_move_made_wholly_under_an_arm_is_inferred_from_the_reply():
    table = table_after(OPENING)
    table.show("........ ........ ........ ...WWW.. ..BBWB.. ...#.... ..###... ........")
    table.show("........ ........ ........ ...WWW.. ..BBWWW. ...#.... ..###... ........", seconds=5)
    table.show(after(f"{OPENING} d7 g5"))
    assert table.reasons == []
    assert [move.move for move in table.moves[-2:]] == ["d7", "g5"]


def test_the_wait_for_flips_begins_afresh_once_a_hand_has_been_at_the_board():
    table = table_after(OPENING)
    table.show(F3_HALF)
    assert table.wait(9, Sight.MOVING) == []
    assert table.wait(4, Sight.CLEAR) == []
    assert table.wait(0.5) == ["illegal"]


@pytest.mark.parametrize("turns", range(4))
def test_the_camera_may_be_turned_between_looks(turns):
    table = table_after("f5")
    assert table.show(after("f5 d6"), turns=turns, refound=True) == ["move"]
    assert table.last("move").move == "d6"
    assert table.view.rows == tuple(reversi_look(after("f5 d6").rows, turns).rows)


def test_a_start_on_the_other_diagonal_is_the_same_start_seen_from_the_side():
    table = ReversiTable()
    assert table.show(START, turns=1) + table.show(after("f5"), turns=1) == ["start", "move"]
    assert table.last("move").move in ("f5", "c4")


@pytest.mark.parametrize("size", [6, 10])
def test_the_board_in_view_sets_the_size_and_white_may_start(size):
    table, start = ReversiTable(white_starts=True), Position.start(Variant(size, first=WHITE))
    assert table.show(start) + table.show(start.play(start.legal_moves[0])) == ["start", "move"]
    assert table.last("move").player is WHITE


@pytest.mark.parametrize(("reverse", "winner"), [(False, BLACK), (True, WHITE)])
def test_clearing_the_table_is_not_a_move_and_a_fresh_start_is_the_next_game(reverse, winner):
    table = table_after("e6 f4 e3 f6 g5 d6 e7 f5 c5", reverse=reverse)
    over = table.last("game_over")
    assert (over.winner, over.black, over.white, over.score) == (winner, 13, 0, (0, 64))
    assert table.show(BEFORE.replace("W", "."), 9) + table.show(["." * 8] * 8, 9) == []
    assert table.show(START) == ["start"]


def test_a_forced_pass_is_reported():
    table = table_after("d3 c3 b3 b2 f5 a3 a1 c1")
    assert (table.log[-1].kind, table.view.turn) == ("pass", WHITE)


def test_a_game_in_progress_is_joined_whoever_is_to_move():
    table, position = ReversiTable(), after(OPENING + " f3 e3 c4 g3").with_turn(WHITE)
    assert table.show(position) == ["start", "edit", "doubt"]
    assert table.show(position.play(position.legal_moves[0])) == ["takeback", "edit", "doubt", "move"]


def test_a_wrong_set_up_is_shown_and_not_started():
    table = ReversiTable()
    assert table.show("........ ........ ........ ...BB... ...WW... ........ ........ ........") == []
    assert len(table.view.repair) == 2


def test_after_undo_the_move_still_on_the_board_is_not_taken_up_again():
    table = table_after(OPENING + " f3")
    assert table.do(c.Undo()) + table.show(F3_PLAYED, 9) == ["takeback"]
    assert table.view.repair == {"f3": None, "e4": WHITE, "f4": WHITE}
    assert table.show(BEFORE) + table.show(F3_PLAYED) == ["move"]


def test_a_corrected_square_is_believed_over_the_camera():
    table = table_after(OPENING)
    table.show(F3_HALF, 5)
    assert table.do(c.CorrectSquare("e4", BLACK)) == ["repaired", "move"]
    assert table.show(F3_HALF, 9) == []


def test_the_companions_move_is_checked():
    table = table_after(OPENING, companion=BLACK)
    table.do(c.Expect("f3"))
    assert table.show(after(OPENING + " e3")) == ["illegal"]
    assert table.view.warning.reason == "not_companions_move"
    assert table.show(F3_PLAYED) == ["repaired", "move"]
    assert table.view.expected is None


def test_an_offered_take_back_is_one_press_away():
    table = table_after(OPENING)
    table.do(c.OfferTakeback())
    assert table.press("black") == []
    assert table.press("white") == ["takeback"]


def test_a_restart_reconciles_with_a_board_that_has_moved_on_and_turned():
    table = table_after(OPENING)
    table.restart()
    assert table.show(after(OPENING + " f3 e3 c4"), turns=2, refound=True) == ["move"] * 3


def test_a_restart_keeps_a_warning_without_repeating_it():
    table = table_after(OPENING)
    table.show(F3_HALF, 5)
    table.restart()
    assert table.show(F3_HALF, 5) == []
    assert table.view.warning.reason == "missed_flip"


def test_a_start_position_in_the_middle_of_a_game_begins_a_new_one():
    assert table_after(OPENING + " f3 e3").show(START) == ["start"]


@pytest.mark.parametrize("turns", range(4))
def test_a_game_with_a_handicap_begins_once_the_corner_is_there_however_the_board_lies(turns):
    def turned(position):
        return ["".join(row) for row in np.rot90([list(row) for row in position.rows], turns)]

    table, start = ReversiTable(corners=(0, 1)), START.with_disc(0, BLACK)
    assert table.show(turned(START)) == [] and table.view.repair
    assert table.show(turned(start)) == ["start"]
    assert table.show(turned(after("f5", start))) == ["move"]
    assert table.view.position == after("f5", start)

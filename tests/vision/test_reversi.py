import cv2
import numpy as np
import pytest

from tests.vision.tables import MIDDLE_GAME, SMALL, in_a_room, reversi_table, turns
from tools.simulator.table import Hand, ReversiTable
from tools.training import boards
from vision.reader import READERS, NoBoard, read, search


@pytest.mark.parametrize("seed", range(1_000_200, 1_000_206))
def test_an_unseen_set_is_read_with_no_settings(seed):
    table = reversi_table(seed)
    look = read(table.picture())
    assert look.rows in turns(MIDDLE_GAME)
    assert look.sure
    assert np.linalg.norm(np.array(look.corners)[:, None] - table.corners, axis=2).min(axis=1).max() < 12


@pytest.mark.parametrize("size", [6, 8, 10])
def test_a_full_board_of_each_size_is_read(size):
    rows = ["".join(row) for row in np.random.default_rng(size).choice(["B", "W"], (size, size))]
    assert read(reversi_table(1_000_210 + size, rows).picture()).rows in turns(rows)


@pytest.mark.parametrize("seed", [2_200_048, 2_200_087, 2_200_110])
def test_a_wooden_margin_does_not_make_the_board_larger(seed):
    board = boards.reversi(seed, wild=True)
    assert read(board.picture).hidden.shape == (8, 8)


@pytest.mark.parametrize("mark", "BW")
def test_a_wipe_out_needs_no_other_colour_to_compare_with(mark):
    rows = [row.replace("B", mark).replace("W", mark) for row in MIDDLE_GAME]
    assert read(reversi_table(rows=rows).picture()).rows in turns(rows)


def test_squares_under_a_hand_are_hidden_and_the_rest_are_read():
    look = read(reversi_table().picture([Hand(0.5, 0.55)]))
    seen = "".join(look.rows)
    assert not look.sure
    assert 4 <= look.hidden.sum() <= 40
    assert any(
        all(got in ("?", want) for got, want in zip(seen, "".join(rows), strict=True))
        for rows in turns(MIDDLE_GAME)
    )


def test_a_disc_knocked_onto_a_line_is_astray():
    table = reversi_table()
    table.lay(MIDDLE_GAME, astray={(6, 4): (0.48, 0)})
    look = read(table.picture())
    assert look.astray.any()
    assert not look.sure


def test_a_board_that_runs_out_of_the_picture_is_never_sure():
    table = reversi_table()
    cut = int(np.sort(table.corners[:, 0])[2] - np.ptp(table.corners[:, 0]) / 5)
    assert not read(table.picture()[:, :cut]).sure


def test_tapped_corners_may_be_rough_and_in_any_order():
    table = reversi_table()
    tapped = tuple(map(tuple, table.corners[[2, 0, 3, 1]] + [(9, -7), (-8, 6), (5, 9), (-9, -4)]))
    assert read(table.picture(), "reversi", tapped).rows in turns(MIDDLE_GAME)


def test_a_go_board_is_no_reversi_board():
    with pytest.raises(NoBoard):
        read(ReversiTable(1_000_220, 19, SMALL).picture())


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (np.zeros((480, 640, 3), np.uint8), "too dark"),
        (np.full((1, 1, 3), 200, np.uint8), "too small"),
        (np.full((70, 5000, 3), 200, np.uint8), "too small"),
        (np.full((480, 640, 3), 200, np.uint8), "in view"),
        (
            cv2.blur(np.random.default_rng(0).integers(256, size=(480, 640, 3), dtype=np.uint8), (5, 5)),
            "in view",
        ),
    ],
)
def test_a_picture_without_a_board_says_why(picture, cause):
    with pytest.raises(NoBoard, match=cause):
        read(picture)


@pytest.mark.parametrize(("seed", "corner"), [(1_000_200, (60, 90)), (1_000_201, (1500, 2050))])
def test_a_small_board_in_a_large_picture_is_found(seed, corner):
    assert read(in_a_room(reversi_table(seed).picture(), corner)).rows in turns(MIDDLE_GAME)


def test_false_leads_for_one_game_do_not_use_up_the_others_tries(monkeypatch):
    table = reversi_table()
    leads = [("backgammon", table.corners)] * 6 + [("reversi", table.corners)]
    monkeypatch.setattr("vision.reader.outlines", lambda image, games: leads)
    readers = {game: reader() for game, reader in READERS.items()}
    assert search(table.picture(), readers, tries=2)[0] is readers["reversi"]

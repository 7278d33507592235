"""A camera that trembles, drifts, loses its focus or takes a time-lapse."""

import cv2
import numpy as np
import pytest

from tests.vision.films import Film
from tests.vision.tables import MIDDLE_GAME, reversi_table, turns
from vision.evidence import Sight

MOVED = ["W.......", *MIDDLE_GAME[1:]]


@pytest.fixture(scope="module")
def pictures():
    """Before a move, and after it."""
    table = reversi_table()
    before = table.picture().copy()
    table.lay(MOVED)
    return before, table.picture()


def swayed(picture, frames, pixels, degrees, pace):
    for t in np.array(frames) * pace:
        warp = cv2.getRotationMatrix2D((400, 300), degrees * np.sin(0.7 * t), 1)
        warp[:, 2] += pixels * np.sin(t), pixels * np.sin(1.3 * t)
        yield cv2.warpAffine(picture, warp, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def noisy(picture, levels):
    grain = np.random.default_rng(0).standard_normal(picture.shape, np.float32) * levels
    return np.clip(picture + grain, 0, 255).astype(np.uint8)


@pytest.mark.parametrize("sway", [(3, 0.1, 1), (12, 0.8, 0.2)], ids=["trembling", "hand-held"])
def test_a_camera_that_moves_shows_no_change_until_a_disc_is_played(pictures, sway):
    (before, after), film = pictures, Film("reversi")
    assert film.show(*swayed(before, range(6), *sway))[-1].rows in turns(MIDDLE_GAME)
    assert film.show(*swayed(before, range(6, 20), *sway)) == []
    assert film.watcher.sight is Sight.CLEAR
    (look,) = film.show(*swayed(after, range(20, 26), *sway))
    assert look.rows in turns(MOVED)
    assert not look.refound


@pytest.mark.parametrize("noise", [0, 5])
def test_a_move_made_while_the_focus_hunts_is_read_when_it_has_settled(pictures, noise):
    (before, after), film = pictures, Film("reversi")
    film.show(*[noisy(before, noise)] * 4)
    assert film.show(*[noisy(cv2.blur(after, (13, 13)), noise)] * 8) == []
    assert film.watcher.sight is Sight.BLURRED
    assert film.show(*[noisy(after, noise)] * 4)[-1].rows in turns(MOVED)


@pytest.mark.parametrize(("blur", "sure"), [(3, True), (5, False)])
def test_a_slight_blur_that_stays_is_read_through(pictures, blur, sure):
    film = Film("reversi")
    film.show(*[pictures[0]] * 4)
    look = film.show(*[cv2.GaussianBlur(pictures[1], (0, 0), blur)] * 50)[-1]
    assert ["".join(".BW"[state] for state in row) for row in look.squares.argmax(axis=2)] in turns(MOVED)
    assert look.sure == sure


def test_a_heavy_blur_is_never_read_however_long_it_stays(pictures):
    film = Film("reversi")
    film.show(*[pictures[0]] * 4)
    assert film.show(*[cv2.GaussianBlur(pictures[1], (0, 0), 8)] * 80) == []
    assert film.watcher.sight is Sight.BLURRED
    assert film.show(*[pictures[1]] * 6)[-1].rows in turns(MOVED)


def test_a_move_made_in_half_a_minute_of_darkness_is_read_when_the_lamp_is_back(pictures):
    (before, after), film = pictures, Film("reversi")
    film.show(*[before] * 4)
    assert film.show(*[before // 40] * 300) == []
    assert film.watcher.sight is Sight.DARK
    assert film.show(*[after] * 5)[-1].rows in turns(MOVED)


def test_a_time_lapse_reads_a_board_that_shows_in_one_frame_only(pictures):
    looks = Film("reversi", fps=2).show(pictures[0], *pictures, pictures[0])
    assert [look.rows in turns(MOVED) for look in looks] == [False, True, False]

from itertools import takewhile

import cv2
import numpy as np
import pytest

from tests.vision.films import Film
from tests.vision.tables import BOTTOM, MIDDLE_GAME, TOP, backgammon_table, reversi_table, turns
from tools.games.film import Filming, frames
from tools.games.reversi import reversi_script
from tools.simulator.table import Die, Hand
from vision.aim import Trouble, troubles
from vision.annotate import annotate
from vision.evidence import Sight
from vision.reader import read
from vision.watcher import Watcher


@pytest.fixture
def table():
    return reversi_table()


@pytest.fixture
def film(table):
    film = Film()
    assert len(film.show(*[table.picture()] * 3)) == 1
    return film


def test_noise_and_flicker_are_not_a_change(film, table):
    rng = np.random.default_rng(0)
    noise = rng.normal(0, 4, (4, *table.picture().shape))
    frames = [
        np.clip(table.picture() * rng.uniform(0.92, 1) + each, 0, 255).astype(np.uint8) for each in noise
    ]
    assert film.show(*frames * 5) == []
    assert film.watcher.sight is Sight.CLEAR


@pytest.mark.parametrize(("fps", "apart"), [(10, 0.3), (5, 0.2)])
def test_a_quiet_table_is_looked_at_too_often_for_a_hand_to_come_and_go(table, fps, apart):
    watcher, picture, looked = Watcher(), table.picture(), []
    for t in np.arange(4 * fps) / fps:
        watcher.see(picture, t, lambda t=t: looked.append(t) or picture)
    assert np.diff([t for t in looked if t > 2]) == pytest.approx(apart)


def test_a_move_is_read_once_the_hand_has_gone(film, table):
    assert film.show(*(table.picture([Hand(0.5, y)]) for y in (0.9, 0.7, 0.5, 0.7))) == []
    assert film.watcher.sight is Sight.MOVING
    table.lay(after := ["W.......", *MIDDLE_GAME[1:]])
    (look,) = film.show(*[table.picture()] * 3)
    assert look.rows in turns(after)


def test_a_flip_is_read_under_glare_that_passes_for_a_hand():
    film, filming = Film(fps=15), Filming.random(3_000_141)
    shots = takewhile(lambda frame: frame.t < 190.5, frames(reversi_script(3_000_141), filming, since=188.5))
    assert film.show(*(frame.image for frame in shots))[-1].rows[6:] == ["WWBBBWWW", ".BBBBB.W"]


def test_a_resting_hand_is_hidden_ground(film, table):
    looks = film.show(*[table.picture([Hand(0.5, 0.5)])] * 10)
    assert looks
    assert all(look.hidden.any() for look in looks)
    assert film.watcher.sight is Sight.HAND


@pytest.mark.parametrize("upset", ["bump", "push", "switch_lamp"])
def test_the_board_is_followed_the_same_way_up(film, table, upset):
    before = film.watcher.look.rows
    getattr(table, upset)()
    film.show(*[table.picture()] * 6)
    assert film.watcher.look.rows == before
    table.lay(after := ["W.......", *MIDDLE_GAME[1:]])
    assert film.show(*[table.picture()] * 4)[-1].rows == turns(after)[turns(MIDDLE_GAME).index(before)]


def test_the_board_is_found_again_after_darkness(film, table):
    before = film.watcher.look.rows
    assert film.show(*[table.picture() // 40] * 5) == []
    assert film.watcher.sight is Sight.DARK
    assert film.show(*[table.picture()] * 15)[-1].rows == before


def test_another_game_on_the_table_is_recognised(film):
    assert film.show(*[backgammon_table().picture()] * 10)[-1].game == "backgammon"


def test_dice_that_land_with_no_hand_in_view_are_noticed():
    table, film = backgammon_table(), Film()
    (look,) = film.show(*[table.picture()] * 3)
    table.lay(look.counts[:12], look.counts[12:], dice=[Die(0.7, 0.5, 2), Die(0.85, 0.5, 5)])
    assert sorted(die.face for die in film.show(*[table.picture()] * 4)[-1].dice) == [2, 5]


def test_aiming_advice_names_what_is_wrong(table):
    picture = table.picture()
    look, blurred = read(picture), cv2.GaussianBlur(picture, (0, 0), 7)
    glaring = cv2.circle(picture.copy(), table.corners.mean(axis=0).astype(int), 90, (255, 255, 255), -1)
    assert troubles(picture, look) == []
    assert troubles(picture // 8, look) == [Trouble.DARK]
    assert troubles(blurred, look) == [Trouble.BLURRED]
    assert troubles(glaring, look) == [Trouble.GLARE]
    assert troubles(picture[:, : int(table.corners[:, 0].max()) - 30], look) == [Trouble.CUT_OFF]
    assert troubles(np.full_like(picture, 150), None) == [Trouble.NO_BOARD]
    squashed = cv2.resize(picture, None, fx=1.3, fy=0.7)
    assert Trouble.STEEP in troubles(squashed, read(squashed))


def test_annotating_draws_on_a_copy(table):
    picture = table.picture().copy()
    assert (annotate(picture, read(picture)) != picture).any()
    assert (picture == table.picture()).all()


def test_flicker_on_burnt_out_discs_does_not_keep_the_table_from_settling(table):
    bright = table.picture().astype(float) * 255 / np.percentile(table.picture().max(axis=2), 97)
    frames = [np.clip(bright * gain, 0, 255).astype(np.uint8) for gain in (1.1, 0.98, 1.06)]
    assert len(Film().show(*frames * 4)) == 1


def test_an_encoder_stirring_a_dim_picture_does_not_keep_it_from_settling(table):
    rng, frames = np.random.default_rng(0), []
    for _ in range(4):
        frames.append(table.picture() // 4)
        for y, x in rng.integers(200, 400, (6, 2)):
            frames[-1][y : y + 16, x : x + 16] += 5
    assert len(Film().show(*frames)) == 1


def test_a_busy_board_that_is_pushed_aside_is_not_mistaken_for_noise():
    table, film = backgammon_table(1_000_027), Film()
    film.show(*[table.picture()] * 3)
    film.show(*[np.roll(table.picture(), (30, 25), axis=(0, 1))] * 3)
    table.lay([4, 1, *TOP[2:]], BOTTOM)
    look = film.show(*[np.roll(table.picture(), (30, 25), axis=(0, 1))] * 6)[-1]
    assert look.sure
    assert sorted(look.counts) == sorted([4, 1, *TOP[2:], *BOTTOM])


def test_white_discs_stay_white_in_a_shadow_that_makes_them_as_dark_as_the_black():
    table, film = reversi_table(1_000_016), Film()
    (before,) = film.show(*[table.picture()] * 3)
    shaded = table.picture().copy()
    left = int(table.corners[:, 0].mean())
    shaded[:, left:] = shaded[:, left:] * 0.45
    assert before.rows in turns(MIDDLE_GAME)
    after = film.show(*[shaded] * 8)[-1]
    assert (after.squares.argmax(axis=2) == before.squares.argmax(axis=2)).all()


@pytest.mark.parametrize("light", [0.4, 0.6])
def test_play_is_followed_after_the_lamp_changes_over_a_quiet_table(film, table, light):
    film.show(*[table.picture()] * 20)
    film.show(*[cv2.convertScaleAbs(table.picture(), alpha=light)] * 10)
    table.lay(after := ["W.......", *MIDDLE_GAME[1:]])
    assert film.show(*[cv2.convertScaleAbs(table.picture(), alpha=light)] * 5)[-1].rows in turns(after)


def test_a_second_look_reads_a_table_on_which_nothing_seems_to_have_changed():
    table, film = backgammon_table(), Film()
    *_, before = film.show(*[table.picture()] * 20)
    assert film.show(*[table.picture()] * 10) == []
    film.watcher.look_again()
    *_, again = film.show(*[table.picture()] * 10)
    assert (again.likeliest_counts == before.likeliest_counts).all()
    assert film.show(*[table.picture()] * 10) == []


def test_specks_of_noise_do_not_put_off_a_second_look():
    table, film = backgammon_table(), Film()
    corners = np.array(film.show(*[table.picture()] * 20)[-1].corners)
    beside = corners + 0.09 * (corners - corners.mean(axis=0))
    spots = np.linspace(beside[0], beside[3], 12).astype(int)
    specked = [cv2.circle(table.picture().copy(), spot, 2, (255,) * 3, -1) for spot in spots]
    assert film.show(*specked) == []
    film.watcher.look_again()
    assert len(film.show(*specked[:4])) == 1

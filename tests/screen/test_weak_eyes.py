"""The drawn pixels, as they look with red-green colour blindness."""

from dataclasses import replace
from itertools import product

import numpy as np
import pygame
import pytest

from companion.language import LANGUAGES
from companion.presenter.colours import BAIZE, FELT, legible
from companion.presenter.pictures import BackgammonPicture, Mark, ReversiPicture
from companion.rules.player import Player
from companion.screen.boards.backgammon import BackgammonBoard
from companion.screen.boards.reversi import ReversiBoard
from companion.screen.kit import theme
from companion.screen.kit.canvas import Canvas
from companion.teaching.lessons.first_game import WORDS
from companion.teaching.lessons.rulebook import RULES
from companion.teaching.views import Teaching, Topic
from tools.screenshots.scenes import SCENES, WOOD, staged

# On linear RGB, at full severity: Machado, Oliveira and Fernandes, 2009.
EYES = {
    "typical": np.eye(3),
    "protanopia": np.array(
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]]
    ),
    "deuteranopia": np.array(
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]]
    ),
}
with_any_eyes = pytest.mark.parametrize("eyes", EYES)


def contrast(one, other, eyes):
    """WCAG's ratio, which asks 3 of shapes and 7 of text at its highest level."""

    def luminance(colour):
        share = np.asarray(colour)[..., :3] / 255
        linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
        return np.clip(linear @ EYES[eyes].T, 0, 1) @ (0.2126, 0.7152, 0.0722) + 0.05

    ratio = luminance(one) / luminance(other)
    return np.maximum(ratio, 1 / ratio)


def drawn(kind, picture, name):
    canvas = Canvas(pygame.Surface((480, 400)), 1, theme.THEMES[name])
    board = kind(canvas.box, picture, legible(WOOD, BAIZE) if kind is BackgammonBoard else FELT)
    board.draw(canvas)
    return board, pygame.surfarray.array3d(canvas.surface)


def at(pixels, point):
    return pixels[round(point[0]), round(point[1])]


@with_any_eyes
@pytest.mark.parametrize(
    ("name", "least", "players"), [("large", 3, Player), ("standard", 1.8, [Player.BLACK])]
)
def test_checkers_stand_out_from_both_kinds_of_point_and_from_the_board(eyes, name, least, players):
    for player in players:
        points = (1 if player is Player.WHITE else -1,) * 2 + (0,) * 22
        board, pixels = drawn(BackgammonBoard, BackgammonPicture(points), name)
        checker = at(pixels, board.area(0).at(0.5, 0.08))
        grounds = [board.area(2).at(0.5, 0.08), board.area(3).at(0.5, 0.08), board.ground.halves[0].centre]
        assert min(contrast(checker, at(pixels, ground), eyes) for ground in grounds) >= least


def plainness(disc, mark, name, eyes):
    """The share of its square's pixels that a mark changes by a contrast of 3."""
    plain = ReversiPicture((disc * 8,) * 8, wanted={(1, 1): Player.WHITE})
    marked = replace(plain, marks={(1, 1): mark}, urgent=mark in (Mark.FLIP, Mark.REMOVE))
    (board, before), (_same, after) = (drawn(ReversiBoard, each, name) for each in (plain, marked))
    return (contrast(before, after, eyes) >= 3).sum() / board.side**2


@with_any_eyes
def test_every_mark_is_plain_on_its_square_or_disc(eyes):
    assert plainness(".", Mark.LEGAL, "large", eyes) >= 0.08
    for mark in (Mark.PLACE, Mark.NOTICE, Mark.REMOVE):
        assert plainness(".", mark, "large", eyes) >= 0.2, mark
    for disc, mark, name in product("BW", (Mark.FLIP, Mark.REMOVE), theme.THEMES):
        assert plainness(disc, mark, name, eyes) >= 0.2, (disc, mark, name)


@with_any_eyes
@pytest.mark.parametrize("mark", [Mark.LEGAL, Mark.PLACE, Mark.NOTICE, Mark.WRONG])
def test_every_mark_is_plain_on_both_kinds_of_point(eyes, mark):
    plain = BackgammonPicture((2, 2, -2, -2) + (0,) * 20)
    board, before = drawn(BackgammonBoard, plain, "large")
    for place in range(4):
        after = drawn(BackgammonBoard, replace(plain, marks={place: mark}), "large")[1]
        assert (contrast(before, after, eyes) >= 3).sum() >= 0.2 * (2 * board.ground.radius) ** 2


@with_any_eyes
def test_large_text_has_a_contrast_of_seven(eyes):
    shade = theme.LARGE.shade
    inks = (theme.TEXT, theme.QUIET, theme.FAINT, theme.GOLD, theme.SKY, theme.MINT, theme.CORAL)
    pairs = [(ink, ground) for ink in inks for ground in (theme.NIGHT, theme.CARD)]
    pairs += [(theme.TEXT, theme.BRICK), (theme.GOLD, theme.BRICK), (theme.INK, theme.GOLD)]
    assert min(contrast(shade(ink), shade(ground), eyes) for ink, ground in pairs) >= 7


def test_in_large_text_every_screen_fits_and_a_games_words_are_never_small():
    for name in SCENES:
        canvas = staged(name, "nb", theme="large").ui.canvas
        assert canvas.overflows == [], name
        if name.startswith(("reversi", "backgammon", "tracker", "first", "lesson", "rules")):
            sentences = [size for text, size in canvas.sizes.items() if text.endswith((".", "?", "!"))]
            assert min(sentences, default=20) >= 20, name


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_rule_fits_beside_a_game_in_large_text(language):
    stage = staged("first-goal", language, theme="large")
    for game, rules in RULES.items():
        for name, rule in rules.items():
            text = WORDS.get((game, name), rule.text)
            stage.show(teaching=Teaching(topic=Topic.RULE, text=text, title=rule.title))
            assert stage.ui.canvas.overflows == [] and stage.ui.canvas.sizes[str(text)] >= 20


def test_every_choice_of_a_long_menu_can_be_had_in_large_text():
    stage = staged("settings-backgammon", theme="large")
    for name in ("Match length", "Match to 25", "Match length"):
        stage.choose(name)
    assert stage.state.settings.match_length == 25
    assert stage.ui.targets[stage.ui.page.focus].name == "Match to 25"

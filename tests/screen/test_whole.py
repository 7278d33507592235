"""The screen with the real loop, referees and tutor behind it."""

import random
from dataclasses import replace

import pygame
import pytest

from companion.settings import Settings, save_settings
from tests.app.rig import running


@pytest.fixture
def settings(data_folder):
    return lambda **chosen: save_settings(replace(Settings(first_start_done=True), **chosen), data_folder)


@pytest.mark.parametrize("game", ["reversi", "backgammon"])
def test_a_game_on_the_screen_is_played_with_buttons_alone_and_replayed(game, settings):
    settings(game=game, variant="6x6")
    with running() as rig:
        rig.choose("New game")
        rig.choose("Play on the screen")
        for _press in range(200):
            if rig.view.moves < 8:
                rig.press("cube" if rig.screen.ui.targets else rig.view.turn or "white")
        assert rig.view.moves == 8
        rig.press("help")
        for name in ("Home", "Past games", rig.table.session.id, "Replay"):
            rig.choose(next(each.name for each in rig.screen.ui.targets if each.name.startswith(str(name))))
        rig.press("cube")
        assert "8/8" in rig.screen.ui.canvas.written


@pytest.mark.parametrize("seed", range(2))
def test_no_jumble_of_presses_keys_and_touches_breaks_a_page(seed, settings):
    settings(mode="teach", language=["en", "nb"][seed % 2])
    rng, pages = random.Random(seed), set()
    with running() as rig:
        for _act in range(250):
            ui = rig.screen.ui
            match rng.randrange(6):
                case 0 | 1:
                    rig.screen.press(rng.choice(["white", "black", "cube", "help"]), held=rng.random() < 0.2)
                case 2:
                    key = rng.choice(
                        [pygame.K_LEFT, pygame.K_DOWN, pygame.K_RETURN, pygame.K_TAB, pygame.K_ESCAPE]
                    )
                    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, unicode="", mod=0))
                case _:
                    where = rng.randrange(800), rng.randrange(480)
                    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=where, button=1))
            rig.wait(rng.choice((0.1, 2)))
            pages.add(rig.page)
            assert ui.canvas.overflows == []
    assert len(pages) >= 6

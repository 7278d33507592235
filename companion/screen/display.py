"""The window or panel, turned in software because SDL's console driver cannot turn it."""

import logging
import os

import pygame

from companion.errors import NoDisplay
from companion.screen.kit.box import Point
from companion.screen.kit.canvas import HEIGHT, WIDTH, Canvas

log = logging.getLogger(__name__)


class Display:
    def __init__(self, fullscreen: bool, size: tuple[int, int] | None = None) -> None:
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver == "offscreen":  # SDL's silent choice when there is nothing to draw on
                raise pygame.error("no screen is connected")
            console = driver.lower() == "kmsdrm"
            if console:  # without vsync it flips pages in mid-scan, which has garbled Pi screens
                os.environ.setdefault("SDL_RENDER_VSYNC", "1")
            if fullscreen or console:
                pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
                pygame.mouse.set_visible(False)
            else:
                desktop = pygame.display.Info()
                roomy = desktop.current_w > 1280 and desktop.current_h > 800
                pygame.display.set_mode(size or ((1200, 720) if roomy else (WIDTH, HEIGHT)), pygame.RESIZABLE)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplay(f"No display: {error}") from error
        log.info("Drawing with SDL's %s driver", driver)
        pygame.display.set_caption("Tabletop companion")
        self._fitted: tuple[tuple[int, int], int] | None = None
        self._shown = False
        self.has_touch = driver != "cocoa"  # a Mac reports its trackpad as fingers
        self.fit(0)

    def fit(self, rotation: int) -> bool:
        """Match the canvas to the window, turned clockwise by `rotation`. Returns whether it changed."""
        window = pygame.display.get_surface()
        w, h = size = window.get_size()
        if (size, rotation) == self._fitted:
            return False
        self._fitted = size, rotation
        # Pages are wide, so a portrait panel is always drawn on sideways.
        sideways_panel = h > w and rotation % 180 == 0 and h >= 1.5 * w
        self.rotation = rotation + 90 * sideways_panel
        self.canvas = Canvas(pygame.Surface((h, w) if self.rotation % 180 else size).convert())
        return True

    def show(self) -> None:
        picture = self.canvas.surface
        if self.rotation:
            picture = pygame.transform.rotate(picture, -self.rotation)
        # The console driver makes its surface anew at the first flip, and so loses that frame.
        for _flip in range(1 if self._shown else 2):
            pygame.display.get_surface().blit(picture, (0, 0))
            pygame.display.flip()
        self._shown = True

    def locate_pixel(self, pixel: tuple[int, int]) -> Point:
        w, h = pygame.display.get_surface().get_size()
        return self.locate(pixel[0] / w, pixel[1] / h)

    def locate(self, x: float, y: float) -> Point:
        """Where on the canvas a point of the window falls. `x` and `y` run from 0 to 1."""
        for _quarter in range(self.rotation // 90):
            x, y = y, 1 - x
        return self.canvas.box.at(x, y)

    def close(self) -> None:
        pygame.display.quit()

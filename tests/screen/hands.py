"""Three people, each with one way of working the screen."""

from unittest.mock import patch

import pygame


class Touch:
    def __init__(self, stage):
        self.stage = stage

    def choose(self, *names):
        for name in names:
            self.stage.choose(name)

    def press(self, button):
        self.stage.touch(next(each.box.centre for each in self.stage.ui.shortcuts if each.name == button))

    def back(self):
        self.press("help")

    def menu(self):
        self.press("Menu")


class Buttons(Touch):
    def press(self, button):
        self.stage.press(button)

    def menu(self):
        self.stage.press("help", held=True)

    def moves(self):
        return [lambda: self.press("white"), lambda: self.press("black")]

    def confirm(self):
        self.press("cube")

    def reachable(self):
        """The moves that lead from the focus to each target that they can reach."""
        page = self.stage.ui.page
        start = page.focus
        routes, queue = {start: []}, [start]
        with patch.object(self.stage.screen, "_draw", return_value=False):  # trying moves needs no picture
            for focus in queue:
                for move in self.moves():
                    page.focus = focus
                    move()
                    if page.focus not in routes:
                        routes[page.focus] = [*routes[focus], move]
                        queue.append(page.focus)
        page.focus = start
        return routes

    def choose(self, *names):
        for name in names:
            index = next(nth for nth, each in enumerate(self.stage.ui.targets) if each.name.startswith(name))
            for move in self.reachable()[index]:
                move()
            self.confirm()


class Keyboard(Buttons):
    def press(self, button):
        self.stage.key(ord(button[0]), button[0])

    def back(self):
        self.stage.key(pygame.K_ESCAPE, "\x1b")

    menu = back

    def moves(self):
        return [
            lambda key=key: self.stage.key(key)
            for key in (pygame.K_DOWN, pygame.K_RIGHT, pygame.K_UP, pygame.K_LEFT)
        ]

    def confirm(self):
        self.stage.key(pygame.K_RETURN, "\r")


HANDS = [Buttons, Keyboard, Touch]

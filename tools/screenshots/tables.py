"""Games to draw: the real referees and tutor, given seeded dice and looks that are never in doubt."""

import random
import time
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from companion.analysis.decision import Strength
from companion.analysis.grading import Grade, reviewing
from companion.analysis.review import Review
from companion.analysis.subject import ReviewItem
from companion.engines.outside import Engines
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.game.state import Phase
from companion.referee import commands as c
from companion.referee.games import referee_for
from companion.referee.layout import Layout
from companion.referee.view import BackgammonView, GameView
from companion.rules import backgammon, reversi
from companion.rules.player import Player
from companion.settings import Settings
from companion.teaching.tutor import Tutor
from companion.teaching.views import Teaching
from vision.evidence import MOST_CHECKERS, BackgammonLook, Look, Palette, ReversiLook, Sight

WHITE, BLACK = Player.WHITE, Player.BLACK


class Table:
    def __init__(self, game: str, palette: Palette | None = None, **options: Any) -> None:
        self.rng, self.now, self.palette = random.Random(5), 0.0, palette
        agreed = replace(Options(electronic_dice=True), **options)
        self.referee = referee_for(game, agreed, lambda: self.rng.randint(1, 6))

    @property
    def view(self) -> Any:
        return self.referee.view

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.referee.tick(self.now, Sight.CLEAR)

    def do(self, command: c.Command) -> None:
        self.wait(3)
        self.referee.do(c.ByCompanion(command), self.now)  # both sides are played here

    def press(self, button: str) -> None:
        self.do(c.Press(c.Button(button)))

    def see(self, look: Look) -> None:
        self.wait(3)
        self.referee.see(replace(look, palette=self.palette), self.now)
        self.wait(0.1)

    def lay_discs(self, position: reversi.Position) -> None:
        self.see(discs_seen(position))

    def lay_checkers(self, position: backgammon.Position) -> None:
        """`position` is from the side of the player on turn."""
        black_on_turn = isinstance(self.view, BackgammonView) and self.view.mover is BLACK
        self.see(checkers_seen(position.swapped() if black_on_turn else position))


def discs_seen(position: reversi.Position) -> Look:
    discs = np.array([[".BW".index(disc) for disc in row] for row in position.rows])
    nowhere = np.zeros(discs.shape, bool)
    return ReversiLook(squares=_certain(discs, 3), hidden=nowhere, astray=nowhere)


def checkers_seen(position: backgammon.Position) -> Look:
    """`position` is from White's side."""
    white, black = position
    points = [Layout().point(WHITE, place) for place in range(24)]
    counts = np.array([white[point] - black[25 - point] for point in points])
    return BackgammonLook(
        points=_certain(counts + MOST_CHECKERS, 2 * MOST_CHECKERS + 1),
        bar=_certain(np.array([white[25], black[25]]), MOST_CHECKERS + 1),
        hidden=np.zeros(25, bool),
    )


class ReversiTable(Table):
    def __init__(self, moves: int, size: int = 8, **options: Any) -> None:
        super().__init__("reversi", size=size, **options)
        self.lay_discs(reversi.Position.start(reversi.Variant(size)))
        while self.view.moves < moves and not self.view.result:
            position = self.view.position
            square = self.rng.choice(position.legal_moves)
            if self.view.options.board is Board.SCREEN:
                self.do(c.MakeMove(position.name(square)))
            self.lay_discs(position.play(square))


class BackgammonTable(Table):
    def __init__(self, turns: int, length: int = 7, **options: Any) -> None:
        """The next player has rolled."""
        super().__init__("backgammon", length=length, **options)
        self.lay_checkers(backgammon.Position.start())
        self.roll()
        for _turn in range(turns):
            view = self.view
            if view.position:
                plays = view.position.legal_plays(view.dice)
                play = max(
                    plays, key=lambda play: sum(count > 1 for count in play.result.mover), default=None
                )
                if play and view.options.board is Board.SCREEN:
                    self.do(c.MakeMove(str(play)))
                elif play:
                    self.lay_checkers(play.result)
            if self.view.phase is Phase.MOVE:
                self.press(view.turn)
            self.roll()

    def roll(self) -> None:
        for _tie in range(9):
            if self.view.phase is not Phase.MOVE:
                self.press(self.view.turn or WHITE)


def _certain(values: Any, choices: int) -> Any:
    return (np.eye(choices)[values] + 1e-5) / (1 + choices * 1e-5)


def taught(views: list[GameView], hints: int = 0) -> Teaching | None:
    """What the tutor says, with its built-in engines, after these views and so many presses of Help."""
    with Tutor(Engines(), random.Random(1)) as tutor:
        for view in views:
            tutor.follow(view, Settings(), 0)
        for _press in range(hints):
            tutor.help()
        for second in range(3000):
            tutor.follow(views[-1], Settings(), second)
            if not (tutor.teaching and tutor.teaching.thinking):
                break
            time.sleep(0.01)
        return tutor.teaching


@cache
def review(game: str) -> Review:
    table = ReversiTable(60) if game == "reversi" else BackgammonTable(12)
    return glanced(table.referee.record)


def glanced(record: Record[Any]) -> Review:
    """A review by the built-in engine's quickest look."""

    def grade(item: ReviewItem) -> Grade:
        advice = item.decision.advice(Engines(), Strength.GLANCE) if item.decision else None
        return Grade(advice, item.roll.luck(Engines(), False) if item.roll and item.number < 3 else 0)

    return [*reviewing(record, grade)][-1]

"""Tables to play at without a camera: they turn boards written in ASCII, or as positions, into looks."""

from collections import deque

import numpy as np

from companion.game import events as e
from companion.game.codec import from_stored, to_stored
from companion.game.options import Options
from companion.referee.commands import Accept, Button, Press, SwapTurn
from companion.referee.games import referee_for, resume
from companion.referee.layout import Layout
from companion.rules import backgammon
from companion.rules.player import Player
from vision.evidence import BackgammonLook, Cube, Die, ReversiLook

WHITE, BLACK = Player.WHITE, Player.BLACK
SQUARES = {
    ".": (0.998, 0.001, 0.001),
    "B": (0.001, 0.998, 0.001),
    "W": (0.001, 0.001, 0.998),
    ",": (0.6, 0.2, 0.2),
    "b": (0.1, 0.6, 0.3),
    "w": (0.1, 0.3, 0.6),
    "#": (0.001, 0.001, 0.998),  # under a hand, which reads as anything
    "*": (0.4, 0.3, 0.3),  # a disc across the lines
}


def reversi_look(board, turns=0, **more):
    rows = board.split() if isinstance(board, str) else board
    marks = np.rot90(np.array([list(row) for row in rows]), turns)
    squares = np.array([[SQUARES[mark] for mark in row] for row in marks])
    sure = bool(np.isin(marks, list(".BW")).all())
    return ReversiLook(squares=squares, hidden=marks == "#", astray=marks == "*", sure=sure, **more)


def die(x, y, face, likelihood=0.995):
    """A die; with a tuple for `face` it is unclear between those."""
    faces = face if isinstance(face, tuple) else (face,)
    rest = (1 - likelihood) / max(6 - len(faces), 1)
    return Die(x, y, tuple(likelihood / len(faces) if n in faces else rest for n in range(1, 7)))


def backgammon_look(position, dice=(), layout=Layout(), misread=None, weak=(), hidden=(), **more):  # noqa: B008
    """`position` is White's. `misread` maps White's points to the signed counts read there."""
    white, black = position
    points, bar = np.full((24, 31), 1e-5), np.full((2, 16), 1e-5)
    for point in range(1, 25):
        truth = white[point] - black[25 - point]
        if white[point] and black[25 - point]:
            truth, rarer = sorted((white[point], -black[25 - point]), key=abs, reverse=True)
            more["intruders"] = np.eye(31)[15 + rarer * (np.arange(24) == layout.place(WHITE, point))] + 1e-5
        read, row = (misread or {}).get(point, truth), points[layout.place(WHITE, point)]
        if point in weak:
            row[truth + 15] = row[min(truth + 16, 30)] = row[max(truth + 14, 0)] = 0.4
        if 4 < abs(read) < 15:
            row[read + 15 + np.sign(read)] = 0.15 if abs(read) > 5 else 0.01  # as vision allows for a pile
        row[read + 15] = 1
    bar[0, white[25]] = bar[1, black[25]] = 1
    veil = np.zeros(25, dtype=bool)
    veil[[layout.place(WHITE, point) for point in hidden]] = True
    more.setdefault("covered", bool(hidden))
    points, bar = (rows / rows.sum(axis=1, keepdims=True) for rows in (points, bar))
    return BackgammonLook(
        points=points, bar=bar, dice=tuple(dice), hidden=veil, sure=not (weak or hidden), **more
    )


class Table:
    def __init__(self, game, dice=(), **options):
        self.faces = deque(dice)
        self.throw = self.next_face if dice else None
        self.referee = referee_for(game, Options(**options), self.throw)
        self.t = 0.0
        self.log = []

    def next_face(self):
        self.faces.rotate(-1)
        return self.faces[-1]

    @property
    def view(self):
        return self.referee.view

    def keep(self, events):
        self.log += events
        return [event.kind for event in events if not isinstance(event, e.ClockMark)]

    def wait(self, seconds, sight=None):
        kinds = []
        for _ in range(round(seconds * 2)):
            self.t += 0.5
            kinds += self.keep(self.referee.tick(self.t, sight))
        return kinds

    def see(self, look, seconds=1):
        """The kinds of event that this look brings about, if it stays for so long."""
        return self.keep(self.referee.see(look, self.t)) + self.wait(seconds)

    def do(self, command):
        return self.keep(self.referee.do(command, self.t))

    def press(self, *buttons):
        return [kind for button in buttons for kind in self.do(Press(Button(button)))]

    def finish(self):
        return self.keep(self.referee.finish(self.t))

    def restart(self):
        """Pull the plug: only what was stored is left, and time starts again."""
        self.referee = resume(
            [from_stored(to_stored(event)) for event in self.referee.record.events], self.throw
        )
        self.t = 0.0

    def last(self, kind):
        return next(event for event in reversed(self.log) if event.kind == kind)

    @property
    def reasons(self):
        return [event.reason for event in self.log if isinstance(event, e.Illegal)]

    @property
    def moves(self):
        return [event for event in self.referee.record.standing if isinstance(event, e.Move | e.PlayMade)]


class ReversiTable(Table):
    def __init__(self, **options):
        super().__init__("reversi", **options)

    def show(self, board, seconds=1, **more):
        return self.see(reversi_look(getattr(board, "rows", board), **more), seconds)


class BackgammonTable(Table):
    """`board` is White's side of what lies on the table, and `dice` what lies on the field."""

    def __init__(self, dice=(), layout=Layout(), **options):  # noqa: B008
        super().__init__("backgammon", dice, **options)
        self.layout, self.board, self.dice, self.cube = layout, backgammon.Position.start(), [], None
        self._spots = deque([(0.2, 0.45), (0.7, 0.5), (0.3, 0.55), (0.8, 0.42), (0.12, 0.52)])

    def show(self, seconds=1, **more):
        dice = more.pop("dice", self.dice)
        return self.see(backgammon_look(self.board, dice, self.layout, cube=self.cube, **more), seconds)

    def put_cube(self, where, seconds=1):
        """On the "field", at the "centre" of a side, at a player's end of it, or away with None."""
        near = 0.9 if self.layout.white_bottom else 0.1
        spots = {"field": (0.3, 0.5), "centre": (-0.06, 0.5), WHITE: (-0.06, near), BLACK: (-0.06, 1 - near)}
        turned = tuple(float(2**n == self.view.match.cube.value * 2) for n in range(1, 7))
        self.cube = Cube(*spots[where], chance=0.999, faces=turned) if where else None
        return self.show(seconds)

    def lay(self, white, black, turn=WHITE):
        """Join a game in this position."""
        self.show()
        self.board = backgammon.Position.of(white, black)
        self.show()
        self.do(Accept())
        if turn is BLACK:
            self.do(SwapTurn())

    def throw_dice(self, *faces):
        x, y = self._spots[0]
        self._spots.rotate(-1)
        self.dice = [die(x + 0.06 * index, y, face) for index, face in enumerate(faces)]

    def roll(self, *faces, **more):
        self.throw_dice(*faces)
        return self.show(**more)

    def shift(self, player, play):
        """Move checkers by hand, unseen."""
        own = self.board if player is WHITE else self.board.swapped()
        own = own.moved(backgammon.parse_steps(play))
        self.board = own if player is WHITE else own.swapped()

    def move(self, player, play, **more):
        self.shift(player, play)
        return self.show(**more)

    def lift(self, **more):
        self.dice = []
        return self.show(**more)

    def turn(self, player, faces, play):
        return self.roll(*faces) + self.move(player, play) + self.lift()

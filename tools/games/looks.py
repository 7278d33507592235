"""What a script would look like to perfect or to shaky vision. This tries the referee with no rendering."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.app.eye import Glimpse
from tools.games.script import Beat, Scene, Script
from tools.simulator.table import Hand
from vision.evidence import CLEAR, MOST_CHECKERS, BackgammonLook, Cube, Die, Look, ReversiLook, Sight

TICK = 0.1
SETTLE = 0.2
SECOND_LOOK = 0.5  # seconds after an unsure look
SURE = 0.995  # that a die or the cube is one
ARM = 0.16  # half an arm's width, as a share of the field


def glimpses(script: Script, doubt: float = 0.0) -> Iterator[Glimpse]:
    """`doubt` is the chance that one square or point is unclear in a look. For a die it is tenfold."""
    seer = _Seer(random.Random(f"looks {script.seed}"), doubt)
    see = seer.reversi if script.game == "reversi" else seer.backgammon
    seen: Beat | None = None
    sight, again = Sight.NO_BOARD, False
    for beat in script.beats:
        for tick in range(round((beat.end - beat.start) / TICK)):
            t, look = round(beat.start + tick * TICK, 1), None
            new = not seen or (beat.scene, beat.hands) != (seen.scene, seen.hands) or bool(beat.effects)
            if beat.dark:
                seen = None
                yield Glimpse(t, Sight.DARK)
                continue
            if not beat.still or (new and tick < round(SETTLE / TICK)):
                yield Glimpse(t, Sight.MOVING)
                continue
            if (new and beat is not seen) or (again and tick == round((SETTLE + SECOND_LOOK) / TICK)):
                seen, look = beat, see(beat.scene, beat.hands)
                sight = Sight.HAND if look.hidden.any() else Sight.CLEAR
                again = sight is Sight.CLEAR and not look.sure
            yield Glimpse(t, sight, look)


def _under(hands: Sequence[Hand], x: float, y: float) -> bool:
    reaching = (hand for hand in hands if not hand.turn)
    return any(abs(x - h.x) < ARM and (y > h.y - 0.05 if h.player else y < h.y + 0.05) for h in reaching)


class _Seer:
    def __init__(self, rng: random.Random, doubt: float) -> None:
        self.rng, self.doubt, self.quarter_turns = rng, doubt, rng.randrange(4)

    def likelihoods(self, true: int, choices: int, doubt: float) -> np.ndarray:
        """Nearly certain of the truth or, in doubt, torn between it and a neighbour that may even lead."""
        weights = np.full(choices, 1e-4)
        weights[true] = 1
        if self.rng.random() < doubt:
            weights[self.rng.choice([n for n in (true - 1, true + 1) if 0 <= n < choices])] = (
                self.rng.uniform(0.15, 2)
            )
        return weights / weights.sum()

    def reversi(self, scene: Scene, hands: Sequence[Hand]) -> Look:
        rows, size = scene["rows"], len(scene["rows"])
        squares = np.array(
            [[self.likelihoods(".BW".index(mark), 3, self.doubt) for mark in row] for row in rows]
        )
        centres = (np.arange(size) + 0.5) / size
        hidden = np.array([[_under(hands, x, y) for x in centres] for y in centres])
        astray = np.zeros_like(hidden)
        for row, column in scene.get("astray", ()):
            squares[row, column : column + 2] = (squares[row, column] + squares[row, column + 1]) / 2
            astray[row, column : column + 2] = True
        squares[hidden] = 1 / 3
        squares, hidden, astray = (np.rot90(array, self.quarter_turns) for array in (squares, hidden, astray))
        return ReversiLook(
            squares=squares, hidden=hidden, astray=astray, sure=bool(squares.max(axis=2).min() >= CLEAR)
        )

    def backgammon(self, scene: Scene, hands: Sequence[Hand]) -> Look:
        counts = [*scene["top"], *scene["bottom"]]
        points = np.array([self._point(count) for count in counts])
        bar = np.array([self.likelihoods(count, MOST_CHECKERS + 1, self.doubt) for count in scene["bar"]])
        spots = [((place % 12 + 0.5) / 12, 0.8 if place >= 12 else 0.2) for place in range(24)] + [(0.5, 0.5)]
        hidden = np.array([_under(hands, *spot) for spot in spots])
        points[hidden[:24]] = 1 / points.shape[1]
        intruders = (
            np.array([self._point(scene["intruders"].get(place, 0)) for place in range(24)])
            if scene["intruders"]
            else None
        )
        dice = [
            Die(die.x, die.y, tuple(self.likelihoods(die.face - 1, 6, max(10 * self.doubt, die.cocked))),
                (240,) * 3 if die.light else (40,) * 3, SURE, SURE * die.cocked)
            for die in (*scene["dice"], *scene.get("spare_dice", ()))
            if not _under(hands, die.x, die.y)
        ]  # fmt: skip
        lying = scene["cube"]
        cube = None
        if lying and not _under(hands, lying.x, lying.y):
            faces = tuple(self.likelihoods(lying.value.bit_length() - 2, 6, 10 * self.doubt))
            cube = Cube(lying.x, lying.y, chance=SURE, faces=faces)
        sure = not hidden.any() and min(points.max(axis=1).min(), bar.max(axis=1).min()) >= CLEAR
        if self.quarter_turns % 2:
            points, hidden[:24] = points[::-1], hidden[23::-1].copy()
            intruders = None if intruders is None else intruders[::-1]
            dice = [replace(die, x=1 - die.x, y=1 - die.y) for die in dice]
            cube = cube and replace(cube, x=1 - cube.x, y=1 - cube.y)
        covered = any(0 < hand.y < 1 for hand in hands)
        return BackgammonLook(
            points=points,
            bar=bar,
            intruders=intruders,
            hidden=hidden,
            dice=tuple(dice),
            cube=cube,
            covered=covered,
            sure=bool(sure),
        )

    def _point(self, count: int) -> np.ndarray:
        piled = abs(count) > 5
        return self.likelihoods(
            count + MOST_CHECKERS, 2 * MOST_CHECKERS + 1, self.doubt * (20 if piled else 1)
        )

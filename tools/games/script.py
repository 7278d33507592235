"""A game written down as what a camera would see, with the truth beside it."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.referee.commands import Button
from companion.rules.player import Player
from tools.simulator.stage import Stage
from tools.simulator.table import Hand

Json = dict[str, Any]
Spot = tuple[float, float]
Scene = dict[str, Any]  # the arguments of the table's `lay`

REACH = 0.3  # seconds for a hand to come in, or to go
PLAYING_PAST = 8.0  # seconds in which a slip that is left standing should be warned of
OUT_OF_SIGHT = 0.45  # how far from the field a hand begins
DISTURBANCES = ("hover", "lamp", "bump", "push", "lean in", "hand at the edge", "arm on the rim")
DARK_SECONDS = 30


class Beat(NamedTuple):
    """A stretch of time in which no piece moves. Hands glide from `hands` to `hands_then`."""

    start: float
    end: float
    scene: Scene
    hands: tuple[Hand, ...] = ()
    hands_then: tuple[Hand, ...] = ()
    effects: tuple[Callable[[Stage], None], ...] = ()  # done to the table as the beat begins
    fleeting: bool = False  # something is in flight, so the scene is never seen at rest
    dark: bool = False

    @property
    def still(self) -> bool:
        return self.hands == self.hands_then and not self.fleeting


class Touch(NamedTuple):
    """A hand goes to a spot, and then the table shows `scene`."""

    spot: Spot
    scene: Scene | None = None
    seconds: float = 0.2


class Pressed(NamedTuple):
    t: float
    button: Button
    dice: tuple[int, ...]  # what the electronic dice are to show, if this rolls them


@dataclass
class Script:
    game: str
    seed: int
    table: Callable[[tuple[int, int]], Stage]  # sets the table afresh, at a resolution
    settings: Json = field(default_factory=dict)
    beats: list[Beat] = field(default_factory=list)
    presses: list[Pressed] = field(default_factory=list)
    moves: list[Json] = field(default_factory=list)
    faults: list[Json] = field(default_factory=list)
    disturbances: list[Json] = field(default_factory=list)
    cube: list[Json] = field(default_factory=list)
    results: list[Json] = field(default_factory=list)  # of each game

    @property
    def seconds(self) -> float:
        return self.beats[-1].end if self.beats else 0.0

    @property
    def truth(self) -> Json:
        kept = ("game", "seed", "settings", "moves", "faults", "disturbances", "cube", "results", "seconds")
        return {name: getattr(self, name) for name in kept} | {"result": self.results[-1]}


class Director:
    """Writes a script, gesture by gesture."""

    def __init__(self, script: Script, scene: Scene) -> None:
        self.script, self.scene = script, scene
        self.rng = random.Random(f"{script.game} {script.seed}")
        self.seats = dict(zip(Player, self.rng.sample([0, 1], 2), strict=True))
        self._effects: list[Callable[[Stage], None]] = []
        self._idle_hand: Hand | None = None
        self._shadow = self._dark = False

    @property
    def now(self) -> float:
        return self.script.seconds

    @property
    def hurried(self) -> bool:
        """The last move has not been seen at rest. A slip on top of that could be read in several ways."""
        return bool(self.script.moves) and not self.script.moves[-1]["timed"]

    def wait(self, least: float, most: float | None = None) -> None:
        self._beat(self.rng.uniform(least, most or least))

    def flash(self, scene: Scene, seconds: float = 0.1) -> None:
        self.scene = scene
        self._beat(seconds, fleeting=True)

    def reach(self, player: Player, touches: Iterable[Touch], rest: float = 0.0) -> None:
        """One visit of a hand, which may `rest` where it last touched."""
        seat, touches = self.seats[player], list(touches)
        if self._idle_hand and self._idle_hand.player == seat and self.rng.random() < 0.5:
            self._idle_hand = None

        def away(spot: Spot) -> Hand:
            return Hand(spot[0], 1 + OUT_OF_SIGHT if seat else -OUT_OF_SIGHT, seat, 1.5)

        hand = away(touches[0].spot)
        for number, touch in enumerate(touches):
            # No hand lands twice on quite the same spot.
            x, y = (place + self.rng.uniform(-0.015, 0.015) for place in touch.spot)
            there = Hand(x, y, seat, 0.3)
            self._beat(touch.seconds if number else REACH, hand, there)
            hand, self.scene = there, touch.scene or self.scene
        if rest:
            self._beat(rest, hand, hand)
        self._beat(REACH, hand, away(touches[-1].spot))

    def press(self, button: Button, *dice: int) -> None:
        self.script.presses.append(Pressed(self.now, button, dice))

    def note(self, kind: str) -> None:
        self.script.disturbances.append({"kind": kind, "at": self.now})

    def fault(self, kind: str, player: Player, repair: Iterable[Touch], seconds: float = 4.0) -> None:
        """The table is wrong from now, and after a while is put right."""
        began = self.now
        for earlier in self.script.faults[-1:]:  # a warning from now on is not about a slip that stood
            earlier["to"] = min(earlier["to"], began - 0.6)
        self.wait(seconds)
        self.reach(player, repair)
        self.script.faults.append({"kind": kind, "from": began, "to": self.now})

    def left_standing(self, kind: str) -> None:
        """The table is wrong from now, and the players play on regardless."""
        self.script.faults.append(
            {"kind": kind, "from": self.now, "to": self.now + PLAYING_PAST, "stood": True}
        )

    def cube_action(self, kind: str, player: Player) -> None:
        self.script.cube.append({"event": kind, "player": player.value, "at": self.now})

    def moved(self, player: Player, timed: bool = True, **facts: object) -> None:
        self.script.moves.append({"player": player.value, **facts, "done_at": self.now, "timed": timed})

    def schedule(self, kinds: Iterable[str], turns: int) -> dict[int, str]:
        """Spread incidents over a game, at most one a turn."""
        kinds = list(kinds)[: max(turns - 3, 0)]
        return dict(zip(self.rng.sample(range(2, turns - 1), len(kinds)), kinds, strict=True))

    def disturb(self, kind: str, player: Player) -> None:
        """Something that is no part of the game, while `player` thinks."""
        self.note(kind)
        rng, seat = self.rng, self.seats[player.opponent]
        if kind == "hover":
            self.reach(
                player, [Touch((rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)))], rest=rng.uniform(1, 7)
            )
        elif kind == "hand at the edge":
            inside = rng.uniform(-0.1, 0.0)
            self._idle_hand = Hand(rng.random(), 1 - inside if seat else inside, seat, 0.0)
        elif kind == "arm on the rim":
            outside, side = rng.uniform(0.02, 0.08), rng.choice((-1, 1))
            x = 0.5 + side * rng.uniform(0, 0.3) * (1 if seat else -1)
            self._idle_hand = Hand(x, 1 + outside if seat else -outside, seat, 0.3, side * 1.3)
        elif kind == "darkness":
            self._dark = True
            self.wait(DARK_SECONDS)
            self._dark = False
        elif kind == "lean in":
            self._shadow = on = not self._shadow
            self._effects.append(lambda table: table.cast_shadow(on))
        else:
            self._effects.append({"lamp": Stage.switch_lamp, "bump": Stage.bump, "push": Stage.push}[kind])
        self.wait(1.2, 2.0)

    def _beat(
        self, seconds: float, hand: Hand | None = None, then: Hand | None = None, fleeting: bool = False
    ) -> None:
        idle = (
            (self._idle_hand,)
            if self._idle_hand and (not hand or hand.player != self._idle_hand.player)
            else ()
        )
        hands = ((*idle, hand), (*idle, then)) if hand and then else (idle, idle)
        end = round(self.now + seconds, 1)
        self.script.beats.append(
            Beat(self.now, end, self.scene, *hands, tuple(self._effects), fleeting, self._dark)
        )
        self._effects.clear()

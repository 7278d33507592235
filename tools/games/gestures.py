"""What hands do at a backgammon table: throw and lift dice, move checkers and the cube, and set up."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from companion.referee.commands import Button
from companion.referee.layout import BAR_PLACE, LAYOUTS, OFF_PLACE
from companion.rules.backgammon import BAR, OFF, Dice, Position, Step, Variant, shifts_between
from companion.rules.player import Player
from tools.games.players import Turn
from tools.games.script import Director, Scene, Script, Spot, Touch
from tools.simulator.table import BackgammonTable, Cube, Die

TRAYS = (0.1, 0.9)
CLOCK = (1.15, 0.5)


class Habits(NamedTuple):
    """How one table plays. The defaults are a club's."""

    throws: str = "right"  # in the thrower's right half, "anywhere" on the board, or "beside" it
    shared: bool = False  # a turn ends on the clock, and it is the opponent who picks the dice up
    heaps: bool = False  # borne-off checkers are piled on the empty half
    counts: bool = False  # White taps each point on the way, and pauses between the dice
    spare_dice: bool = False  # a second pair lies beside the board all evening
    variant: Variant = Variant.STANDARD

    @classmethod
    def of(cls, seed: int) -> "Habits":
        """Half of the seeds are families."""
        rng = Random(f"habits {seed}")
        if seed % 2 == 0:
            return cls(shared=seed % 5 > 2, spare_dice=rng.random() < 0.4)
        variant = rng.choice([Variant.STANDARD] * 4 + [Variant.NACKGAMMON, Variant.TAVLA])
        heaps, counts, spare_dice = (rng.random() < share for share in (0.5, 0.5, 0.2))
        return cls(rng.choice(["anywhere", "beside"]), False, heaps, counts, spare_dice, variant)

    def table(self, seed: int, resolution: tuple[int, int]) -> BackgammonTable:
        return BackgammonTable(seed, resolution, beside=self.throws == "beside")


CLUB = Habits()


class Gestures(Director):
    def __init__(self, script: Script, habits: Habits = CLUB) -> None:
        super().__init__(script, {"dice": (), "cube": None})
        self.electronic, self.habits, self.shared = (
            script.settings["dice"] == "electronic",
            habits,
            habits.shared,
        )
        self.layout = self.rng.choice(LAYOUTS)
        self.seats = {player: int(self.layout.white_bottom == (player is Player.WHITE)) for player in Player}
        colours = self.rng.choice([(True, False), (True, True), (False, False)])
        self.light_dice = dict(zip(Player, colours, strict=True))
        self.rehearsal = habits.table(script.seed, (160, 120))  # to find room for the dice
        self.scene = self.showing(Player.WHITE, habits.variant.start)
        if habits.spare_dice:
            spots = self.rehearsal.spare_spots()
            self.scene["spare_dice"] = tuple(Die(*spot, self.rng.randint(1, 6)) for spot in spots)

    def throw(self, turn: Turn, dice: Dice, kind: str | None, opening: bool = False) -> None:
        player = turn.player
        if self.electronic:
            high, low = sorted(dice, reverse=True)
            self.press(Button(player), *((low, high) if opening and player is Player.BLACK else (high, low)))
            self.wait(1.0, 1.8)
            return
        if self.shared:
            self.lift(player)
        owners = (player, player.opponent) if opening else (player, player)
        spots = self._room_for_dice(turn, owners, among_checkers=kind == "dice among checkers")
        colours = [self.light_dice[owner] for owner in (Player if self.shared else owners)]
        faces = sorted(dice, reverse=True)
        thrown = [Die(*spot, face, light) for spot, face, light in zip(spots, faces, colours, strict=True)]
        if kind == "cocked die":
            thrown[0] = replace(thrown[0], cocked=True)
        elif kind == "die off the board" and self.habits.throws == "right":
            x, y = self.rehearsal.cube_spot(None)[0], self.rng.choice([0.3, 0.7])
            thrown[0] = replace(thrown[0], x=x, y=y)
        elif kind == "die on the bar" and not (turn.before.mover[BAR] or turn.play.result.opponent[BAR]):
            thrown[0] = replace(thrown[0], x=0.5, y=self.rng.choice([0.25, 0.75]))
        elif kind == "die on a checker":
            x, y = self._on_checker(player) or spots[0]
            thrown[0] = replace(thrown[0], x=x, y=y, cocked=(x, y) == spots[0])
        if kind == "tumbling dice":
            self.reach(player, [Touch(spots[0])])
            for way in (0.12, 0.07, 0.03):
                rolling = [
                    replace(die, y=die.y + way, face=self.rng.randint(1, 6), cocked=way > 0.05)
                    for die in thrown
                ]
                self.flash(self.scene | {"dice": tuple(rolling)})
            self.scene = self.scene | {"dice": tuple(thrown)}
        else:
            self.reach(player, [Touch(spots[0], self.scene | {"dice": tuple(thrown)})])
        if kind != "missed turn":
            self.wait(1.0, 1.8)

    def push_dice(self, turn: Turn) -> None:
        spots = self._room_for_dice(turn, (turn.player,) * 2, among_checkers=False)
        lying = self.scene["dice"]
        pushed = tuple(replace(die, x=x, y=y) for die, (x, y) in zip(lying, spots, strict=True))
        self.reach(
            turn.player, [Touch((lying[0].x, lying[0].y)), Touch(spots[0], self.scene | {"dice": pushed})]
        )
        self.wait(0.5, 1.5)

    def step(self, player: Player, board: Position, steps: Sequence[Step], kind: str | None) -> None:
        """Make a play: some players in one visit of the hand, others a checker at a time."""
        if kind == "checker in hand":
            lifted = board.moved([Step(steps[0].start, OFF)])
            self.reach(player, self.carrying(player, board, lifted)[:2], rest=self.rng.uniform(0.5, 2.0))
            self.wait(0.5, 2.0)
        touches: list[Touch] = []
        hurried = kind in ("quick lift", "missed turn")
        counting = self.habits.counts and player is Player.WHITE and not hurried
        one_visit = hurried or (not counting and self.rng.random() < 0.6)
        for number, step in enumerate(steps, 1):
            after = board.moved([step])
            way = range(step.start, step.end, -1) if counting else [step.start]
            touches += [
                self._touch(player, board, point)._replace(seconds=0.2 + 0.3 * counting) for point in way
            ]
            touches.append(self._touch(player, after, step.end, show=True))
            board = after
            if number == len(steps) and kind == "quick lift":
                touches += self._gathering(touches[-1].scene or self.scene)
            if number == len(steps) or not one_visit:
                self.reach(player, touches)
                touches = []
                if not hurried:
                    self.wait(0.4, 4.0 if counting else 0.9)

    def end_turn(self, player: Player) -> None:
        if self.electronic:
            self.press(Button(player))
        elif self.shared and self.scene["dice"]:
            self.reach(player, [Touch(CLOCK)])
        self.lift(player.opponent if self.shared else player)

    def lift(self, player: Player) -> None:
        if self.scene["dice"]:
            self.reach(player, self._gathering(self.scene))

    def carrying(self, player: Player, board: Position, wanted: Position) -> list[Touch]:
        """From one board to another, whatever the rules say."""
        touches: list[Touch] = []
        for own, start, end in shifts_between(board, wanted):
            first, last = (point if own or point in (OFF, BAR) else BAR - point for point in (start, end))
            touches += [self._touch(player, board, first), self._touch(player, wanted, last)]
        return [*touches[:-1], touches[-1]._replace(scene=self.showing(player, wanted))]

    def cube_at(self, owner: Player | None, value: int) -> Cube:
        return Cube(*self.rehearsal.cube_spot(owner and self.seats[owner]), value if value > 1 else 64)

    def cube_on_field(self, value: int) -> Cube:
        self._rehearse()
        return Cube(*self.rehearsal.free_spot(self._generator(), self.rng.randrange(2)), value)

    def carrying_cube(self, cube: Cube | None) -> list[Touch]:
        """To a new place, or away."""
        first, last = (each or self.cube_at(None, 1) for each in (self.scene["cube"], cube))
        return [Touch((first.x, first.y)), Touch((last.x, last.y), self.scene | {"cube": cube})]

    def set_up(self, cube: Cube | None) -> None:
        """Both players put the checkers back a few points at a time, now and then for the other direction."""
        rng, chores = self.rng, []
        if rng.random() < 0.25:
            self.layout = replace(self.layout, homes_right=not self.layout.homes_right)
        start = self.showing(Player.WHITE, self.habits.variant.start)
        wanted, counts = [*start["top"], *start["bottom"]], [*self.scene["top"], *self.scene["bottom"]]
        places = [place for place in range(24) if counts[place] != wanted[place]]
        rng.shuffle(places)
        places.sort(
            key=lambda place: counts[place] * wanted[place] >= 0 and abs(counts[place]) < abs(wanted[place])
        )
        while places:
            chores.append([places.pop(0) for _ in range(min(rng.randint(2, 4), len(places)))])
        for chore in ("cube", "dice"):
            chores.insert(rng.randint(0, len(chores)), chore)
        for chore in chores:
            player = rng.choice(list(Player))
            if chore == "dice":
                self.lift(player)
            elif chore == "cube":
                if cube != self.scene["cube"]:
                    self.reach(player, self.carrying_cube(cube))
            else:
                touches = []
                for place in chore:
                    counts[place] = wanted[place]
                    laid = {"top": counts[:12], "bottom": counts[12:], "bar": (0, 0), "off": (0, 0)}
                    touches.append(Touch(self.rehearsal.place(place), self.scene | laid))
                self.reach(player, touches)
            self.wait(0.1, 0.9)
        self.wait(1.0, 3.0)

    def showing(self, player: Player, board: Position) -> Scene:
        white, black = board if player is Player.WHITE else board.swapped()
        counts, intruders = [0] * BAR_PLACE, {}
        for point in range(1, BAR):
            place, (light, dark) = self.layout.place(Player.WHITE, point), (white[point], -black[BAR - point])
            counts[place] = light + dark
            if light and dark:  # it is the mover who has come last
                intruders[place], counts[place] = (light, dark) if player is Player.WHITE else (dark, light)
        checkers = {"top": counts[:12], "bottom": counts[12:], "bar": (white[BAR], black[BAR])}
        heaped = (int(not self.layout.homes_right), self.seats[Player.WHITE]) if self.habits.heaps else None
        return (
            self.scene
            | checkers
            | {"off": (white[OFF], black[OFF]), "intruders": intruders, "heaped": heaped}
        )

    def _rehearse(self, **changes: object) -> None:
        self.rehearsal.lay(**self.scene | {"dice": ()} | changes)

    def _generator(self) -> np.random.Generator:
        return np.random.default_rng(self.rng.getrandbits(32))

    def _on_checker(self, player: Player) -> Spot | None:
        self._rehearse()
        return self.rehearsal.checker_spot(self._generator(), self.seats[player])

    def _room_for_dice(self, turn: Turn, owners: Sequence[Player], among_checkers: bool) -> list[Spot]:
        """On ground that the play will leave free."""
        before, after = (self.showing(turn.player, board) for board in (turn.before, turn.play.result))
        top, bottom = (
            [max(pair, key=abs) for pair in zip(before[row], after[row], strict=True)]
            for row in ("top", "bottom")
        )
        dice: list[Die] = []
        for owner in owners:
            self._rehearse(top=top, bottom=bottom, dice=dice, off=after["off"])
            half = self.seats[owner] if self.habits.throws == "right" else self.rng.randrange(2)
            if self.habits.throws == "beside":
                dice.append(Die(*self.rehearsal.spot_beside(self._generator()), 1))
            else:
                dice.append(Die(*self.rehearsal.free_spot(self._generator(), half, among_checkers), 1))
        return [(die.x, die.y) for die in dice]

    def _gathering(self, scene: Scene) -> list[Touch]:
        first, second = scene["dice"]
        return [Touch((first.x, first.y)), Touch((second.x, second.y), scene | {"dice": ()})]

    def _touch(self, player: Player, board: Position, point: int, show: bool = False) -> Touch:
        place = self.layout.place(player, point)
        tray = (1.05 if self.layout.homes_right else -0.05, TRAYS[self.seats[player]])
        if self.habits.heaps:
            tray = (0.3 if self.layout.homes_right else 0.7, (0.38, 0.62)[self.seats[player]])
        spot = tray if place == OFF_PLACE else self.rehearsal.place(place, max(board.mover[point] - 1, 0))
        return Touch((spot[0], spot[1]), self.showing(player, board) if show else None)

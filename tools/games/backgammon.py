"""A scripted game of backgammon."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.referee.commands import Button
from companion.referee.layout import BAR_PLACE, LAYOUTS, OFF_PLACE
from companion.rules.backgammon import (
    BAR,
    OFF,
    ROLLS,
    Dice,
    Match,
    Position,
    Reason,
    Step,
    Win,
    shifts_between,
)
from companion.rules.player import Player
from tools.games.players import Turn, play_out, roll, slip
from tools.games.script import DISTURBANCES, Director, Scene, Script, Spot, Touch
from tools.simulator.table import BackgammonTable, Cube, Die

SLIPS = {reason.replace("_", " "): reason for reason in Reason if reason is not Reason.LARGER_DIE}
HABITS = ("trial move", "checker in hand", "take-back")
WITH_REAL_DICE = (
    "quick lift",
    "cocked die",
    "tumbling dice",
    "dice among checkers",
    "quick roll",
    "missed turn",
)
CUBE_SIDES = (0.1, 0.9)


def backgammon_script(
    seed: int, buttons: bool = True, incidents: Mapping[int, str] | None = None, turns: Sequence[Turn] = ()
) -> Script:
    """With `buttons`, which a film cannot show, there are cube actions, and odd seeds use electronic dice."""
    settings = {"dice": "electronic" if buttons and seed % 2 else "real"}
    script = Script("backgammon", seed, lambda resolution: BackgammonTable(seed, resolution), settings)
    _Game(script, buttons).play(turns, incidents)
    return script


class _Game(Director):
    def __init__(self, script: Script, buttons: bool) -> None:
        super().__init__(script, {"dice": (), "cube": Cube(-0.05, 0.5) if buttons else None})
        self.buttons, self.electronic = buttons, script.settings["dice"] == "electronic"
        self.layout = self.rng.choice(LAYOUTS)
        self.seats = {player: int(self.layout.white_bottom == (player is Player.WHITE)) for player in Player}
        self.light_dice = dict(
            zip(Player, self.rng.choice([(True, False), (True, True), (False, False)]), strict=True)
        )
        self.rehearsal = BackgammonTable(script.seed, (160, 120))  # to find room for the dice
        self.match = Match()
        self.scene = self._showing(Player.WHITE, Position.start())

    def play(self, turns: Sequence[Turn], incidents: Mapping[int, str] | None) -> None:
        rng, scripted = self.rng, incidents is not None
        turns = turns or self._choose_game()
        kinds = ["die unplayed", "wrong distance", *rng.sample(sorted(SLIPS), 4), *HABITS, *DISTURBANCES]
        kinds += ["cup at the edge", "lamp", "lean in", *WITH_REAL_DICE * (not self.electronic)]
        plan = (
            dict(incidents)
            if incidents is not None
            else self.schedule(kinds + ["double"] * 2 * self.buttons, len(turns))
        )
        if not scripted and rng.random() < 0.4:
            plan[0] = "opening tie"
        due: list[str] = []
        self.wait(2.5)
        for number, turn in enumerate(turns):
            due += [plan[number]] if number in plan else []
            if turn.before.closed_out and self.script.seed % 8 < 4 and not self.electronic:
                self.note("closed out, no roll")
                continue
            kind = next((kind for kind in due if not self.hurried and self._has_room(kind, turn)), None)
            if kind:
                due.remove(kind)
            if kind == "double" and not self._double(turn.player, may_drop=number > 0.7 * len(turns)):
                break
            self._turn(turn, kind, opening=not number)
        else:
            result = self.match.result(turn.player, turn.play.result.win or Win.SINGLE)
            self.script.result = {"winner": result.winner.value, "points": result.points}
        self.wait(2.0)

    def _choose_game(self) -> list[Turn]:
        """One seed in four has a player closed out."""
        while True:
            turns = play_out(self.rng)
            if len(turns) < 80 and (self.script.seed % 4 or any(turn.before.closed_out for turn in turns)):
                return turns

    def _has_room(self, kind: str, turn: Turn) -> bool:
        if kind == "double":
            return not self.match.why_not_double(turn.player, turn.player)
        if kind == "cocked die" and turn.before.swapped().closed_out:
            return False  # it would pass for the closed-out player's own roll
        if kind in SLIPS:
            return slip(self.rng, turn, SLIPS[kind]) is not None
        if kind == "missed turn":  # unseen dice can be known only from a play that no other roll allows
            fits = [
                dice
                for dice in ROLLS
                if turn.play.result in [p.result for p in turn.before.legal_plays(dice)]
            ]
            return len(fits) == 1 and not turn.play.result.win
        if kind in ("trial move", "take-back"):
            return len(turn.before.legal_plays(turn.dice)) > 1 and turn.before.mover[OFF] < 10
        return bool(turn.play.steps) or kind in DISTURBANCES

    def _double(self, player: Player, may_drop: bool) -> bool:
        """False if it is dropped."""
        self.note("double")
        self.press(Button.CUBE)
        self.wait(1.5, 3.0)
        self.match = self.match.double(player)
        if may_drop and self.rng.random() < 0.5:
            self.press(Button.CUBE)
            self.script.result = {"winner": player.value, "points": self.match.drop().points}
            return False
        self.press(Button(player.opponent))
        self.match = self.match.take()
        side = CUBE_SIDES[self.seats[player.opponent]]
        self.reach(
            player.opponent,
            [Touch((-0.05, side), self.scene | {"cube": Cube(-0.05, side, self.match.cube.value)})],
        )
        self.wait(0.8, 1.4)
        return True

    def _turn(self, turn: Turn, kind: str | None, opening: bool) -> None:
        rng, (player, before, dice, play) = self.rng, turn
        if kind in DISTURBANCES:
            self.disturb(kind or "", player)
        elif kind and kind != "double":
            self.note(kind)
        if kind == "cup at the edge":
            spot = (rng.choice([-0.1, 1.1]), rng.uniform(0.2, 0.8))
            self.reach(player, [Touch(spot, self.scene | {"cup": spot})])
        elif kind == "opening tie":
            self._throw(turn, (rng.randint(1, 6),) * 2, kind, opening)
            self._lift(player)
        elif kind == "cocked die":
            self._throw(turn, next(d for d in iter(lambda: roll(rng), None) if before.legal_plays(d)), kind)
            self._lift(player)
        self._throw(turn, dice, None if kind == "cocked die" else kind, opening)
        wrong = slip(rng, turn, SLIPS[kind]) if kind in SLIPS else None
        if kind in ("trial move", "take-back"):
            other = rng.choice([other for other in before.legal_plays(dice) if other.result != play.result])
            self._step(player, before, other.steps, None)
            if kind == "take-back":
                self._end_turn(player)
            self.wait(1.0, 2.0)
            self.reach(player, self._carrying(player, other.result, before))
            self.wait(0.6, 1.2)
        if wrong:
            self.reach(player, self._carrying(player, before, wrong))
            self.wait(0.6, 1.0)
            self._end_turn(player)
            self.fault(kind or "", player, self._carrying(player, wrong, play.result))
        else:
            self._step(player, before, play.steps, kind)
            if kind != "quick lift":
                self._end_turn(player)
        hurried = kind in ("quick roll", "missed turn")
        self.moved(player, not hurried, dice=sorted(dice, reverse=True), position_id=play.result.id)
        if kind != "quick roll":
            self.wait(0.8, 1.4)

    def _throw(self, turn: Turn, dice: Dice, kind: str | None, opening: bool = False) -> None:
        player = turn.player
        if self.electronic:
            high, low = sorted(dice, reverse=True)
            self.script.throws += (low, high) if opening and player is Player.BLACK else (high, low)
            self.press(Button(player))
            self.wait(1.0, 1.8)
            return
        owners = (player, player.opponent) if opening else (player, player)
        faces = sorted(dice, reverse=True)
        spots = self._room_for_dice(turn, owners, among_checkers=kind == "dice among checkers")
        thrown = [
            Die(*spot, face, self.light_dice[who])
            for spot, face, who in zip(spots, faces, owners, strict=True)
        ]
        if kind == "cocked die":
            thrown[0] = replace(thrown[0], cocked=True)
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

    def _room_for_dice(self, turn: Turn, owners: Sequence[Player], among_checkers: bool) -> list[Spot]:
        """Each player throws to their right, on ground that the play will leave free."""
        before, after = (self._showing(turn.player, board) for board in (turn.before, turn.play.result))
        rows = (
            [max(pair, key=abs) for pair in zip(before[row], after[row], strict=True)]
            for row in ("top", "bottom")
        )
        top, bottom = rows
        dice: list[Die] = []
        for owner in owners:
            self.rehearsal.lay(top, bottom, dice=dice)
            rng = np.random.default_rng(self.rng.getrandbits(32))
            dice.append(Die(*self.rehearsal.free_spot(rng, self.seats[owner], among_checkers), 1))
        return [(die.x, die.y) for die in dice]

    def _step(self, player: Player, board: Position, steps: Sequence[Step], kind: str | None) -> None:
        """Make a play: some players in one visit of the hand, others a checker at a time."""
        if kind == "checker in hand":
            lifted = board.moved([Step(steps[0].start, OFF)])
            self.reach(player, self._carrying(player, board, lifted)[:2], rest=self.rng.uniform(0.5, 2.0))
            self.wait(0.5, 2.0)
        touches: list[Touch] = []
        one_visit = kind in ("quick lift", "missed turn") or self.rng.random() < 0.6
        for number, step in enumerate(steps, 1):
            after = board.moved([step])
            touches += [
                self._touch(player, board, step.start),
                self._touch(player, after, step.end, show=True),
            ]
            board = after
            if number == len(steps) and kind == "quick lift":
                touches += self._gathering(touches[-1].scene or self.scene)
            if number == len(steps) or not one_visit:
                self.reach(player, touches)
                touches = []
                if kind not in ("quick lift", "missed turn"):
                    self.wait(0.4, 0.9)

    def _end_turn(self, player: Player) -> None:
        if self.electronic:
            self.press(Button(player))
        self._lift(player)

    def _lift(self, player: Player) -> None:
        if self.scene["dice"]:
            self.reach(player, self._gathering(self.scene))

    def _gathering(self, scene: Scene) -> list[Touch]:
        first, second = scene["dice"]
        return [Touch((first.x, first.y)), Touch((second.x, second.y), scene | {"dice": ()})]

    def _carrying(self, player: Player, board: Position, wanted: Position) -> list[Touch]:
        """From one board to another, whatever the rules say."""
        own, start, end = shifts_between(board, wanted)[0]
        first, last = (point if own or point in (OFF, BAR) else BAR - point for point in (start, end))
        return [self._touch(player, board, first), self._touch(player, wanted, last, show=True)]

    def _touch(self, player: Player, board: Position, point: int, show: bool = False) -> Touch:
        place = self.layout.place(player, point)
        tray = (1.05 if self.layout.homes_right else -0.05, CUBE_SIDES[self.seats[player]])
        spot = tray if place == OFF_PLACE else self.rehearsal.place(place, max(board.mover[point] - 1, 0))
        return Touch((spot[0], spot[1]), self._showing(player, board) if show else None)

    def _showing(self, player: Player, board: Position) -> Scene:
        white, black = board if player is Player.WHITE else board.swapped()
        counts = [0] * BAR_PLACE
        for point in range(1, BAR):
            counts[self.layout.place(Player.WHITE, point)] = white[point] - black[BAR - point]
        return self.scene | {"top": counts[:12], "bottom": counts[12:], "bar": (white[BAR], black[BAR])}

"""A lesson's step on a backgammon board. The pupil plays White."""

from dataclasses import dataclass, replace
from typing import Any, Self

from companion.analysis.diagram import Diagram, Marks
from companion.language import N_
from companion.referee.layout import LAYOUTS, Layout
from companion.rules.backgammon import (
    BAR,
    CHECKERS,
    OFF,
    Cube,
    Dice,
    Play,
    Position,
    Reason,
    diagnose,
    landings,
    progress,
)
from companion.rules.player import Player
from companion.teaching.backgammon.marks import PUT_DOWN, STUCK, movable
from companion.teaching.exercise import Correctness, TableReading, Verdict
from companion.text import Text, phrase
from vision.evidence import BackgammonLook, Look

RULES = {
    Reason.BLOCKED_POINT: N_("You cannot land where Black has two or more checkers."),
    Reason.BAR_FIRST: N_("Your checker on the bar must come in first."),
    Reason.DIE_UNPLAYED: N_("You must use all your dice when there is a way to."),
    Reason.LARGER_DIE: N_("When you can play only one of the dice, it must be the larger."),
    Reason.WRONG_DISTANCE: N_("Count again: each die moves one checker just that many steps."),
    Reason.BACKWARDS: N_("That was backwards. White moves towards the lower numbers."),
    Reason.BEARING_OFF_EARLY: N_("You cannot bear that checker off yet."),
    Reason.BLOT_NOT_LIFTED: N_("Put the black checker that you hit on the bar."),
    Reason.OPPONENT_MOVED: N_("A black checker moves only when you land on it."),
    Reason.CHECKER_MISSING: N_("A checker is missing from the board."),
}
# A play that is being made by hand passes through these.
PASSING = {Reason.BLOT_NOT_LIFTED, Reason.OPPONENT_MOVED, Reason.CHECKER_MISSING}
TOO_MANY = phrase("There are too many checkers on the board.")
GO_ON = phrase("Good. Now play the rest of your roll.")


@dataclass(frozen=True)
class CheckerExercise:
    start: Position
    dice: Dice | None
    answers: tuple[Play, ...]
    notice: tuple[int, ...]
    cube: Cube | None
    route: bool
    trays: bool  # the checkers that are not on the board have been borne off, rather than left out

    @classmethod
    def of(cls, board: dict[str, Any], answers: tuple[str, ...], before: Position | None) -> Self:
        start = Position.start() if board.get("start") or not before else before
        if "white" in board:
            white, black = ({int(point): n for point, n in board[key].items()} for key in ("white", "black"))
            start = Position.of(white, black).checked()
        dice = (board["dice"][0], board["dice"][1]) if "dice" in board else None
        plays = (
            ([start.find_play(dice, answer) for answer in answers] or start.legal_plays(dice)) if dice else []
        )
        owner = Player(board["owner"]) if "owner" in board else None
        cube = Cube(board["cube"], owner) if "cube" in board else None
        notice = tuple(map(int, board.get("notice", "").split()))
        return cls(
            start, dice, tuple(plays), notice, cube, board.get("route", False), board.get("trays", False)
        )

    @property
    def solved(self) -> Position:
        return self.answers[0].result if self.answers else self.start

    def read(self, look: Look) -> TableReading[Position] | None:
        if not isinstance(look, BackgammonLook) or look.hidden.any():
            return None
        counts, bar = look.likeliest_counts.tolist(), look.bar.argmax(axis=1).tolist()

        def side(layout: Layout, player: Player) -> tuple[int, ...]:
            sign, waiting = (1, bar[0]) if player is Player.WHITE else (-1, bar[1])
            points = [max(sign * counts[layout.place(player, point)], 0) for point in range(1, BAR)]
            return max(CHECKERS - sum(points) - waiting, 0), *points, waiting

        tables = tuple(Position(side(layout, Player.WHITE), side(layout, Player.BLACK)) for layout in LAYOUTS)
        # A full point is always a little in doubt, as more might be piled on it.
        clear = all(
            seen is not None or abs(count) >= 5 for seen, count in zip(look.counts, counts, strict=True)
        )
        return TableReading(tables, clear and None not in look.on_bar)

    def misplaced(self, table: Position) -> tuple[int, ...]:
        return tuple(place for place in range(1, BAR + 1) if _at(table, place) != _at(self.start, place))

    def to_set_up(self, table: Position) -> Marks:
        def surplus(one: Position, other: Position) -> tuple[int, ...]:
            return tuple(
                place
                for place in range(1, BAR + 1)
                for has, needs in zip(_at(one, place), _at(other, place), strict=True)
                for _checker in range(has - needs)
            )

        return Marks(add=surplus(self.start, table), remove=surplus(table, self.start))

    def judge(self, table: Position, held: int | None, final: bool) -> Verdict:
        start, dice = self.start, self.dice
        if dice is None or not self.answers or (table == start and held is None and not final):
            return Verdict(Correctness.UNDER_WAY)
        if right := next((play for play in self.answers if play.result == table), None):
            return Verdict(Correctness.RIGHT, marks=Marks(made=right.steps))
        if held is not None:
            return self._lifted(dice, table, held)
        if max(map(sum, table)) > CHECKERS:
            return Verdict(Correctness.ILLEGAL, TOO_MANY, Marks(wrong=self.misplaced(table)))
        if not final and movable(start, dice, table):
            return Verdict(Correctness.UNDER_WAY, GO_ON)
        if (fault := diagnose(start, dice, table)) is None:
            return Verdict(Correctness.OTHER_MOVE)
        if not final:
            for point in range(BAR, OFF, -1):
                if table.mover[OFF] and progress(start, dice, put_back := _shifted(table, OFF, point)):
                    return self._lifted(dice, put_back, point)
            if fault.reason in PASSING:
                return Verdict(Correctness.UNDER_WAY, Text(RULES[fault.reason]))
        return Verdict(Correctness.ILLEGAL, Text(RULES[fault.reason]), Marks(wrong=self.misplaced(table)))

    def _lifted(self, dice: Dice, table: Position, point: int) -> Verdict:
        ends = landings(self.start, dice, table, point)
        return Verdict(Correctness.UNDER_WAY, PUT_DOWN if ends else STUCK, Marks(lifted=point, landings=ends))

    def places(self, table: Position, held: int | None) -> tuple[int, ...]:
        if held is None or self.dice is None:
            return tuple(point for point in range(BAR, OFF, -1) if table.mover[point])
        ends = {max(held - die, OFF) for die in self.dice} | set(landings(self.start, self.dice, table, held))
        return (*sorted(ends, reverse=True), held)

    def pick(self, table: Position, held: int | None, place: int) -> tuple[Position, int | None]:
        if held is None:
            return table, place if place in self.places(table, None) else None
        if not OFF <= place < BAR or place == held:
            return table, None
        table = _shifted(table, held, place)
        if table.against(place) == 1:
            table = _shifted(table.swapped(), BAR - place, BAR).swapped()
        return table, None

    def starts(self, table: Position) -> tuple[int, ...]:
        points = movable(self.start, self.dice, table) if self.dice else ()
        wanted = {step.start for play in self.answers for step in play.steps}
        return tuple(point for point in points if point in wanted) or points

    def diagram(self, table: Position, marks: Marks | None) -> Diagram:
        if any(table.mover[point] and table.against(point) for point in range(1, BAR)):
            table = self.start  # a point can be drawn in one colour only
        start, dice = self.start, self.dice
        marks = Marks() if marks is None else replace(marks, notice=self.notice, route=self.route)
        stage = progress(start, dice, table) if dice and table != start else None
        aside = (
            (0, 0)
            if self.trays
            else (min(start.mover[OFF], table.mover[OFF]), min(start.opponent[OFF], table.opponent[OFF]))
        )
        return Diagram(
            table, Player.WHITE, marks, dice or (), self.cube, stage.dice_left if stage else None, aside
        )


def _at(position: Position, place: int) -> tuple[int, int]:
    """White's checkers there, and Black's."""
    return position.mover[place], position.against(place) if place < BAR else position.opponent[BAR]


def _shifted(table: Position, start: int, end: int) -> Position:
    """With one of the mover's checkers put elsewhere, whatever stands there."""
    mover = list(table.mover)
    mover[start] -= 1
    mover[end] += 1
    return Position(tuple(mover), table.opponent)

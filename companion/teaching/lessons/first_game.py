"""The guided first game: each rule is told once, when it first comes up on the board."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from companion.analysis.diagram import Marks
from companion.game.state import Phase
from companion.referee.view import BackgammonView, GameView, ReversiView
from companion.rules.backgammon import BAR, OFF, Dice, Position, parse_steps, progress
from companion.rules.backgammon.steps import dice_to_play
from companion.rules.player import Player
from companion.teaching.lessons.rulebook import HOME, RULES
from companion.teaching.views import Teaching, Topic

ROUTE_MOVES = 6  # for so long, an arrow shows each player the way round
LAST_SQUARES = 4
GAMMON_NEAR = 10  # checkers borne off

Arising = Iterator[tuple[str, Marks]]  # rules by name, the most pressing first, with where they apply


class FirstGame:
    def __init__(self) -> None:
        self._told: set[tuple[str, str]] = set()
        self._view: GameView | None = None
        self._waiting: list[tuple[str, Marks]] = []
        self._shown: tuple[str, str] | None = None

    def rule(self, view: GameView) -> Teaching | None:
        """The one to tell now. It stays until `go_on`, or until the players make their next move."""
        if view is not self._view:
            if self._view and view.moves != self._view.moves:
                self.go_on()
            self._view, self._waiting = view, list(ARISING[view.game](view))
        for name, marks in self._waiting:
            if (view.game, name) not in self._told:
                self._shown, rule = (view.game, name), RULES[view.game][name]
                return Teaching(marks, Topic.RULE, rule.text, title=rule.title)
        self._shown = None
        return None

    def go_on(self) -> None:
        if self._shown:
            self._told.add(self._shown)


def with_route(teaching: Teaching, view: GameView) -> Teaching:
    learning = (
        view.moves < ROUTE_MOVES and view.phase is Phase.MOVE and view.turn is not view.options.companion
    )
    clear = teaching.topic in (None, Topic.GUIDE)
    return replace(teaching, marks=replace(teaching.marks, route=True)) if learning and clear else teaching


def _of_reversi(view: ReversiView) -> Arising:
    position = view.position
    if not view.moves:
        yield "goal", Marks()
    if view.phase is Phase.MOVE:
        yield "trap", Marks(legal=position.legal_moves)
        if view.last and view.last.player is view.turn:
            yield "pass", Marks()
        if view.moves:
            yield "names", Marks(notice=(position.square("c4"),))
        edges = (0, position.size - 1)
        for square in position.legal_moves:
            if len(lines := position.lines(square)) > 1 and view.turn is not view.options.companion:
                yield "lines", Marks(square=square, lines=lines)
            if all(index in edges for index in divmod(square, position.size)):
                yield "corner", Marks(notice=(square,))
    if view.result or position.empties <= LAST_SQUARES:
        yield "end", Marks()


def _of_backgammon(view: BackgammonView) -> Arising:
    if not view.moves:
        for name in ("goal", "direction"):
            yield name, Marks(notice=HOME, route=True, player=Player.WHITE)
    if view.phase is Phase.OPENING:
        yield "opening", Marks()
    dice = [die for die in view.dice if die]
    if view.phase is Phase.MOVE and view.position and len(dice) == 2:
        yield from _of_roll(view.position, (dice[0], dice[1]))
    if view.last and view.last.move:
        yield "notation", Marks(player=view.last.player, made=parse_steps(view.last.move))
    if min(view.off) == 0 and max(view.off) >= GAMMON_NEAR and view.moves:
        yield "gammon", Marks()


def _of_roll(position: Position, dice: Dice) -> Arising:
    plays = position.legal_plays(dice)
    steps = [step for play in plays for step in play.steps]
    own = [point for point in range(BAR, OFF, -1) if position.mover[point]]
    yield "dice", Marks()
    if position.mover[BAR]:
        yield "bar", Marks(notice=(BAR,))
    if dice[0] == dice[1]:
        yield "doubles", Marks()
    reached = {start - die for start in (own[:1] if position.mover[BAR] else own) for die in dice}
    if blocked := tuple(sorted(point for point in reached if point > OFF and position.against(point) > 1)):
        yield "blocked", Marks(notice=blocked)
    if blots := tuple(sorted({step.end for step in steps if step.hit})):
        yield "hit", Marks(notice=blots)
    if any(step.end == OFF for step in steps):
        yield "bearing off", Marks(notice=HOME)
        if max(dice) > own[0]:
            yield "big die", Marks(notice=(own[0],))
    elif (stage := progress(position, dice, position)) and len(stage.dice_left) < len(dice_to_play(dice)):
        yield "both dice", Marks()


ARISING: dict[str, Callable[[Any], Arising]] = {"reversi": _of_reversi, "backgammon": _of_backgammon}

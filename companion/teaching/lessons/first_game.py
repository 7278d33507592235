"""The rules of a guided first game: at most one a turn, when the learner meets it. None holds up the play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from companion.analysis.diagram import Marks
from companion.game.options import Board, colour
from companion.game.state import Phase
from companion.referee.view import BackgammonView, GameView, ReversiView
from companion.rules.backgammon import BAR, OFF, Dice, Position, progress
from companion.rules.backgammon.steps import dice_to_play
from companion.rules.player import Player
from companion.teaching.lessons.rulebook import HOME, RULES
from companion.teaching.views import Teaching, Topic
from companion.text import Text, phrase
from vision.evidence import Sight

ROUTE_MOVES = 6  # for so long, an arrow shows each player the way round
LAST_SQUARES = 6
# In place of the rulebook's words, where those need its picture or its numbers.
WORDS = {
    ("reversi", "goal"): phrase(
        "Whoever has the most discs at the end wins. You win discs by trapping them between two of your own."
    ),
    ("reversi", "corner"): phrase("You can take the marked corner! A disc there can never be flipped."),
    ("backgammon", "goal"): phrase(
        "It is a race. Follow the arrow home with all 15 checkers, and take them off. Be first, and you win."
    ),
    ("backgammon", "direction"): phrase(
        "The two colours go opposite ways. The arrow shows your way home. Nobody moves backwards."
    ),
    ("backgammon", "bar"): phrase(
        "Your checker was hit, and waits on the bar in the middle. It must come in before you move any other."
    ),
    ("backgammon", "bearing off"): phrase(
        "When all your checkers are home, you may move them off the board, into the tray at the side."
    ),
}

Arising = Iterator[tuple[str, Marks]]  # rules by name, the most pressing first, with where they apply


class FirstGame:
    def __init__(self) -> None:
        self._told: set[tuple[str, str]] = set()
        self._turn: object = None
        self._rule: tuple[str, Marks] | None = None

    def taught(self, teaching: Teaching, view: GameView) -> Teaching:
        """With this turn's rule and the way round, unless the tutor has something else to say."""
        if teaching.topic or teaching.thinking or not _waits_for_learner(view):
            return teaching
        if (turn := (view.game, view.moves, view.phase)) != self._turn:
            new = (each for each in ARISING[view.game](view) if (view.game, each[0]) not in self._told)
            self._turn, self._rule = turn, next(new, None)
        marks = replace(teaching.marks, route=view.moves < ROUTE_MOVES and view.phase is Phase.MOVE)
        if not self._rule:
            return replace(teaching, marks=marks)
        name, shown = self._rule
        self._told.add((view.game, name))
        if marks.square is None and marks.lifted is None:  # the piece in the hand comes first
            marks = replace(shown, legal=marks.legal, route=marks.route or shown.route)
        title, text = rule_words(view, name)
        return replace(teaching, marks=marks, topic=Topic.RULE, title=title, text=text)


def rule_words(view: GameView, name: str) -> tuple[Text, Text]:
    """The title and the text. The goal comes first, so its title says which colour is whose."""
    rule, companion = RULES[view.game][name], view.options.companion
    sides = (
        phrase("You are {colour}", colour=colour(companion.opponent))
        if companion
        else phrase("Choose a colour each")
    )
    return sides if name == "goal" else rule.title, WORDS.get((view.game, name), rule.text)


def _waits_for_learner(view: GameView) -> bool:
    unseen = view.options.board is Board.CAMERA and view.sight in (Sight.NO_BOARD, Sight.DARK)
    if view.warning or view.restoring or unseen or (isinstance(view, BackgammonView) and view.repair):
        return False
    learners = view.phase in (Phase.ROLL, Phase.MOVE) and view.turn is not view.options.companion
    return learners or view.phase is Phase.OPENING


def _of_reversi(view: ReversiView) -> Arising:
    position, last = view.position, view.position.size - 1
    yield "goal", Marks()
    if view.last and view.last.player is view.turn:
        yield "pass", Marks()
    places = {square: divmod(square, position.size) for square in position.legal_moves}
    # An example invites its move, so it keeps away from the edges, where a move may give a corner away.
    examples = [
        Marks(square=square, lines=position.lines(square))
        for square, place in places.items()
        if all(1 < index < last - 1 for index in place)
    ]
    yield "trap", examples[0] if examples else Marks()
    if corners := tuple(square for square, place in places.items() if {*place} <= {0, last}):
        yield "corner", Marks(notice=corners)
    yield from (("lines", example) for example in examples if len(example.lines) > 1)
    if position.empties <= LAST_SQUARES:
        yield "end", Marks()


def _of_backgammon(view: BackgammonView) -> Arising:
    companion, position = view.options.companion, view.position
    learner = view.turn or (companion.opponent if companion else Player.WHITE)
    way_home = Marks(notice=HOME, route=True, player=learner)
    if view.phase is not Phase.MOVE:
        yield "goal", way_home
    if position and position.mover[BAR]:
        yield "bar", Marks(notice=(BAR,), player=learner)
    if view.phase is Phase.ROLL:
        yield "direction", way_home
    if position and len(dice := [die for die in view.dice if die]) == 2 and view.phase is Phase.MOVE:
        yield from _of_roll(position, (dice[0], dice[1]))


def _of_roll(position: Position, dice: Dice) -> Arising:
    steps = [step for play in position.legal_plays(dice) for step in play.steps]
    own = [point for point in range(BAR, OFF, -1) if position.mover[point]]
    if steps:
        yield "dice", Marks()
    if any(step.end == OFF for step in steps):
        yield "bearing off", Marks()
    if dice[0] == dice[1] and len(steps) > 2:
        yield "doubles", Marks()
    if blots := tuple(sorted({step.end for step in steps if step.hit})):
        yield "hit", Marks(notice=blots)
    reached = {start - die for start in (own[:1] if position.mover[BAR] else own) for die in dice}
    if blocked := tuple(sorted(point for point in reached if point > OFF and position.against(point) > 1)):
        yield "blocked", Marks(notice=blocked)
    if max(dice) > own[0]:
        yield "big die", Marks()
    stage = progress(position, dice, position)
    if position.has_contact and stage and len(stage.dice_left) < len(dice_to_play(dice)):
        yield "both dice", Marks()


ARISING: dict[str, Callable[[Any], Arising]] = {"reversi": _of_reversi, "backgammon": _of_backgammon}

"""Help during a game: legal moves, hints in steps, a second chance, and a first game's rules."""

import random
from collections import defaultdict
from concurrent.futures import Future
from dataclasses import replace

from companion.analysis.decision import Advice, Decision, Fact, Strength, joined
from companion.analysis.diagram import Marks
from companion.game.options import Board, Mode
from companion.game.state import Phase
from companion.referee.commands import Button, Command, OfferTakeback, Press
from companion.referee.view import GameView
from companion.rules.player import Player
from companion.settings import Settings
from companion.teaching.backgammon.guide import TO_THE_BAR
from companion.teaching.games import GUIDES
from companion.teaching.lessons.first_game import FirstGame
from companion.teaching.opponent import Opponent
from companion.teaching.second_chance import Ration, second_chance
from companion.teaching.thinker import Thinker
from companion.teaching.views import Teaching, Topic
from companion.text import Text, phrase

TURNS = (Phase.ROLL, Phase.MOVE, Phase.DOUBLED, Phase.RESIGNING)


def hint_steps(thinker: Thinker, decision: Decision) -> tuple[Teaching, Teaching]:
    """The idea, and then the move."""
    advice = thinker.advice(decision, Strength.BEST)
    move = advice.best.move
    merit = decision.merit(move)
    answer = joined(phrase("Best: {move}.", move=decision.label(move)), decision.why(advice))
    return _steps(decision.diagram(move).marks, merit, answer, advice)


def first_hint_steps(
    thinker: Thinker, decision: Decision, open: tuple[str, ...], on_board: bool
) -> tuple[Teaching, Teaching]:
    """For a first game: the best way on from what is begun, with no notation or point numbers."""
    advice = thinker.advice(decision, Strength.BEST)
    move = next((each for each in advice.choices if each.move in open), advice.best).move
    merit = decision.merit(move)
    plain = move == advice.best.move and "point" not in merit.text.values
    marks = decision.diagram(move).marks
    why = TO_THE_BAR if on_board and any(step.hit for step in marks.steps) else merit.text if plain else None
    answer = joined(phrase("Try the move that the board shows."), why)
    return _steps(marks, merit, answer, advice)


def _steps(move: Marks, merit: Fact, answer: Text, advice: Advice) -> tuple[Teaching, Teaching]:
    engine = Text(advice.engine)
    return (
        Teaching(Marks(notice=merit.places), Topic.IDEA, merit.idea, engine),
        Teaching(move, Topic.HINT, answer, engine),
    )


class Coach:
    def __init__(self, thinker: Thinker, rng: random.Random) -> None:
        self.teaching: Teaching | None = None
        self.commands: list[Command] = []
        self.first_game = FirstGame()
        self._thinker = thinker
        self._opponent = Opponent(thinker, rng)
        self._view: GameView | None = None
        self._decision: Decision | None = None
        self._guide: tuple[Marks, Text | None] | None = None
        self._open: tuple[str, ...] | None = None
        self._hint_step = 0
        self._made: tuple[Decision, str] | None = None  # the last move, until it has been let stand
        self._offered: Teaching | None = None  # for that move
        self._rations: defaultdict[Player, Ration] = defaultdict(Ration)

    def follow(self, view: GameView | None, settings: Settings, now: float) -> None:
        if view and (view.options.board is Board.UNSEEN or not _wants_a_coach(view)):
            view = None
        if view is not self._view:
            self._notice(view)
        if view is None:
            self.teaching = None
            return
        if view.options.guided:
            settings = replace(settings, white_help="full", black_help="full", level=1)
        teaching = replace(self._teach(view, settings, now), opponent=view.options.companion)
        self.teaching = self.first_game.taught(teaching, view) if view.options.guided else teaching

    def help(self) -> None:
        if self.teaching and self.teaching.can_hint:
            self._hint_step = (self._hint_step + 1) % 3

    def answer(self, take_back: bool) -> None:
        if self._made and self.teaching and self.teaching.topic is Topic.OFFER:
            if take_back:
                self.commands += [OfferTakeback(), Press(Button(self._made[0].player.value))]
            self._made = None

    def _notice(self, view: GameView | None) -> None:
        before, faced = self._view, self._decision
        decision = GUIDES[view.game].decision(view) if view else None
        self._view, self._guide, self._open = view, None, None
        if decision != faced:
            self._decision, self._hint_step = decision, 0
        if view and before and (view.game, view.moves) == (before.game, before.moves):
            if view.phase is not before.phase:
                self._opponent.leave(before.phase)
            return
        self._made = self._offered = self._opponent.said = None
        if view and (
            view.result or view.moves < max((each.latest - 2 for each in self._rations.values()), default=0)
        ):
            self._rations.clear()  # another game is next, or has begun
        if view and before and faced and view.moves == before.moves + 1:
            move = GUIDES[view.game].move_made(view, faced)
            self._made = (faced, move) if move and len(faced.moves) > 1 else None

    def _teach(self, view: GameView, settings: Settings, now: float) -> Teaching:
        if view.warning or view.restoring:
            return Teaching()
        if offer := self._offer(view, settings):
            return offer
        if view.phase is Phase.OPENING:
            marks, text = GUIDES[view.game].guide(view)
            return Teaching(marks, guide=text)
        if view.turn is None or view.phase not in TURNS:
            return self._opponent.said or Teaching()
        if view.turn is view.options.companion:
            teaching, command = self._opponent.play(view, self._decision, settings.level, now)
            self.commands += [command] if command else []
            return teaching
        return self._advise(view, settings.help(view.turn) if view.options.mode is Mode.TEACH else "none")

    def _offer(self, view: GameView, settings: Settings) -> Teaching | None:
        if not self._made or view.options.mode is not Mode.TEACH or OfferTakeback not in view.allowed:
            return None
        player, companion = self._made[0].player, view.options.companion
        if player is companion or settings.help(player) != "full":
            return None
        if self._offered or not self._rations[player].is_due(view.moves):
            return self._offered
        thought = self._thinker.think(second_chance, *self._made)
        if not thought.done():
            # The companion waits with its answer, or there would be two moves to take back.
            return Teaching(thinking=True) if view.turn is companion else None
        if (found := thought.result()) and self._rations[player].spend(found[0], view.moves):
            title = phrase("A second chance for {name}", name=view.options.name(player))
            yours = phrase("A second chance for you")
            self._offered = replace(found[1], title=yours if companion else title, asked=player)
        return self._offered

    def _advise(self, view: GameView, level: str) -> Teaching:
        teaching = Teaching()
        if level in ("moves", "full"):
            marks, text = self._guide = self._guide or GUIDES[view.game].guide(view)
            teaching = Teaching(marks, guide=text)
        if said := self._opponent.said:
            explained = teaching.guide if view.phase is Phase.DOUBLED else None
            teaching = replace(said, marks=teaching.marks, text=joined(said.text, explained))
        decision = self._decision
        if level == "none" or not decision or not decision.moves:
            return teaching
        # With full help the move will be graded anyway, so the thinking may as well be done while they think.
        if self._hint_step or (level == "full" and view.phase is Phase.MOVE):
            thought = self._think_of_hint(view, decision)
            if self._hint_step and not thought.done():
                teaching = Teaching(teaching.marks, thinking=True)
            elif self._hint_step and (steps := thought.result()):
                hint = steps[self._hint_step - 1]
                rest = GUIDES[view.game].rest_of(view, hint.marks)
                teaching = _over(replace(hint, marks=rest), teaching.marks)
        return replace(teaching, can_hint=True)

    def _think_of_hint(
        self, view: GameView, decision: Decision
    ) -> "Future[tuple[Teaching, Teaching] | None]":
        if not (view.options.guided and self._hint_step):
            return self._thinker.think(hint_steps, decision)
        if self._open is None:
            self._open = GUIDES[view.game].still_open(view, decision)
        return self._thinker.think(first_hint_steps, decision, self._open, view.options.board is Board.CAMERA)


def _wants_a_coach(view: GameView) -> bool:
    return view.options.mode is Mode.TEACH or view.options.companion is not None


def _over(hint: Teaching, marks: Marks) -> Teaching:
    """A hint gives way to the piece in the player's hand, and an idea leaves the legal moves showing."""
    if marks.square is not None or marks.lifted is not None:
        return replace(hint, marks=replace(marks, steps=hint.marks.steps))
    return replace(hint, marks=replace(marks, notice=hint.marks.notice)) if hint.topic is Topic.IDEA else hint

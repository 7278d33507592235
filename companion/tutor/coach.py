"""Help during a game: legal moves, hints in steps, and a second chance after a blunder."""

import random
from dataclasses import replace

from companion.language import N_
from companion.referee.commands import Button, Command, OfferTakeback, Press
from companion.referee.options import Board, Mode
from companion.referee.text import Text
from companion.referee.view import Phase, View
from companion.settings import Settings
from companion.tutor.decision import Decision, Strength, joined
from companion.tutor.games import SUBJECTS
from companion.tutor.opponent import Opponent
from companion.tutor.thinker import Thinker
from companion.tutor.views import Marks, Teaching, Topic

DECIDED = 0.95  # a lead so big, both with the best move and with the one played, that neither matters
TURNS = (Phase.ROLL, Phase.MOVE, Phase.DOUBLED, Phase.RESIGNING)


def hint_steps(thinker: Thinker, decision: Decision) -> tuple[Teaching, Teaching]:
    """The idea, and then the move."""
    advice = thinker.advice(decision, Strength.BEST)
    move, engine = advice.best.move, Text(advice.engine)
    merit = decision.merit(move)
    answer = joined(Text.of(N_("Best: {move}."), move=decision.label(move)), merit.text, advice.outlook)
    return (
        Teaching(Marks(notice=merit.places), Topic.IDEA, merit.idea, engine),
        Teaching(decision.diagram(move).marks, Topic.HINT, answer, engine),
    )


def second_chance(thinker: Thinker, decision: Decision, move: str) -> Teaching | None:
    """The offer of a take-back, if the move was a blunder."""
    advice = thinker.advice(decision, Strength.BEST)
    settled = advice.of(move).lead > DECIDED or advice.best.lead < -DECIDED
    if advice.loss(move) < decision.blunder or settled:
        return None
    flaw = decision.flaw(move, advice.best.move)
    why = flaw.text if flaw else Text(N_("There was a much better move."))
    question = Text.of(N_("Take back {move}?"), move=decision.label(move))
    return Teaching(topic=Topic.OFFER, text=joined(question, why), engine=Text(advice.engine))


class Coach:
    def __init__(self, thinker: Thinker, rng: random.Random) -> None:
        self.teaching: Teaching | None = None
        self.commands: list[Command] = []
        self._thinker = thinker
        self._opponent = Opponent(thinker, rng)
        self._view: View | None = None
        self._decision: Decision | None = None
        self._guide: tuple[Marks, Text | None] | None = None
        self._hint_step = 0
        self._made: tuple[Decision, str] | None = None  # the last move, until it has been let stand

    def follow(self, view: View | None, settings: Settings, now: float) -> None:
        if view and (view.options.board is Board.UNSEEN or not _wants_a_coach(view)):
            view = None
        if view is not self._view:
            self._notice(view)
        if view is None:
            self.teaching = None
        else:
            self.teaching = replace(self._teach(view, settings, now), opponent=view.options.companion)

    def help(self) -> None:
        if self.teaching and self.teaching.can_hint:
            self._hint_step = (self._hint_step + 1) % 3

    def answer(self, take_back: bool) -> None:
        if self._made and self.teaching and self.teaching.topic is Topic.OFFER:
            if take_back:
                self.commands += [OfferTakeback(), Press(Button(self._made[0].player.value))]
            self._made = None

    def _notice(self, view: View | None) -> None:
        before, faced = self._view, self._decision
        decision = SUBJECTS[view.game].decision(view) if view else None
        self._view, self._guide = view, None
        if decision != faced:
            self._decision, self._hint_step = decision, 0
        if view and before and (view.game, view.moves) == (before.game, before.moves):
            if view.phase is not before.phase:
                self._opponent.leave(before.phase)
            return
        self._made = self._opponent.said = None
        if view and before and faced and view.moves == before.moves + 1:
            move = SUBJECTS[view.game].move_made(view, faced)
            self._made = (faced, move) if move and len(faced.moves) > 1 else None

    def _teach(self, view: View, settings: Settings, now: float) -> Teaching:
        if view.warning or view.restoring:
            return Teaching()
        if offer := self._offer(view, settings):
            return offer
        if view.phase is Phase.OPENING:
            marks, text = SUBJECTS[view.game].guide(view)
            return Teaching(marks, Topic.GUIDE if text else None, text)
        if view.turn is None or view.phase not in TURNS:
            return self._opponent.said or Teaching()
        if view.turn is view.options.companion:
            teaching, command = self._opponent.play(view, self._decision, settings.level, now)
            self.commands += [command] if command else []
            return teaching
        return self._advise(view, settings.help(view.turn) if view.options.mode is Mode.TEACH else "none")

    def _offer(self, view: View, settings: Settings) -> Teaching | None:
        if not self._made or view.options.mode is not Mode.TEACH or OfferTakeback not in view.allowed:
            return None
        player, companion = self._made[0].player, view.options.companion
        if player is companion or settings.help(player) != "full":
            return None
        thought = self._thinker.think(second_chance, *self._made)
        if not thought.done():
            # The companion waits with its answer, or there would be two moves to take back.
            return Teaching(thinking=True) if view.turn is companion else None
        return thought.result()

    def _advise(self, view: View, level: str) -> Teaching:
        teaching = Teaching()
        if level in ("moves", "full"):
            marks, text = self._guide = self._guide or SUBJECTS[view.game].guide(view)
            teaching = Teaching(marks, Topic.GUIDE if text else None, text)
        if said := self._opponent.said:
            explained = teaching.text if view.phase is Phase.DOUBLED else None
            teaching = replace(said, marks=teaching.marks, text=joined(said.text, explained))
        decision = self._decision
        if level == "none" or not decision or not decision.moves:
            return teaching
        # With full help the move will be graded anyway, so the thinking may as well be done while they think.
        if self._hint_step or (level == "full" and view.phase is Phase.MOVE):
            thought = self._thinker.think(hint_steps, decision)
            if self._hint_step and not thought.done():
                teaching = Teaching(teaching.marks, thinking=True)
            elif self._hint_step and (steps := thought.result()):
                teaching = _over(steps[self._hint_step - 1], teaching.marks)
        return replace(teaching, can_hint=True)


def _wants_a_coach(view: View) -> bool:
    return view.options.mode is Mode.TEACH or view.options.companion is not None


def _over(hint: Teaching, marks: Marks) -> Teaching:
    """A hint gives way to the piece in the player's hand, and an idea leaves the legal moves showing."""
    if marks.square is not None or marks.lifted is not None:
        return replace(hint, marks=replace(marks, steps=hint.marks.steps))
    return replace(hint, marks=replace(marks, notice=hint.marks.notice)) if hint.topic is Topic.IDEA else hint

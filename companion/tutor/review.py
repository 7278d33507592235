"""Who was ahead, and the biggest mistakes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.language import N_
from companion.records.files import Record
from companion.referee.options import Options
from companion.referee.text import Text
from companion.tutor.decision import Advice, Decision, joined
from companion.tutor.games import SUBJECTS
from companion.tutor.subject import Moment, for_white
from companion.tutor.views import Mistake, Review

MISTAKES = 3
WORTH_TELLING = 0.15  # of a blunder


@dataclass(frozen=True)
class _Slip:
    loss: float
    index: int
    moment: Moment
    advice: Advice


class Reviewer:
    """Works through a record one step at a time, so that a long one can be shown growing, or be left."""

    def __init__(self, record: Record) -> None:
        self._moments = list(SUBJECTS[record.game].moments(record))
        self._done = 0
        self._worst: list[_Slip] = []
        names = getattr(record, "names", ("", ""))
        self._names = Options(white_name=names[0], black_name=names[1])
        self.review = Review(record.game, names, (0.0,), progress=0.0 if self._moments else 1.0)

    def step(self, advise: Callable[[Decision], Advice]) -> Review:
        moment, review = self._moments[self._done], self.review
        if self._done and moment.game != self._moments[self._done - 1].game:
            review = replace(review, lead=(*review.lead, 0.0), starts=(*review.starts, len(review.lead)))
        index, lead = len(review.lead) - 1, review.lead[-1]
        if decision := moment.decision:
            advice = advise(decision)
            lead = for_white(decision.player, advice.of(moment.move).lead)
            review = replace(review, engine=review.engine or Text(advice.engine))
            if (loss := advice.loss(moment.move)) >= WORTH_TELLING * decision.blunder:
                slips = [*self._worst, _Slip(loss, index, moment, advice)]
                self._worst = sorted(slips, key=lambda slip: -slip.loss)[:MISTAKES]
        if moment.stood:
            review = replace(review, stood=(*review.stood, index))
        if moment.plotted:
            review = replace(review, lead=(*review.lead, lead))
        elif moment.result is not None:
            review = replace(review, lead=(*review.lead[:-1], moment.result))
        self._done += 1
        if self._done == len(self._moments):
            review = replace(review, mistakes=tuple(map(self._mistake, self._worst)))
        self.review = replace(review, progress=self._done / len(self._moments))
        return self.review

    def _mistake(self, slip: _Slip) -> Mistake:
        moment, decision, better = slip.moment, slip.moment.decision, slip.advice.best.move
        assert decision
        title = Text.of(
            N_("Game {game}, move {number}: {name}, {move}")
            if self._moments[-1].game > 1
            else N_("Move {number}: {name}, {move}"),
            game=moment.game,
            number=moment.number,
            name=self._names.name(decision.player),
            move=decision.label(moment.move),
        )
        instead = Text.of(N_("Better: {move}."), move=decision.label(better))
        flaw = decision.flaw(moment.move, better)
        text = (
            joined(flaw.text, instead)
            if flaw
            else joined(instead, decision.merit(better).text, slip.advice.outlook)
        )
        played = decision.diagram(moment.move)
        played = replace(played, marks=replace(played.marks, notice=flaw.places if flaw else ()))
        cost = decision.cost(slip.loss)
        shown = title, text, cost, played, decision.diagram(better)
        return Mistake(slip.index, decision.player, *shown, moment.move, better, slip.loss)

"""From the grades of a record's items to its review."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.analysis.decision import Advice, Decision, joined, why_better
from companion.analysis.games import SUBJECTS
from companion.analysis.review import ALTERNATIVES, Alternative, Mistake, Review, Scorecard, Tally
from companion.analysis.subject import ReviewItem, for_white
from companion.engines.outside import Engines
from companion.game.record import Record
from companion.language import N_
from companion.rules.player import SEATS, Player
from companion.text import Text, phrase

GOOD_FIND = 0.25  # of a blunder: how far the next best move must fall short for the best to earn praise
LEVEL_ESTIMATE = -3  # discs; an estimate above this may as well be a drawn game


@dataclass(frozen=True)
class Grade:
    """What the engines said of an item."""

    advice: Advice | None = None
    luck: float = 0.0


@dataclass(frozen=True)
class _Graded:
    index: int
    item: ReviewItem
    decision: Decision
    advice: Advice

    @property
    def loss(self) -> float:
        return self.advice.loss(self.item.move)

    @property
    def is_error(self) -> bool:
        return round(self.loss, 4) >= self.decision.least_error(self.advice)


def graded(item: ReviewItem, engines: Engines) -> Grade:
    advice = item.decision.graded(engines, item.move) if item.decision else None
    if advice:  # the other rough ones are of no use, and there may be hundreds
        kept = (*advice.choices[:2], advice.of(item.move), advice.choices[-1])
        advice = replace(
            advice, choices=tuple(each for each in advice.choices if each in kept or not each.rough)
        )
    return Grade(advice, item.roll.luck(engines, item.opening) if item.roll else 0.0)


def reviewing(record: Record[Any], grade: Callable[[ReviewItem], Grade], dealt: int = 0) -> Iterator[Review]:
    """The review as it grows. The last one is whole, and has a `progress` of 1."""
    subject = SUBJECTS[record.game]
    items = [
        replace(item, decision=None, roll=None) if item.number <= dealt else item
        for item in subject.items(record)
    ]
    options, companion = record.options, record.options.companion
    white = Scorecard(options.white_name, companion is Player.WHITE)
    black = Scorecard(options.black_name, companion is Player.BLACK)
    review = Review(record.game, (white, black), (0.0,), dealt=dealt, opening=subject.opening(record))
    choices: list[_Graded] = []
    luck = dict.fromkeys(Player, 0.0)
    for done, item in enumerate(items):
        yield replace(review, progress=done / len(items))
        if done and item.game != items[done - 1].game:
            review = replace(review, lead=(*review.lead, 0.0), starts=(*review.starts, len(review.lead)))
        index, lead, given = len(review.lead) - 1, review.lead[-1], grade(item)
        if item.decision and (advice := given.advice):
            choices.append(_Graded(index, item, item.decision, advice))
            lead = for_white(item.decision.player, advice.of(item.move).lead)
            review = replace(review, engines=tuple(dict.fromkeys((*review.engines, advice.engine))))
        if item.roll:
            luck[item.roll.player] += given.luck
        if item.stood:
            review = replace(review, stood=(*review.stood, index))
        if item.plotted:
            review = replace(review, lead=(*review.lead, lead))
        elif item.result is not None:
            review = replace(review, lead=(*review.lead[:-1], item.result))
    white, black = (
        _filled(replace(card, luck=luck[side]), [each for each in choices if each.decision.player is side])
        for card, side in zip(review.cards, SEATS, strict=True)
    )
    losing = _losing_move(choices, items[-1].result) if items and subject.PURE_SKILL else None
    errors = [each for each in choices if each.is_error or each is losing]
    yield replace(
        review,
        cards=(white, black),
        exact_from=next((each.index + 1 for each in choices if each.advice.exact), None),
        errors=tuple(
            _mistake(each, each is losing) for each in errors if each.decision.player is not companion
        ),
    )


def _filled(card: Scorecard, own: Sequence[_Graded]) -> Scorecard:
    def tally(chosen: Sequence[_Graded]) -> Tally:
        return Tally(sum(map(_counts, chosen)), sum((each.loss for each in chosen), 0.0))

    card = replace(
        card,
        moves=tally([each for each in own if not each.decision.of_cube]),
        cube=tally([each for each in own if each.decision.of_cube]),
        ending=tally([each for each in own if each.advice.exact]),
    )
    return card if card.companion else replace(card, praise=tuple(_praise([*filter(_counts, own)])))


def _counts(choice: _Graded) -> bool:
    return choice.decision.is_real(choice.advice, choice.item.move)


def _praise(own: Sequence[_Graded]) -> Iterator[Text]:
    """What went well among a player's real decisions. It is counted, and never said for politeness."""
    moves = [each for each in own if not each.decision.of_cube]
    if good := sum(not each.is_error for each in moves):
        yield phrase("Good moves: {good} of {count}.", good=good, count=len(moves))
    finds = [each for each in moves if each.advice.best.move == each.item.move]
    find = max(finds, key=lambda each: each.advice.margin, default=None)
    if find and find.advice.margin >= GOOD_FIND * find.decision.blunder:
        item, decision = find.item, find.decision
        said = phrase("Best find: {move}.", move=decision.label(item.move))
        yield joined(said, decision.merit(item.move).text)
    for part, text in (
        ([each for each in own if each.decision.of_cube], N_("Every cube decision was right.")),
        ([each for each in own if each.advice.exact], N_("The ending was played perfectly.")),
    ):
        if len(part) > 1 and not any(each.is_error for each in part):
            yield Text(text)


def _losing_move(choices: Sequence[_Graded], result: float | None) -> _Graded | None:
    """The loser's last move that gave away a game not yet lost."""
    for each in reversed(choices):
        advice, lost = each.advice, for_white(each.decision.player, result or 0) < 0
        alive = advice.best.score >= 0 or (
            not advice.best.proven and advice.best.score > LEVEL_ESTIMATE and each.is_error
        )
        if lost and alive and advice.of(each.item.move).score < 0 and each.loss >= 2:
            return each
    return None


def _mistake(error: _Graded, lost_game: bool) -> Mistake:
    item, decision, advice = error.item, error.decision, error.advice
    played, flaw = advice.of(item.move), decision.flaw(item.move, advice.best.move)
    others = [each for each in advice.choices[:ALTERNATIVES] if not each.rough and each is not played]
    proven = played.proven and advice.best.proven
    lost = N_("This move lost the game.") if proven else N_("This move probably lost the game.")
    return Mistake(
        error.index,
        item.game,
        item.number,
        decision.player,
        decision.id,
        item.move,
        tuple(
            Alternative(each.move, decision.label(each.move), each.score, decision.wins(each), each.gammons)
            for each in advice.choices
            if each is played or each in others[: ALTERNATIVES - 1]
        ),
        error.loss,
        joined(Text(lost) if lost_game else None, why_better(decision, advice, item.move)),
        decision.cost(advice, item.move),
        flaw.places if flaw else (),
        advice.exact,
        lost_game,
        not advice.crude,
    )

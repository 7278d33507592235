"""A backgammon match, as a review sees it."""

from collections.abc import Iterator, Sequence

from companion.analysis.backgammon.decision import DOUBLE, ROLL, CheckerPlay, Doubling, Taking, decision_in
from companion.analysis.decision import Decision
from companion.analysis.subject import ReviewItem, for_white
from companion.game.backgammon.plays import play_in
from companion.game.backgammon.state import MatchState
from companion.game.lines import Kind, Line
from companion.game.record import Record
from companion.rules.backgammon import Situation

PURE_SKILL = False


def decision_of(id: str) -> Decision:
    return decision_in(Situation.from_xgid(id))


def opening(record: Record[MatchState]) -> str:
    return ""


def items(record: Record[MatchState]) -> Iterator[ReviewItem]:
    for count, lines in enumerate(record.games, 1):
        yield from _game_items(count, lines)


def _game_items(count: int, lines: Sequence[Line[MatchState]]) -> Iterator[ReviewItem]:
    """Only what happened on a known board."""
    number = 0
    for line in lines:
        kind, player, match, made = line.entry.kind, line.entry.player, line.before.match, play_in(line)
        if kind is Kind.RESULT and number:
            yield ReviewItem(count, number, plotted=False, result=for_white(player))
        on_roll = match.doubler or player
        if not (player and on_roll and (board := made.board if made else line.before.position_of(on_roll))):
            continue
        now = Situation(board, match, on_roll)
        opening = line.before.opening
        may_double = not opening and not match.why_not_double(player, player)
        if made:
            number += 1
            if may_double:
                yield ReviewItem(count, number, Doubling(now), ROLL, plotted=False)
            play = CheckerPlay(Situation(board, match, player, line.entry.dice))
            move = next((move for move, each in play.plays.items() if each.result == made.play.result), "")
            yield ReviewItem(
                count, number, play if move else None, move, bool(made.fault), roll=play, opening=opening
            )
        elif kind is Kind.DOUBLE:
            yield ReviewItem(count, number + 1, Doubling(now) if may_double else None, DOUBLE)
        elif kind in (Kind.TAKE, Kind.DROP):
            yield ReviewItem(count, number + 1, Taking(now) if match.doubler else None, kind.value)

"""What a beginner at backgammon can be praised for or shown, the plainest first."""

from companion.analysis.backgammon.decision import CheckerPlay
from companion.analysis.backgammon.reasons import HOME
from companion.rules.backgammon import BAR, OFF
from companion.teaching.skill import Skill
from companion.text import phrase


def _hits(turn: CheckerPlay, move: str) -> bool:
    return turn.plays[move].result.opponent[BAR] > turn.situation.position.opponent[BAR]


def _makes_point(turn: CheckerPlay, move: str) -> bool:
    before, after = turn.situation.position, turn.plays[move].result
    had, has = (sum(count > 1 for count in each.mover[1:BAR]) for each in (before, after))
    return after.has_contact and has > had


def _is_safe(turn: CheckerPlay, move: str) -> bool:
    after = turn.plays[move].result
    return after.has_contact and 1 not in after.mover[1:BAR]


SKILLS = (
    Skill(
        "backgammon/04-hitting",
        _hits,
        phrase("You hit a checker, so that it had to start all over."),
        phrase("Here you could have hit a checker that stands alone. Can you find the move?"),
    ),
    Skill(
        "backgammon/10-making-points",
        _makes_point,
        phrase("You put two checkers together on a new point. There they are safe."),
        phrase("Here you could have put two checkers together on a new point. Can you find the move?"),
    ),
    Skill(
        "backgammon/11-playing-safe",
        _is_safe,
        phrase("You left no checker alone, so none could be hit."),
        phrase("Here you left a checker alone. Can you move so that none stands alone?"),
    ),
    Skill(
        "backgammon/07-bearing-off",
        lambda turn, move: turn.plays[move].result.mover[OFF],
        phrase("You took off as many checkers as you could."),
        phrase("Here you could have taken off more checkers. Can you find the move?"),
    ),
    Skill(
        "backgammon/01-the-race",
        lambda turn, move: sum(turn.plays[move].result.mover[: HOME + 1]),
        phrase("You brought home as many checkers as you could."),
        phrase("Here you could have brought more checkers home. Can you find the move?"),
    ),
)

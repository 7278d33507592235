"""Why to double or not, and why to take or drop. A figure is given only where it speaks for the advice."""

from companion.analysis.decision import Advice
from companion.engines.candidates import Candidate
from companion.language import N_
from companion.rules.backgammon import Match
from companion.rules.player import Player
from companion.text import Text, phrase

TOSS_UP = 0.002  # of equity, between the two answers
# Games in 100. With a chance to win in this window, the figure alone makes a double or a take plausible.
DOUBLES_FROM, WAITS_UP_TO = 55, 72
TAKES_FROM, DROPS_UP_TO = 20, 25
MANY_GAMMONS = 15


def for_doubling(advice: Advice, match: Match, player: Player) -> Text:
    wins, gammons, _lost = _in_100(advice.best)
    if _would_win_match(match, player.opponent):
        return phrase("A loss ends the match anyway, so doubling risks nothing.")
    if wins < DOUBLES_FROM:
        return _by_equity(advice, match)
    text = (
        N_("You win about {wins} games in 100, {gammons} of them with a gammon.")
        if gammons >= MANY_GAMMONS
        else N_("You win about {wins} games in 100.")
    )
    verdict = (
        N_("{chances} The other player should drop.")
        if advice.best.score >= 1
        else N_("{chances} That is enough to raise the stakes.")
    )
    return phrase(verdict, chances=phrase(text, wins=wins, gammons=gammons))


def for_waiting(advice: Advice, match: Match, player: Player) -> Text:
    wins, gammons, _lost = _in_100(advice.best)
    if advice.best.score > 1 and gammons:
        text = N_("Too good to double: play on for a gammon, which comes in about {gammons} games in 100.")
        return phrase(text, gammons=gammons)
    if wins <= WAITS_UP_TO:
        return phrase("You win about {wins} games in 100, which is too few to double on.", wins=wins)
    return _by_equity(advice, match)


def for_taking(advice: Advice, match: Match, player: Player) -> Text:
    wins, _gammons, _lost = _in_100(advice.best)
    if _would_win_match(match, player.opponent):
        return phrase("A drop would lose the match.")
    if wins >= TAKES_FROM:
        return phrase("You win about {wins} games in 100, which is enough to play on for.", wins=wins)
    return _by_equity(advice, match)


def for_dropping(advice: Advice, match: Match, player: Player) -> Text:
    wins, _gammons, lost = _in_100(advice.best)
    if wins <= DROPS_UP_TO:
        return phrase("You win about {wins} games in 100, which is too few to play on for.", wins=wins)
    if lost >= MANY_GAMMONS and not _would_win_match(match, player.opponent, times=2):
        return phrase("You would lose a gammon in about {lost} games in 100, at twice the stakes.", lost=lost)
    return _by_equity(advice, match)


def _in_100(choice: Candidate) -> tuple[int, int, int]:
    """The games won, the gammons won and the gammons lost."""
    won, lost = choice.gammons or (0, 0)
    return round(50 * choice.lead + 50), round(100 * won), round(100 * lost)


def _would_win_match(match: Match, player: Player, times: int = 1) -> bool:
    return 0 < match.rules.length <= match.score(player) + times * match.cube.value


def _by_equity(advice: Advice, match: Match) -> Text:
    if advice.margin < TOSS_UP:
        return phrase("It makes next to no difference.")
    text = (
        N_("That is worth {gain:.3f} more in equity.")
        if match.rules.money
        else N_("At this score that is worth {gain:.3f} more in equity.")
    )
    return phrase(text, gain=advice.margin)

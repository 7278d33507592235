"""Short matches, written as people would."""

from companion.game.draft import Change, Draft, Verb
from companion.game.events import Start
from companion.game.lines import Entry, Kind
from companion.game.options import Board, Options
from companion.game.record import Record
from companion.rules.player import Player

WHITE, BLACK = Player.WHITE, Player.BLACK


def turn(player, first, second, move):
    return Entry(Kind.TURN, player, (first, second), move)


def match(*entries, **options):
    start = Start("backgammon", Options(board=Board.SCREEN, **options))
    changes = [Change(Verb.INSERT, index, entry) for index, entry in enumerate(entries, 1)]
    return [start, *Draft(Record([start]), changes).appendix()]


def errors_on_both_sides():
    """Ada and Bo each play a roll badly, and then Bo drops a double that comes far too early."""
    plays = turn(BLACK, 3, 1, "24/20"), turn(WHITE, 4, 2, "24/18"), turn(BLACK, 6, 1, "13/7* 8/7")
    return match(
        *plays, Entry(Kind.DOUBLE, WHITE), Entry(Kind.DROP, BLACK), white_name="Ada", black_name="Bo"
    )

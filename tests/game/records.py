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

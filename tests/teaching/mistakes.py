from companion.game.lines import Entry, Kind
from tests.game.records import BLACK, WHITE, match, turn


def poor_game(**options):
    """Its events. Black plays a 6-1 badly, and then drops a double that came far too early."""
    plays = turn(WHITE, 3, 1, "8/5 6/5"), turn(BLACK, 6, 1, "8/2 6/5")
    return match(*plays, Entry(Kind.DOUBLE, WHITE), Entry(Kind.DROP, BLACK), **options)

"""A stored game, as lists show it."""

from dataclasses import dataclass
from datetime import date

from companion.game.options import Board, colour
from companion.language import N_, _, ngettext
from companion.rules.player import SEATS
from companion.storage.summaries import Summary

GAMES = {"reversi": N_("Reversi"), "backgammon": N_("Backgammon")}
MONTHS = N_("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")


@dataclass(frozen=True)
class Listed:
    id: int
    game: str
    title: str  # who played
    kind: str
    event: str
    day: str
    extent: str  # its moves, or its games where the board was not seen
    score: str
    finished: bool
    doubts: int


def listed(game: Summary) -> Listed:
    if game.board is not Board.UNSEEN:
        extent = ngettext("{count} move", "{count} moves", game.moves).format(count=game.moves)
    elif game.finished and not game.results:
        extent = _("Entered by hand")
    else:
        extent = ngettext("{count} game", "{count} games", game.results).format(count=game.results)
    score = "{}–{}".format(*game.score) if game.score else ""
    if game.on_time and game.winner:
        won = _("{name} won on time").format(name=names_of(game)[SEATS.index(game.winner)])
        score = " · ".join(filter(None, (score, won)))
    title, kind, day = " – ".join(names_of(game)), _(GAMES[game.game]), day_text(game.date)
    return Listed(game.id, game.game, title, kind, game.event, day, extent, score, game.finished, game.doubts)


def names_of(game: Summary) -> list[str]:
    return [name or str(colour(player)) for name, player in zip(game.names, SEATS, strict=True)]


def day_text(iso: str) -> str:
    """Of as much of 2025-12-31 as is known."""
    try:
        day = date.fromisoformat(iso)
    except ValueError:
        return iso
    return _("{day} {month} {year}").format(
        day=day.day, month=_(MONTHS).split()[day.month - 1], year=day.year
    )

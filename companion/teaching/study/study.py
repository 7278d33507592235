"""A study, and a place in it. Both are immutable, so the page can hold its own place and send it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from typing import Annotated, Any, Self

from msgspec import Meta

from companion.errors import CompanionError, Stale
from companion.formats.pasted import any_position
from companion.game.options import Board, Options, colour
from companion.game.record import Record
from companion.rules.backgammon import Situation, Variant
from companion.rules.errors import RulesError
from companion.rules.player import Player
from companion.rules.reversi import Position
from companion.teaching.study import backgammon, reversi
from companion.teaching.study.ply import SWAP, StudiedGame, StudiedPly
from companion.text import Text, phrase, text_of

STUDIED: dict[str, StudiedGame] = {"reversi": reversi, "backgammon": backgammon}
CHANGED = phrase("This game has been changed meanwhile. Look again.")

Written = Annotated[str, Meta(max_length=1000)]


@dataclass(frozen=True)
class Origin:
    """What to study: a stored game, from a line or from a position in it, or else a position alone."""

    game: Annotated[int, Meta(ge=1, lt=10**18)] | None = None
    line: int | None = None  # it opens before this line's move; with None, at the game's end
    position: Written = ""
    ways: Annotated[tuple[Written, ...], Meta(max_length=4)] = ()  # all that the camera's board may show


STARTS = {
    "reversi": Origin(position=reversi.id(Position.start())),
    "backgammon": Origin(position=Situation(Variant.STANDARD.start, turn=Player.WHITE).xgid),
}


@dataclass(frozen=True)
class Bookmark:
    at: int = 0  # one of the study's plies
    tried: Annotated[tuple[Written, ...], Meta(max_length=1000)] = ()  # the moves from there


@dataclass(frozen=True)
class PlayOn:
    """Begin a game against the companion, from the position that is shown."""

    side: Player  # the person's
    board: Board


@dataclass(frozen=True, eq=False)
class Study:
    game: str
    plies: tuple[
        StudiedPly, ...
    ]  # with no record, they are not a sequence but the ways in which a board may lie
    opening: Bookmark
    options: Options | None = None  # the record's
    side: Player = Player.WHITE  # whose home board is drawn at the bottom

    @classmethod
    def of_record(cls, record: Record[Any], origin: Origin) -> Self:
        """Raises CompanionError."""
        game = STUDIED[record.game]
        if not (plies := tuple(game.plies(record))):
            raise CompanionError(phrase("No moves were seen in this game."))
        if origin.position:
            found = [at for at, ply in enumerate(plies) if game.id(ply.position) == origin.position]
        else:
            found = [
                at for at, ply in enumerate(plies) if origin.line is not None and ply.line >= origin.line
            ]
            found.append(len(plies) - 1)
        if not found:
            raise Stale(CHANGED)
        side = game.turn(plies[found[0]].position) if origin.position else None
        return cls(record.game, plies, Bookmark(found[0]), record.options, side or Player.WHITE)

    @classmethod
    def of_position(cls, origin: Origin) -> Self:
        """Raises CompanionError."""
        written = origin.ways if origin.position in origin.ways else (origin.position,)
        with _explained():
            positions = [any_position(each) for each in written]
        if len(set(map(type, positions))) > 1:
            raise Stale(CHANGED)
        plies = tuple(
            StudiedPly(replace(each, match=replace(each.match, resignation=None)))
            if isinstance(each, Situation)
            else StudiedPly(each.past_any_pass())
            for each in positions
        )
        game = "backgammon" if isinstance(positions[0], Situation) else "reversi"
        side = STUDIED[game].turn(plies[0].position) or Player.WHITE
        return cls(game, plies, Bookmark(written.index(origin.position)), side=side)

    @property
    def rules(self) -> StudiedGame:
        return STUDIED[self.game]

    @property
    def is_seen(self) -> bool:
        """Its plies are the ways in which the camera's board may lie."""
        return not self.options and len(self.plies) > 1

    def name(self, player: Player) -> str | Text:
        if self.options and self.options.companion is player:
            return phrase("The companion")
        return self.options.name(player) if self.options else colour(player)

    def can_swap(self, position: Any) -> bool:
        turn = self.rules.turn(position)
        try:
            return self.rules.turn(self.rules.after(position, SWAP)) is not turn
        except RulesError:
            return False

    def position(self, mark: Bookmark) -> Any:
        """Raises CompanionError for a bookmark that is not of this study."""
        if not 0 <= mark.at < len(self.plies):
            raise Stale(CHANGED)
        with _explained():
            return reduce(self.rules.after, mark.tried, self.plies[mark.at].position)

    def played(self, mark: Bookmark) -> str | None:
        """What was done here in the game."""
        return None if mark.tried else self.plies[mark.at].move

    def moved(self, mark: Bookmark, *moves: str) -> Bookmark:
        """The move that was played keeps to the game."""
        for move in moves:
            on = self.skipped(mark, 1) if move == self.played(mark) else None
            follows = on and self.plies[on.at].game == self.plies[mark.at].game
            mark = on if on and follows else Bookmark(mark.at, (*mark.tried, move))
        return mark

    def back(self, mark: Bookmark) -> Bookmark | None:
        return Bookmark(mark.at, mark.tried[:-1]) if mark.tried else self.skipped(mark, -1)

    def skipped(self, mark: Bookmark, plies: int) -> Bookmark | None:
        """As far along the game as it goes. None if that is no way at all."""
        at = min(max(mark.at + plies, 0), len(self.plies) - 1)
        return Bookmark(at) if self.options and at != mark.at else None


@contextmanager
def _explained() -> Iterator[None]:
    """What the rules refuse here was typed or sent by a person, who is to be told."""
    try:
        yield
    except RulesError as error:
        raise CompanionError(text_of(error)) from None

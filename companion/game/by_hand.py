"""A result from another board, as a record that holds nothing else."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from msgspec import Meta

from companion.errors import CompanionError
from companion.game import events as e
from companion.game.options import Board, Name, Options
from companion.game.record import Record
from companion.rules.player import Player
from companion.text import phrase

Count = Annotated[int, Meta(ge=0, le=100)]


@dataclass(frozen=True)
class HandResult:
    event: Name
    game: Literal["reversi", "backgammon"] = "backgammon"
    white_name: Name = ""
    black_name: Name = ""
    score: tuple[Count, Count] = (0, 0)  # discs, or match points

    def events(self) -> list[e.Event]:
        """Raises CompanionError. A match is stored as beginning where it ended, so no game is made up."""
        white, black = self.score
        names = self.white_name.strip(), self.black_name.strip()
        if not all(names) or names[0].casefold() == names[1].casefold():
            raise CompanionError(phrase("Name both players first."))
        winner = None if white == black else Player.WHITE if white > black else Player.BLACK
        options = Options(board=Board.UNSEEN, white_name=names[0], black_name=names[1], event=self.event)
        if self.game == "reversi" and 0 < white + black <= 100:
            return [e.Start(self.game, options), e.GameOver(winner, black=black, white=white)]
        if self.game == "reversi" or not winner:
            raise CompanionError(phrase("A game cannot end {white}–{black}.", white=white, black=black))
        options = replace(options, length=max(self.score), score=self.score)
        return [e.Start(self.game, options), e.GameOver(winner, points=0, score=self.score)]


def is_by_hand(record: Record[Any]) -> bool:
    """No game that was tracked is worth nothing, or has discs that nobody saw."""
    unseen = record.options.board is Board.UNSEEN
    return unseen and any(over.points == 0 or over.black is not None for over in record.results)

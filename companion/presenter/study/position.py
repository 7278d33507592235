"""What a study's scene needs of one game. `reversi` and `backgammon` each provide it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from companion.analysis.decision import Advice
from companion.presenter.choices import Choice, Question
from companion.presenter.pictures import Picture, ShownDie
from companion.referee.view import Arrow
from companion.rules.player import Player
from companion.teaching.study.study import Bookmark, Study


class Studied(NamedTuple):
    """A place in a study, with its scores once there are any."""

    study: Study
    mark: Bookmark
    position: Any
    advice: Advice | None

    @property
    def played(self) -> str | None:
        return self.study.played(self.mark)

    def moved(self, *moves: str) -> Bookmark:
        return self.study.moved(self.mark, *moves)

    def name(self, player: Player) -> str:
        return str(self.study.name(player))


@dataclass(frozen=True)
class ScoredMove:
    label: str
    action: Bookmark | Question | None
    score: str = ""
    loss: str = ""  # against the best
    note: str = ""  # the chances after it, or whether its score is exact
    best: bool = False
    played: bool = False
    place: int | None = None  # its square
    arrows: tuple[Arrow, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PositionScene:
    """The part of a study's scene that differs between the games. Pairs are (white, black)."""

    board: Picture
    dice: tuple[ShownDie, ...] = ()
    scores: tuple[str, str]
    notes: tuple[str, str] = ("", "")
    match: str = ""
    prompt: str
    moves: tuple[ScoredMove, ...] = ()  # the best first, but for the cube's, which keep their order
    verdict: str = ""
    onward: Choice | None = None  # the way on, where no game leads the way
    changes: tuple[Choice, ...] = ()  # of the position itself
    ids: Mapping[str, str]


class StudyPresenter(Protocol):
    def position_scene(self, studied: Studied) -> PositionScene: ...

    def label(self, move: str) -> str:
        """Of a move that was played or tried."""

"""What the presenter needs of one game. `reversi` and `backgammon` each provide it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from companion.analysis.diagram import Diagram, Marks
from companion.game.lines import Entry, Kind, Line
from companion.game.options import Board, Options
from companion.presenter.choices import Choice, Question, Spot
from companion.presenter.colours import Colours
from companion.presenter.dice_counts import DiceCount
from companion.presenter.pictures import Picture, ShownCube, ShownDie
from companion.rules.player import Player


@dataclass(frozen=True, kw_only=True)
class TableScene:
    """The part of a scene that differs between the games. Pairs are (white, black)."""

    board: Picture | None  # None for a board that is not followed
    scores: tuple[str, str] = ("", "")
    notes: tuple[str, str] = ("", "")
    last_move: str = ""
    match: str = ""
    crawford: bool = False
    outlook: str = ""  # after a result, what is special about the next game
    dice: tuple[ShownDie, ...] = ()
    throws: int = 0  # changes with each throw of the companion's own dice, which tumble
    cube: ShownCube | None = None
    dice_counts: tuple[DiceCount, ...] = ()
    spots: tuple[Spot, ...] = ()  # for choosing a move on the drawn board
    done: Choice | None = None  # ends a play that was made on those
    urgent: bool = False  # the prompt is as important as a warning


class Presenter(Protocol):
    COLOURS: Colours
    SETTINGS: dict[Board, tuple[str, ...]]  # those of its own that can change in the middle of a game
    CORRECTING: str  # how to choose what the camera has wrong
    CAN_DRAW: bool

    def table(self, view: Any, marks: Marks, choosing: bool) -> TableScene:
        """`choosing`: a person is to move on the drawn board."""

    def correctable(self, view: Any) -> tuple[Spot, ...]:
        """The action of each is to be given to `question_about`."""

    def question_about(self, spot: Spot) -> Question: ...

    def wins(self, options: Options) -> Mapping[int, tuple[str, str]]:
        """Each size of win, with its name and its meaning if it needs them."""

    def worth(self, view: Any, winner: Player, times: int) -> str:
        """What such a win would score now."""

    def rules_text(self, options: Options) -> str: ...

    def diagram_picture(self, diagram: Diagram) -> Picture: ...

    def diagram_places(self, picture: Any) -> Mapping[int, tuple[int, str]]:
        """Each of the diagram's own places, with where it is drawn and what it is called."""

    def kinds(self, options: Options) -> tuple[Kind, ...]:
        """The lines that a person may write."""

    def game_heading(self, number: int) -> str: ...

    def line_picture(self, line: Line[Any]) -> Picture | None: ...

    def line_scores(self, state: Any) -> tuple[int, int]: ...

    def line_ids(self, entry: Entry, before: Any) -> Mapping[str, str]:
        """Of the position that the line's player faced, by the name of the kind of ID."""

"""What the players agree on before they begin."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta

from companion.errors import CompanionError
from companion.rules.backgammon import Match, Rules, Variant
from companion.rules.backgammon.match import LONGEST_MATCH
from companion.rules.player import Player
from companion.text import Text, phrase

Name = Annotated[str, Meta(max_length=100)]
Points = Annotated[int, Meta(ge=0, le=LONGEST_MATCH)]

PATIENCE = 4.0
TEACHING_PATIENCE = 20.0


def colour(player: Player) -> Text:
    return phrase("White") if player is Player.WHITE else phrase("Black")


class Mode(StrEnum):
    REFEREE = "referee"
    TEACH = "teach"
    RECORD = "record"


class Board(StrEnum):
    """Where the referee learns the position from."""

    CAMERA = "camera"
    SCREEN = "screen"
    UNSEEN = "unseen"  # it keeps only dice, cube, score and clock


@dataclass(frozen=True, kw_only=True)
class Options:
    mode: Mode = Mode.REFEREE
    board: Board = Board.CAMERA
    white_name: str = ""
    black_name: str = ""
    event: str = ""  # the tournament or club night, for the record's heading
    companion: Player | None = None  # the side that the companion plays
    patience: float | None = None  # still seconds before unflipped discs are a slip; None: by the mode
    clock: float = 0  # seconds for each player, for a game of Reversi or a match from 0–0; 0: no clock
    guided: bool = False  # a first game, in which the tutor tells each rule

    # Reversi. On camera the size is that of the board in view.
    size: int = 8
    reverse: bool = False
    white_starts: bool = False
    corners: tuple[int, int] = (0, 0)  # that White and Black are given at the start

    # Backgammon.
    variant: Variant = Variant.STANDARD
    electronic_dice: bool = False
    length: int = 0  # 0: money play
    score: tuple[int, int] = (0, 0)  # White's and Black's, as the match begins
    crawford_game: bool | None = None  # whether it begins with that game, if anybody has said
    cube: bool = True
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    automatic_doubles: int = 0  # the most in one game
    delay: float = 12.0  # seconds of each turn before the clock runs

    @property
    def still_seconds(self) -> float:
        if self.patience is not None:
            return self.patience
        return TEACHING_PATIENCE if self.mode is Mode.TEACH else PATIENCE

    @property
    def match_rules(self) -> Rules:
        return Rules(
            self.length,
            self.crawford,
            self.jacoby,
            self.beavers,
            self.automatic_doubles,
            self.cube,
            self.variant,
        )

    @property
    def match(self) -> Match:
        """As it begins."""
        return Match.taken_up(self.match_rules, self.score, self.crawford_game)

    def from_score(self, score: tuple[int, int] = (0, 0), crawford_game: bool | None = None) -> Self:
        """Raises CompanionError for a score at which the match would be over."""
        if 0 < self.length <= max(score):
            raise CompanionError(
                phrase(
                    "A match to {length} cannot begin at {score}.",
                    length=self.length,
                    score="{}–{}".format(*score),
                )
            )
        return replace(self, score=score, crawford_game=crawford_game)

    def name(self, player: Player) -> str | Text:
        return (self.white_name if player is Player.WHITE else self.black_name) or colour(player)


@dataclass(frozen=True)
class Heading:
    """What can be mended of a record as a whole."""

    white_name: Name = ""
    black_name: Name = ""
    event: Name = ""
    date: Name = ""
    length: Points = 0
    score: tuple[Points, Points] = (0, 0)
    crawford_game: bool | None = None

    @classmethod
    def of(cls, options: Options, date: str) -> Self:
        match = options.length, options.score, options.crawford_game
        return cls(options.white_name, options.black_name, options.event, date, *match)

    def applied_to(self, options: Options) -> Options:
        changed = replace(options, **{name: value for name, value in vars(self).items() if name != "date"})
        same_start = (options.length, options.score) == (self.length, self.score)
        return changed if same_start else changed.from_score(self.score, self.crawford_game)

"""What the lesson runner needs of one step's board, in either game."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, Protocol, Self, TypeVar

from companion.analysis.diagram import Diagram, Marks
from companion.text import Text
from vision.evidence import Look

Table = TypeVar("Table")  # the pieces as they lie, lawfully or not


class Correctness(Enum):
    """From worst to best."""

    ILLEGAL = auto()
    OTHER_MOVE = auto()  # legal, but not what was asked
    UNDER_WAY = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Verdict:
    grade: Correctness
    text: Text | None = None
    marks: Marks = Marks()


@dataclass(frozen=True)
class TableReading(Generic[Table]):
    tables: tuple[Table, ...]  # one for each way that the board may be turned
    clear: bool
    lenient: tuple[Table, ...] = ()  # the same, with unclear places as they were at the step's start


class Exercise(Protocol[Table]):
    @property
    def start(self) -> Table: ...

    @property
    def solved(self) -> Table:
        """The table after a right move."""

    @classmethod
    def of(cls, board: dict[str, Any], answers: tuple[str, ...], before: Table | None) -> Self:
        """A step that gives no pieces goes on from the table as the step `before` left it."""

    def read(self, look: Look) -> TableReading[Table] | None:
        """None where the look is of another kind of board, or some of it is hidden."""

    def misplaced(self, table: Table) -> tuple[int, ...]:
        """Where the table differs from the start."""

    def to_set_up(self, table: Table) -> Marks:
        """The pieces to add, remove or flip, for the table to become the start."""

    def judge(self, table: Table, held: int | None, final: bool) -> Verdict:
        """`held` is a place picked on the screen, and `final` says that the pupil has finished."""

    def places(self, table: Table, held: int | None) -> tuple[int, ...]:
        """What is worth picking on the screen, mistakes included."""

    def pick(self, table: Table, held: int | None, place: int) -> tuple[Table, int | None]: ...

    def starts(self, table: Table) -> tuple[int, ...]:
        """The places that a hint marks."""

    def diagram(self, table: Table, marks: Marks | None) -> Diagram:
        """Any marks are joined by the step's own, which its words refer to."""

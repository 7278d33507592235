"""The ways in which a turn could have led to a look."""

from math import exp
from typing import NamedTuple

from companion.referee.backgammon.reading import Reading, counts_of
from companion.referee.backgammon.throws import Throw
from companion.rules.backgammon import (
    BAR,
    OFF,
    Dice,
    Play,
    Position,
    Progress,
    Step,
    progress,
    shifts_between,
)
from companion.rules.player import Player
from vision.evidence import CLEAR

REROLL_COST = 1.0  # nats: lifted dice have more often been played than not
LOST_COST = 5.0  # a checker is more often concealed than lost
DECISIVE = 1.4  # nats: one roll is this much likelier than the next, so there is no need to ask


class Story(NamedTuple):
    cost: float
    dice: Dice
    play: Play


class Turn(NamedTuple):
    """One player's turn from a position, held up against a look."""

    reading: Reading
    mover: Player
    position: Position

    def shows(self, board: Position) -> bool:
        return self.reading.fits(counts_of(board, self.mover), counts_of(self.position, self.mover))

    def cost(self, board: Position) -> float:
        return self.reading.cost(counts_of(board, self.mover))

    def hides(self, board: Position) -> bool:
        """Some of the way from the position to this board is out of sight."""
        before, after = counts_of(self.position, self.mover), counts_of(board, self.mover)
        return any(before[place] != after[place] for place in self.reading.hidden)

    def options(self, throw: Throw) -> list[Story]:
        """Every legal turn with this throw, at the cost of its dice alone."""
        return [
            Story(cost, dice, play)
            for dice, cost in throw.rolls().items()
            for play in self.position.legal_plays(dice) or [Play((), self.position)]
        ]

    def stories(self, throw: Throw) -> list[Story]:
        """The whole legal plays that the look shows, likeliest first."""
        shown = (story for story in self.options(throw) if self.shows(story.play.result))
        return sorted(story._replace(cost=story.cost + self.cost(story.play.result)) for story in shown)

    def played(self, throw: Throw, unmoved: bool) -> list[Story]:
        """The stories to believe. A board that may be `unmoved` needs better ones, as dice can be cocked."""
        stories = self.stories(throw)
        if not unmoved:
            return stories
        dancing = self.blocked(throw) >= CLEAR
        most = self.cost(self.position) + REROLL_COST
        return [story for story in stories if (story.cost < most if story.play.steps else dancing)]

    def blocked(self, throw: Throw) -> float:
        """The chance that this throw leaves nothing to play."""
        chances = {dice: exp(-cost) for dice, cost in throw.rolls().items()}
        stuck = (chance for dice, chance in chances.items() if not self.position.legal_plays(dice))
        return sum(stuck) / sum(chances.values())

    def dance(self, throw: Throw) -> Story | None:
        """The likeliest reading of this throw that leaves nothing to play."""
        return min((story for story in self.options(throw) if not story.play.steps), default=None)

    def nearest(self, throw: Throw) -> Story:
        """The legal turn that the look denies least."""

        def misfit(story: Story) -> tuple[int, float]:
            counts = counts_of(story.play.result, self.mover)
            return len(self.reading.wrong(counts)), story.cost + self.reading.cost(counts)

        return min(self.options(throw), key=misfit)

    def table(self, throw: Throw | None = None) -> Position:
        """What lies on the board, with the rules settling what is unclear."""
        near = [self.position, self.nearest(throw).play.result] if throw else [self.position]
        tables = [(self.reading.table(board, self.mover), board) for board in near]
        return min(tables, key=lambda pair: self.cost(pair[0]) + LOST_COST * _lost(*pair))[0]

    def stage(self, throw: Throw) -> tuple[Position, Progress] | None:
        """The board and how far the play has come, if it is on the way to a legal play."""
        boards = {self.reading.table(self.position, self.mover, weakly=weakly) for weakly in (True, False)}
        rolls = throw.rolls()
        for board in sorted(boards, key=self.cost):
            for dice in sorted(rolls, key=rolls.__getitem__)[:6]:
                if stage := progress(self.position, dice, board):
                    return board, stage
        return None

    @property
    def mixed(self) -> set[int]:
        """The mover's points that hold both colours."""
        return {point if self.mover is Player.WHITE else BAR - point for point in self.reading.mixed}

    @property
    def has_moved(self) -> bool:
        return self.table().mover != self.position.mover


def _lost(table: Position, board: Position) -> int:
    return sum(abs(one[OFF] - other[OFF]) for one, other in zip(table, board, strict=True))


def rivals(stories: list[Story]) -> list[Story]:
    """The best story of each roll that is nearly as likely as the first."""
    best: dict[Dice, Story] = {}
    for story in stories:
        if story.cost < stories[0].cost + DECISIVE:
            best.setdefault(story.dice, story)
    return list(best.values())


def as_played(before: Position, after: Position) -> Play:
    """The checkers' journeys from one board to the other, whatever the dice."""
    moves = [(start, end) for own, start, end in shifts_between(before, after) if own]
    hits = {
        BAR - point for point in range(1, BAR) if before.opponent[point] == 1 and not after.opponent[point]
    }
    return Play(tuple(Step(start, end, end in hits) for start, end in moves), after)

"""A play in the making: which dice are left, and where a lifted checker may land."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules.backgammon.position import Position
from companion.rules.backgammon.steps import Dice, Step, dice_to_play, single_steps

_Stage = tuple[Position, tuple[int, ...]]  # a board, and the dice not yet used on the way to it


class PartPlay(NamedTuple):
    steps: tuple[Step, ...]
    dice_left: tuple[int, ...]  # those that can still be played
    complete: bool


class _Node(NamedTuple):
    steps: tuple[Step, ...]
    playable: tuple[int, ...]
    onward: list[tuple[Step, _Stage]]


def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    index = dice.index(die)
    return dice[:index] + dice[index + 1 :]


@lru_cache(maxsize=4)
def _stages(position: Position, dice: Dice) -> dict[_Stage, _Node]:
    """Every stage on the way to a legal play, the unmoved board included."""
    results = {play.result for play in position.legal_plays(dice)} or {position}
    nodes: dict[_Stage, _Node] = {}
    dead_ends: set[_Stage] = set()

    def visit(stage: _Stage, steps: tuple[Step, ...]) -> bool:
        if stage not in nodes and stage not in dead_ends:
            board, left = stage
            options = [
                (die, step, (Position(mover, opponent), without(left, die)))
                for die in dict.fromkeys(left)
                for (step,), mover, opponent in single_steps(*board, die)
            ]
            good = [(die, step, after) for die, step, after in options if visit(after, (*steps, step))]
            if good or (not options and board in results):
                playable = max(((die, *nodes[after].playable) for die, _, after in good), key=len, default=())
                nodes[stage] = _Node(steps, playable, [(step, after) for _, step, after in good])
            else:
                dead_ends.add(stage)
        return stage in nodes

    visit((position, dice_to_play(dice)), ())
    return nodes


def progress(position: Position, dice: Dice, now: Position) -> PartPlay | None:
    """How far the play has come on the board `now`, or None if no legal play goes that way."""
    nodes = [node for (board, _), node in _stages(position, dice).items() if board == now]
    if not nodes:
        return None
    node = min(nodes, key=lambda node: len(node.playable))
    return PartPlay(node.steps, tuple(sorted(node.playable, reverse=True)), not node.playable)


def landings(position: Position, dice: Dice, now: Position, start: int) -> tuple[int, ...]:
    """Where a checker may go, by one die or several, from `start` on the board `now`. Nearest first."""
    nodes = _stages(position, dice)

    def reach(stage: _Stage, point: int) -> set[int]:
        onward = [(step.end, after) for step, after in nodes[stage].onward if step.start == point]
        return {place for end, after in onward for place in {end} | reach(after, end)}

    return tuple(
        sorted({end for stage in nodes if stage[0] == now for end in reach(stage, start)}, reverse=True)
    )

"""Electronic dice. A roll that was undone is owed to the same player, so undo never grants a new one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from random import SystemRandom

from companion.game.events import Event, OptionsChanged, Roll, Takeback, Tie
from companion.rules.backgammon import Dice
from companion.rules.player import Player

Die = Callable[[], int]


def system_die() -> int:
    return SystemRandom().randint(1, 6)


def next_roll(events: Iterable[Event], player: Player | None, die: Die) -> Dice:
    """The player's roll after these events; with no player, the opening roll, White's die first."""
    owed: dict[Player | None, list[Dice]] = defaultdict(list)  # the next one last
    standing: list[tuple[Player | None, Dice] | None] = []
    for event in events:
        if isinstance(event, Takeback):
            for roller, dice in filter(None, reversed(standing[event.kept :])):
                owed[roller].append(dice)
            del standing[event.kept :]
        elif not isinstance(event, OptionsChanged):
            standing.append(rolled := _rolled(event))
            if rolled:
                del owed[rolled[0]][-1:]
    return owed[player][-1] if owed[player] else (die(), die())


def _rolled(event: Event) -> tuple[Player | None, Dice] | None:
    if isinstance(event, Roll) and event.electronic:
        return None if event.opening else event.player, event.dice
    if isinstance(event, Tie) and event.electronic:
        return None, (event.die, event.die)
    return None

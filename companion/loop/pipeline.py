"""The pipeline with nothing around it: frames in, events out."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion.loop.agreement import chosen_game
from companion.loop.eye import Aim, Eye
from companion.loop.table import Table
from companion.referee.base import Referee
from companion.referee.events import Event
from companion.settings import Settings
from hardware.errors import BadRecording
from hardware.frame import Frame


def follow(
    frames: Iterable[Frame], settings: Settings, *, settled: bool = False
) -> Iterator[tuple[list[Event], Referee[Any]]]:
    """What each eventful frame brought, and from which referee. `settled` frames are separate photos."""
    eye = Eye(Aim(chosen_game(settings), settings.corners), settled=settled)
    table = Table(settings, eye.confirm)
    t, damage = 0.0, None
    try:
        for frame in frames:
            t = frame.t
            if (events := table.see(eye.see(frame))) and table.referee:
                yield events, table.referee
    except BadRecording as error:
        damage = error
    if (events := table.finish(t)) and table.referee:
        yield events, table.referee
    if damage:
        raise damage

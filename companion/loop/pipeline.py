"""The pipeline with nothing around it: frames in, events out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from companion.loop.dispatcher import Dispatcher
from companion.loop.eye import Aim, Eye, Glimpse
from companion.loop.options import chosen_game
from companion.loop.timeline import Timeline
from companion.referee.base import Referee
from companion.referee.events import Event
from companion.settings import Settings
from hardware.errors import BadRecording
from hardware.frame import Frame
from vision.evidence import Sight


def follow(
    frames: Iterable[Frame], settings: Settings, *, settled: bool = False, timeline: Timeline | None = None
) -> Iterator[tuple[list[Event], Referee[Any]]]:
    """What each eventful frame brought, and from which referee. `settled` frames are separate photos."""
    eye = Eye(Aim(chosen_game(settings), settings.corners), settled=settled)
    dispatcher = Dispatcher(settings, eye.confirm)

    def told(events: list[Event], t: float) -> Iterator[tuple[list[Event], Referee[Any]]]:
        if events and dispatcher.referee:
            yield [replace(event, t=t) for event in events], dispatcher.referee

    seen = glimpse = Glimpse(0, Sight.NO_BOARD)
    damage = None
    try:
        for seen in map(eye.see, frames):
            for glimpse in timeline.replay(seen) if timeline else (seen,):
                yield from told(dispatcher.see(glimpse), seen.t)
    except BadRecording as error:
        damage = error
    yield from told(dispatcher.finish(glimpse.t), seen.t)
    if damage:
        raise damage

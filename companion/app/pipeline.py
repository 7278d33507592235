"""The pipeline with nothing around it: frames in, events out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.app.dispatcher import Dispatcher
from companion.app.eye import Aim, Eye, Glimpse
from companion.app.options import chosen_game
from companion.game.events import Doubt, Event
from companion.referee.referee import Referee
from companion.settings import Settings
from hardware.errors import BadRecording
from hardware.frame import Frame
from vision.evidence import Sight

Told = Iterator[tuple[list[Event], Referee | None]]  # there is no referee until a board is seen


def follow(
    frames: Iterable[Frame],
    settings: Settings,
    *,
    settled: bool = False,
    speed: float = 1,
    note: Callable[[Frame, Glimpse], None] = lambda frame, glimpse: None,
) -> Told:
    """What each frame brought, and from which referee. `settled` frames are separate photos.

    A time-lapse is shown `speed` times too fast. It is refereed in the table's time, and told in its own.
    """
    eye = Eye(Aim(chosen_game(settings), settings.corners), settled=settled)
    dispatcher = Dispatcher(settings, eye)

    def told(events: list[Event], t: float) -> Told:
        yield [_in_films_time(event, t, speed) for event in events], dispatcher.referee

    t, glimpse, damage = 0.0, Glimpse(0, Sight.NO_BOARD), None
    try:
        for frame in frames:
            if frame.after_gap:  # whatever happened meanwhile is nobody's slip
                yield from told(dispatcher.see(Glimpse(glimpse.t, Sight.NO_BOARD)), t)
            t, glimpse = frame.t, eye.see(replace(frame, t=frame.t * speed))
            note(frame, glimpse)
            yield from told(dispatcher.see(glimpse), t)
    except BadRecording as error:
        damage = error
    yield from told(dispatcher.finish(glimpse.t), t)
    if damage:
        raise damage


def _in_films_time(event: Event, t: float, speed: float) -> Event:
    return replace(event, t=t, at=event.at / speed) if isinstance(event, Doubt) else replace(event, t=t)

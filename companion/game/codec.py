"""Events as JSON: the public form that `--json` prints, and the lossless form that is stored."""

from dataclasses import MISSING, fields
from typing import Any

import msgspec

from companion.game.events import Event
from companion.text import Text

Json = dict[str, Any]
KINDS = {event.kind: event for event in Event.__subclasses__()}
PRIVATE = {"t", "clock", "options", "kept"}


def to_json(event: Event) -> Json:
    shown: Json = {"event": event.shown_as or event.kind, "t": round(event.t, 3)}
    for field in fields(event):
        value = getattr(event, field.name)
        if field.name not in PRIVATE and (value is not None or field.default is MISSING):
            plain = str(value) if isinstance(value, Text | str) else value
            shown[field.name] = list(plain) if isinstance(plain, tuple) else plain
    return shown


def to_stored(event: Event) -> Json:
    return {"kind": event.kind, **msgspec.to_builtins(event)}


def from_stored(stored: Json) -> Event:
    """Raises ValueError for what is no event. Missing keys take their defaults, so fields can be added."""
    try:
        event: Event = msgspec.convert(stored, KINDS[stored["kind"]])
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise ValueError(f"not a stored event: {error!r}") from error
    return event

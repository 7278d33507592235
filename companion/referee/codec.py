"""Events as JSON: the public form that `--json` prints, and the lossless form that is stored.

Only the stored form needs msgspec, so `transcribe` never imports it.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any

from companion.referee.events import Event
from companion.referee.text import Text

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
    import msgspec

    return {"kind": event.kind, **_with_text_values(msgspec.to_builtins(event), dict)}


def from_stored(stored: Json) -> Event:
    """The inverse of `to_stored`. Raises ValueError for anything else.

    Keys that are missing take their defaults, so later releases can add fields.
    """
    import msgspec

    try:
        event: Event = msgspec.convert(_with_text_values(stored, _pairs), KINDS[stored["kind"]])
    except (KeyError, TypeError, ValueError, msgspec.ValidationError) as error:
        raise ValueError(f"not a stored event: {error!r}") from error
    return event


def _with_text_values(value: Any, form: Callable[[Json], Any]) -> Any:
    """A `Text` holds its values as pairs, to be hashable, and is stored with them as an object."""
    if not isinstance(value, dict):
        return value
    if "template" in value and "values" in value:
        values = {name: _with_text_values(part, form) for name, part in dict(value["values"]).items()}
        return {"template": value["template"], "values": form(values)}
    return {name: _with_text_values(part, form) for name, part in value.items()}


def _pairs(values: Json) -> list[tuple[str, Any]]:
    return list(values.items())

"""Events as JSON: the public form that `--json` prints, and the lossless form that is stored."""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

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
            shown[field.name] = str(value) if isinstance(value, Text) else _plain(value)
    return shown


def to_stored(event: Event) -> Json:
    return {"kind": event.kind, **_plain(event)}


def from_stored(stored: Json) -> Event:
    """The inverse of `to_stored`. Raises ValueError for anything else."""
    try:
        event: Event = _typed(stored, KINDS[stored["kind"]])
    except (KeyError, TypeError, ValueError) as error:
        raise ValueError(f"not a stored event: {error!r}") from error
    return event


def _plain(value: Any) -> Any:
    if isinstance(value, Text):
        return {"template": value.template, "values": {name: _plain(part) for name, part in value.values}}
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    return value.value if isinstance(value, Enum) else value


@cache
def _hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in fields(kind)}


def _typed(value: Any, kind: Any) -> Any:
    """Undo `_plain`. Keys that are missing take their defaults, so later releases can add fields."""
    parts = get_args(kind)
    if get_origin(kind) is UnionType:
        return None if value is None and NoneType in parts else _typed(value, parts[0])
    if get_origin(kind) is tuple:
        kinds = parts[:1] * len(value) if parts[-1] is Ellipsis else parts
        return tuple(_typed(*pair) for pair in zip(value, kinds, strict=True))
    if kind is Text:
        values = dict(value["values"]).items()
        return Text.of(
            value["template"], **{k: _typed(v, Text) if isinstance(v, dict) else v for k, v in values}
        )
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(
            **{name: _typed(value[name], hint) for name, hint in _hints(kind).items() if name in value}
        )
    if issubclass(kind, Enum):
        return kind(value)
    if not isinstance(value, (int, float) if kind is float else kind):
        raise TypeError(f"{value!r} is not {kind.__name__}")
    return value

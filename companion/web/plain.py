"""The presenter's data as JSON's."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from companion.analysis.diagram import Diagram
from companion.presenter.choices import Destination, Tutoring
from companion.presenter.games import picture_of
from companion.referee.commands import Command
from companion.text import Text


def plain(value: Any) -> Any:
    """A choice's action says which kind it is, and a cell's row and column become the key "2,3"."""
    match value:
        case Destination() | Tutoring():
            return {type(value).__name__.lower(): value.value}
        case Enum():
            return value.value
        case None | str() | int() | float():
            return value
        case Text():
            return str(value)
        case Diagram():
            return plain(picture_of(value))
        case Command():
            return {"command": type(value).__name__, "fields": _fields(value)}
        case Mapping():
            keys = (",".join(map(str, key)) if isinstance(key, tuple) else key for key in value)
            return dict(zip(keys, map(plain, value.values()), strict=True))
    if is_dataclass(value):
        return _fields(value)
    return plain(value._asdict()) if hasattr(value, "_asdict") else [plain(part) for part in value]


def _fields(value: Any) -> dict[str, Any]:
    return {field.name: plain(getattr(value, field.name)) for field in fields(value)}

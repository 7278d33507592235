"""Checks values from a JSON or TOML file against a dataclass's own annotations."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


@dataclass(frozen=True)
class Mistake:
    key: str
    complaint: str

    def __str__(self) -> str:
        return f"{self.key} {self.complaint}"


def read_fields(shape: type, values: Mapping[str, object]) -> tuple[dict[str, Any], list[Mistake]]:
    """The values that fit their fields, and the mistakes. Keys that are not fields are passed over."""
    import msgspec  # not before a file is read: `transcribe` reads none

    fields, mistakes = {}, []
    for key, hint in get_type_hints(shape, include_extras=True).items():
        if key not in values:
            continue
        wanted, bounds = _wanted(hint)
        try:
            value = msgspec.convert(values[key], hint)
            if not _usable(value, bounds):
                raise ValueError(value)
            fields[key] = value
        except (msgspec.ValidationError, ValueError):
            mistakes.append(Mistake(key, f"must be {wanted}, not {json.dumps(values[key], default=str):.40}"))
    return fields, mistakes


def _wanted(hint: Any) -> tuple[str, range | None]:
    """The annotation in words, and the range of its numbers if it has one."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is None:
        return KINDS[hint], None
    if origin is Literal:
        return " or ".join(map(json.dumps, parts)), None
    if origin is Annotated:
        return f"a whole number from {parts[1][0]} to {parts[1][-1]}", parts[1]
    words, bounds = _wanted(parts[0])  # of a tuple, or of `something | None`
    count = "" if parts[-1] is ... else f" of {len(parts)}"
    return f"a list{count} in which each is {words}" if origin is tuple else words, bounds


def _usable(value: object, bounds: range | None) -> bool:
    if isinstance(value, tuple):
        return all(_usable(part, bounds) for part in value)
    if isinstance(value, str):  # JSON can spell characters that cannot be drawn or stored
        return not re.search("[\0\ud800-\udfff]", value)
    if isinstance(value, float):
        return math.isfinite(value)
    return value is None or bounds is None or value in bounds

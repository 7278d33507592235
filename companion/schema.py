"""Checks values from a JSON or TOML file against a dataclass's annotations, each by itself."""

import json
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import msgspec


class BadValue(NamedTuple):
    key: str
    complaint: str

    def __str__(self) -> str:
        return f"{self.key} {self.complaint}"


def read_fields(shape: type, values: Mapping[str, object]) -> tuple[dict[str, Any], list[BadValue]]:
    """The values that fit their fields, and those that do not. Keys that are not fields are passed over."""
    fields, bad = {}, []
    for key, hint in get_type_hints(shape, include_extras=True).items():
        try:
            if key in values:
                fields[key] = msgspec.convert(values[key], hint)
        except (msgspec.ValidationError, UnicodeError) as error:
            choices = " or ".join(map(json.dumps, get_args(hint))) if get_origin(hint) is Literal else ""
            why = f"choose {choices}" if choices else str(error).lower()
            bad.append(BadValue(key, f"cannot be {json.dumps(values[key], default=str):.40}: {why}"))
    return fields, bad

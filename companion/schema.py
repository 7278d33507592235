"""Checks values from a JSON or TOML file against a dataclass's annotations, each by itself."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

import msgspec

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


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
        except (msgspec.ValidationError, UnicodeError):
            bad.append(
                BadValue(key, f"must be {_in_words(hint)}, not {json.dumps(values[key], default=str):.40}")
            )
    return fields, bad


def _in_words(hint: Any) -> str:
    """msgspec's own messages name Python's types, which mean little to whoever typed the file."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is None:
        return KINDS[hint]
    if origin is Literal:
        return " or ".join(map(json.dumps, parts))
    first = _in_words(parts[0])
    if origin is tuple:
        return f"a list{'' if parts[-1] is ... else f' of {len(parts)}'} in which each is {first}"
    if origin is Annotated and parts[1].ge is not None:
        return f"{first} from {parts[1].ge:.0f} to {parts[1].le:.0f}"
    return first

"""Checks values from a JSON or TOML file against a dataclass's own annotations."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}


@dataclass(frozen=True)
class Mistake:
    key: str
    complaint: str

    def __str__(self) -> str:
        return f"{self.key} {self.complaint}"


class _Unfit(Exception):
    """Holds what the value should have been."""


def read_fields(shape: type, values: Mapping[str, object]) -> tuple[dict[str, Any], list[Mistake]]:
    """The values that fit their fields, and the mistakes. Keys that are not fields are passed over."""
    fields, mistakes = {}, []
    for key, hint in get_type_hints(shape, include_extras=True).items():
        if key in values:
            try:
                fields[key] = _fit(values[key], hint)
            except _Unfit as unfit:
                mistakes.append(Mistake(key, f"must be {unfit}, not {_shown(values[key]):.40}"))
    return fields, mistakes


def _fit(value: Any, hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):  # only ever `something | None`
        return None if value is None else _fit(value, next(part for part in parts if part is not NoneType))
    if origin is Annotated:
        if type(value) is not int or value not in parts[1]:
            raise _Unfit(f"a whole number from {parts[1][0]} to {parts[1][-1]}")
    elif origin is Literal:
        if type(value) is not type(parts[0]) or value not in parts:
            raise _Unfit(" or ".join(map(_shown, parts)))
    elif origin is tuple:
        return _fit_tuple(value, parts)
    elif not _is(value, hint):
        raise _Unfit(KINDS[hint])
    return value


def _fit_tuple(value: object, parts: tuple[Any, ...]) -> tuple[Any, ...]:
    any_length = parts[-1] is ...
    if not isinstance(value, list) or not (any_length or len(value) == len(parts)):
        raise _Unfit("a list" if any_length else f"a list of {len(parts)}")
    try:
        return tuple(map(_fit, value, parts[:1] * len(value) if any_length else parts))
    except _Unfit as unfit:
        raise _Unfit(f"a list in which each is {unfit}") from None


def _is(value: Any, kind: type) -> bool:
    if kind is float:
        return type(value) in (int, float) and -math.inf < value < math.inf
    if kind is str and type(value) is str:  # JSON can spell characters that cannot be drawn or stored
        return not any(letter == "\0" or "\ud800" <= letter <= "\udfff" for letter in value)
    return type(value) is kind


def _shown(value: object) -> str:
    return json.dumps(value, default=str)

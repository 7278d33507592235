"""Dates as files and people write them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import takewhile
from typing import NamedTuple

from dateutil import parser

from companion.formats.text import quoted
from companion.text import Text, either, phrase

NORWEGIAN_MONTHS = "januar februar mars april mai juni juli august september oktober november desember"
# What is left out comes from a default. Parsing with two shows which parts those are.
DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)
YEAR_FIRST = re.compile(r"[0-9]{4}")
LONGEST = 60


class _Words(parser.parserinfo):
    MONTHS = [
        (*english, norwegian, norwegian[:3])  # type: ignore[misc]  # it takes any number of names
        for english, norwegian in zip(parser.parserinfo.MONTHS, NORWEGIAN_MONTHS.split(), strict=True)
    ]
    JUMP = [*parser.parserinfo.JUMP, "kl"]


class Date(NamedTuple):
    iso: str = ""  # as much of 2025-12-31 as is certain
    problem: Text | None = None  # why that is less than was written


def read_date(text: str, day_first: bool | None = None) -> Date:
    """`day_first` settles a date such as 01/02/2024."""
    plain = _plain(text)
    if not plain:
        return Date()
    if not (readings := _readings(plain, day_first)):
        return Date(problem=phrase("the date {text} is not understood, and is left out", text=quoted(text)))
    if len(readings) == 1:
        return Date(_certain(readings))
    dates = either(*sorted(map("-".join, readings)))
    problem = phrase("the date {text} may be {dates}; write it year first", text=quoted(text), dates=dates)
    return Date(_certain(readings), problem)


def day_first_in(column: Iterable[str]) -> bool | None:
    """The order that a column's dates show, as 13/05/2024 does. None if they show neither, or both."""
    numbers = (re.match(r"\s*([0-9]{1,2})[-./] ?([0-9]{1,2})[-./]", text) for text in column)
    pairs = [(int(found[1]), int(found[2])) for found in numbers if found]
    orders = {first > second for first, second in pairs if min(first, second) <= 12 < max(first, second)}
    return orders.pop() if len(orders) == 1 else None


def _plain(text: str) -> str:
    """Without the habits of game files, which no general parser knows."""
    text = text.strip()
    if re.fullmatch(r"[0-9]{9,10}", text):  # older GGF counts seconds from 1970
        return datetime.fromtimestamp(int(text), UTC).date().isoformat()
    text = re.sub(r"^[-?0./ ]*$", "", text)
    if YEAR_FIRST.match(text):
        text = re.sub(r"[_,][0-9].*|[-./](\?+|00?\b).*", "", text)  # GGF's time, SGF's next day, PGN's ??
        text = re.sub(r"(?<![:0-9])([0-9]{1,4})[.年月] ?", r"\1-", text)
    return text.replace("日", " ").strip("- ")


def _readings(text: str, day_first: bool | None) -> set[tuple[str, ...]]:
    if YEAR_FIRST.match(text):
        orders = [(False, True)]
    elif day_first is None and not re.match(r"[0-9]{1,2}\.", text):  # with full stops, the day is first
        orders = [(True, False), (False, False)]
    else:
        orders = [(day_first is not False, False)]
    if re.fullmatch(r"[0-9]{2}-[0-9]{2}-[0-9]{2}", text):
        orders.append((False, True))
    return set(filter(None, (_parts(text, *order) for order in orders)))


def _parts(text: str, day_first: bool, year_first: bool) -> tuple[str, ...]:
    """Year, month and day, as far as they are written."""
    if len(text) > LONGEST:
        return ()
    words = _Words(day_first, year_first)
    try:
        dates = [parser.parse(text, words, default=default, ignoretz=True).date() for default in DEFAULTS]
    except (ValueError, ArithmeticError):
        return ()
    parts = _certain({tuple(date.isoformat().split("-")) for date in dates})
    return tuple(parts.split("-")) if dates[0].year > 1800 and parts else ()


def _certain(readings: set[tuple[str, ...]]) -> str:
    agreed = takewhile(lambda parts: len(set(parts)) == 1, zip(*readings, strict=False))
    return "-".join(parts[0] for parts in agreed)

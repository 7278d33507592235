"""The one TOML file that describes the rig: its camera, pins and speaker."""

import codecs
import difflib
import os
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.schema import BadValue, read_fields
from hardware.rig import SOURCES, Audio, Optics, Wiring

MOST_BYTES = 20_000
TABLES = {"camera": Optics, "pins": Wiring, "speaker": Audio}
HEADINGS = {field.name: name for name, shape in TABLES.items() for field in fields(shape)}


@dataclass(frozen=True)
class Config:
    camera: Optics = Optics()
    pins: Wiring = Wiring()
    speaker: Audio = Audio()


class ConfigError(CompanionError):
    """Names the first mistake by line and key."""


def config_path() -> Path:
    return Path(os.environ.get("COMPANION_CONFIG") or "/etc/companion.toml")


def load_config(path: Path | None = None) -> Config:
    """The defaults, where nobody has made or named a file."""
    if path is None:
        path = config_path()
        if not os.environ.get("COMPANION_CONFIG") and not path.exists():
            return Config()
    text = _text(path)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{path}, {_syntax_mistake(error, text)}") from None
    except (ValueError, RecursionError):
        raise ConfigError(f"{path} is not a TOML file") from None
    config, mistakes = _read(document)
    if mistakes:
        line, mistake = min(((_line_of(m.key, text), m) for m in mistakes), key=lambda pair: pair[0])
        raise ConfigError(f"{path}, line {line}: {mistake}")
    return config


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise ConfigError(f"{path} is over the limit of {MOST_BYTES // 1000} kB")
    # As Notepad may save it. Only comments have reason to hold letters outside ASCII.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return re.sub(r"\r\n?", "\n", data.decode("utf-16" if wide else "utf-8-sig", errors="replace"))


def _read(document: dict[str, Any]) -> tuple[Config, list[BadValue]]:
    mistakes = list(_unknown(document, TABLES))
    tables: dict[str, Any] = {}
    for name, shape in TABLES.items():
        table = document.get(name, {})
        if not isinstance(table, dict):
            mistakes.append(BadValue(name, f"must be a heading: [{name}]"))
            table = {}
        # TOML has no null.
        values, found = read_fields(shape, {key: _nothing(key, value) for key, value in table.items()})
        found += _unknown(table, [field.name for field in fields(shape)])
        tables[name] = part = shape(**values)
        if isinstance(part, Optics):
            found += _camera_mistakes(part)
        elif isinstance(part, Wiring):
            found += _shared_pins(part, list(table), found)
        mistakes += [BadValue(f"{name}.{mistake.key}", mistake.complaint) for mistake in found]
    return Config(**tables), mistakes


def _nothing(key: str, value: object) -> object:
    word = "auto" if key in ("size", "focus_centimetres", "chip") else "none"
    return None if value == word and key != "source" else value


def _unknown(keys: Iterable[str], known: Iterable[str]) -> Iterator[BadValue]:
    for key in keys:
        if key in known:
            continue
        if key in HEADINGS:
            yield BadValue(key, f"belongs under [{HEADINGS[key]}]")
        elif near := difflib.get_close_matches(key, known, n=1):
            yield BadValue(key, f"is unknown: did you mean {near[0]}?")
        else:
            yield BadValue(key, f"is unknown: choose among {', '.join(known)}")


def _camera_mistakes(optics: Optics) -> list[BadValue]:
    mistakes = []
    if optics.source != "none" and not SOURCES.fullmatch(optics.source):
        mistakes.append(
            BadValue("source", 'must be "auto", "picamera", "usb:N", a path under /dev or "none"')
        )
    if optics.size and any(side % 2 for side in optics.size):
        mistakes.append(BadValue("size", "must be two even numbers"))
    return mistakes


def _shared_pins(wiring: Wiring, written: list[str], found: list[BadValue]) -> list[BadValue]:
    """A part that keeps its default has first claim, so the mistake is always on a line of the file."""
    pins = {key: pin for key, pin in asdict(wiring).items() if isinstance(pin, int) and key != "chip"}
    if found:  # a mistyped part has fallen back on its default pin, which would only confuse
        return []
    owners: dict[int, str] = {}
    return [
        BadValue(key, f"uses pin {pins[key]}, which is already {owner}'s")
        for key in sorted(pins, key=lambda key: written.index(key) if key in written else -1)
        if (owner := owners.setdefault(pins[key], key)) != key
    ]


def _line_of(key: str, text: str) -> int:
    """The first line by which the key has been set. tomllib keeps no positions."""
    lines = text.split("\n")
    table, _, name = key.partition(".")
    for number, line in enumerate(lines, 1):
        if line.partition("#")[0].strip():
            with suppress(tomllib.TOMLDecodeError):
                so_far = tomllib.loads("\n".join(lines[:number]))
                if key in so_far or (isinstance(so_far.get(table), dict) and name in so_far[table]):
                    return number
    return len(lines)


def _syntax_mistake(error: tomllib.TOMLDecodeError, text: str) -> str:
    lines = text.split("\n")
    cause, _, place = str(error).rpartition(" (at ")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(text.rstrip().split("\n"))
    advice = " (text goes in quotes)" if cause == "Invalid value" else ""
    return f"line {number}: {cause.lower()} in {lines[number - 1].strip()[:60]!r}{advice}"

"""What players set on the screen, and the folder where everything is stored."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from companion.errors import CompanionError
from companion.rules.player import Player
from companion.schema import read_fields
from companion.text import Text, phrase

FORMAT = 1
FILE = "settings.json"
MOST_BYTES = 100_000

Help = Literal["none", "hints", "moves", "full"]  # each adds: hints when asked, legal moves, take-backs
# JSON can spell characters that cannot be drawn or stored.
Words = Annotated[str, Meta(pattern=r"^[^\x00\ud800-\udfff]*$")]
Points = Annotated[int, Meta(ge=0, le=999)]
Pixel = Annotated[float, Meta(ge=-1e6, le=1e6)]
Corner = tuple[Pixel, Pixel]


@dataclass(frozen=True)
class Settings:
    game: Literal["auto", "reversi", "backgammon"] = "auto"
    mode: Literal["referee", "teach", "record"] = "referee"
    white_name: Words = ""
    black_name: Words = ""
    event: Words = ""
    person: Words = ""  # who is at the screen, and so whose lessons and level are in force

    variant: Literal["standard", "reverse", "6x6", "10x10", "white_starts"] = "standard"
    # Seconds before unflipped discs are a slip. With 0 the mode decides.
    patience: Annotated[int, Meta(ge=0, le=600)] = 0

    backgammon_variant: Literal["standard", "nackgammon", "tavla"] = "standard"
    dice: Literal["real", "electronic"] = "real"
    tracker_dice: Literal["real", "electronic"] = "electronic"  # with no camera
    match_length: Annotated[int, Meta(ge=0, le=99)] = 0  # 0 is money play
    # Only flags and uploads give these, for their first match.
    score: tuple[Points, Points] = (0, 0)
    crawford_game: bool | None = None
    cube: bool = True
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    automatic_doubles: bool = False

    clock: bool = False
    minutes_per_point: Annotated[float, Meta(ge=1 / 60, le=60)] = 2
    delay_seconds: Annotated[int, Meta(ge=0, le=60)] = 12
    reversi_minutes: Annotated[float, Meta(ge=1 / 60, le=180)] = 20

    white_help: Help = "full"
    black_help: Help = "full"
    opponent: Literal["none", "white", "black"] = "none"  # the side that the companion plays
    level: Annotated[int, Meta(ge=0, le=5)] = 1  # 0 keeps the game close
    handicap: Annotated[int, Meta(ge=0, le=4)] = 0  # Reversi: the corners that the companion gives
    lessons_done: tuple[Words, ...] = ()
    lesson_steps: tuple[tuple[Words, Annotated[int, Meta(ge=1, le=99)]], ...] = ()  # where each was left

    language: Literal["en", "nb"] = "en"
    sound: bool = True
    speech: Literal["off", "warnings", "usual", "everything"] = "usual"
    speech_volume: Annotated[int, Meta(ge=10, le=100)] = 100  # percent
    theme: Literal["standard", "large"] = "standard"
    rotation: Literal[0, 90, 180, 270] = 0
    phone: bool = False  # the phone page is on
    show_chances: bool = False  # to spectators
    first_start_done: bool = False
    corners: tuple[Corner, Corner, Corner, Corner] | None = None  # tapped, in the camera's pixels

    def name(self, player: Player) -> str:
        return self.white_name if player is Player.WHITE else self.black_name

    def help(self, player: Player) -> Help:
        return self.white_help if player is Player.WHITE else self.black_help


class SettingsError(CompanionError):
    """The settings cannot be read or saved."""


@dataclass
class _Stored:
    values: dict[str, object] = field(default_factory=dict)  # also keys of later releases, to be kept
    settings: Settings = Settings()
    problem: SettingsError | None = None
    damaged: bool = False


def data_folder() -> Path:
    if chosen := os.environ.get("COMPANION_DATA"):
        return Path(chosen).expanduser().absolute()
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "companion"


def load_settings(folder: Path) -> tuple[Settings, SettingsError | None]:
    """Never fails and never writes: whatever cannot be read has its default, and the problem says why."""
    stored = _read(folder / FILE)
    return stored.settings, stored.problem


def save_settings(settings: Settings, folder: Path) -> None:
    """All or nothing, even in a power cut. A damaged file is kept under another name; a newer one stays."""
    path = folder / FILE
    stored = _read(path)
    if stored.problem and not stored.damaged:
        raise stored.problem
    text = json.dumps({"format": FORMAT} | stored.values | asdict(settings), indent=2)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".new")
        with draft.open("w") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        if stored.damaged:
            path.rename(next(name for name in _names_aside(path) if not name.exists()))
        draft.replace(path)
        _sync(folder)
    except OSError as error:
        cause = phrase(
            "Cannot save the settings in {folder}: {cause}", folder=str(folder), cause=str(error.strerror)
        )
        raise SettingsError(cause) from error


def _read(path: Path) -> _Stored:
    def damaged(cause: Text | str, stored: _Stored) -> _Stored:
        stored.problem = SettingsError(
            phrase(
                "{path} is damaged ({cause}); it is set aside at the next save", path=str(path), cause=cause
            )
        )
        stored.damaged = True
        return stored

    try:
        with path.open("rb") as file:
            values = json.loads(file.read(MOST_BYTES))
    except FileNotFoundError:
        return _Stored()
    except OSError as error:
        return _Stored(
            problem=SettingsError(
                phrase("Cannot read {path}: {cause}", path=str(path), cause=str(error.strerror))
            )
        )
    except (ValueError, RecursionError):
        return damaged(phrase("it is not JSON"), _Stored())
    version = values.get("format") if isinstance(values, dict) else None
    if type(version) is not int or version < 1:
        return damaged(phrase("it has no format version"), _Stored())
    if version > FORMAT:
        return _Stored(
            problem=SettingsError(
                phrase("{path} is from a newer release, and is left as it is", path=str(path))
            )
        )
    fields, mistakes = read_fields(Settings, values)
    stored = _Stored(values, Settings(**fields))
    return damaged(str(mistakes[0]), stored) if mistakes else stored


def _names_aside(path: Path) -> Iterator[Path]:
    return (path.with_name(f"settings.damaged-{number}.json") for number in count(1))


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

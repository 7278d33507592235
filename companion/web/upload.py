"""One upload on disk, `uploads/NUMBER/`: its files as far as they have come, and a note of what it is."""

import os
import re
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from companion.game.options import Name, Options
from companion.settings import Points
from companion.storage.database import put_in_place
from companion.text import Text

NOTE, FILES = "upload.json", "files"
LONGEST_MATCH = 25


class UploadStage(StrEnum):
    SENDING = auto()
    ORDERING = auto()  # the owner is to confirm the order of its films
    WORKING = auto()
    FAILED = auto()  # in whole or in part, so it is kept until the owner tries again or discards it
    DONE = auto()


@dataclass(frozen=True)
class FilmDetails:
    """What a film cannot tell. All but `speed` are settings."""

    white_name: Name = ""
    black_name: Name = ""
    event: Name = ""
    match_length: Annotated[int, msgspec.Meta(ge=0, le=LONGEST_MATCH)] = 0
    score: tuple[Points, Points] = (0, 0)
    crawford_game: bool | None = None
    game: Literal["auto", "reversi", "backgammon"] = "auto"
    backgammon_variant: Literal["standard", "nackgammon", "tavla"] = "standard"
    speed: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 1

    def __post_init__(self) -> None:
        Options(length=self.match_length).from_score(self.score)


@dataclass(frozen=True)
class Chosen:
    """A file as the browser tells of it. The `mark` is of its bytes, and tells it from a namesake."""

    name: Annotated[str, msgspec.Meta(max_length=1000)]
    size: Annotated[int, msgspec.Meta(ge=0)]
    mark: int = 0


@dataclass(frozen=True)
class Film:
    name: str
    filmed: str | None


@dataclass
class Upload:
    chosen: list[Chosen]
    played: FilmDetails
    names: list[str]  # of the chosen files on disk
    stage: UploadStage = UploadStage.SENDING
    films: list[Film] = field(default_factory=list)  # in the order to follow them
    problems: list[Text] = field(default_factory=list)

    def save(self, folder: Path) -> None:
        with (draft := folder / ".part").open("wb") as file:
            file.write(msgspec.json.encode(self))
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, folder / NOTE)

    def received(self, folder: Path) -> list[int]:
        """The bytes of each file."""
        paths = (folder / FILES / name for name in self.names)
        return [path.stat().st_size if path.exists() else 0 for path in paths]


def load(folder: Path) -> Upload:
    """One whose note cannot be read has failed, so that the owner sees it and can discard it."""
    try:
        return msgspec.json.decode((folder / NOTE).read_bytes(), type=Upload)
    except (OSError, msgspec.DecodeError):
        return Upload([], FilmDetails(), [], UploadStage.FAILED)


def write_piece(path: Path, at: int, piece: bytes) -> int:
    """Returns how much of the file is there. A piece may come twice. One after a gap is passed over."""
    with path.open("r+b") as file:
        if at <= file.seek(0, os.SEEK_END):
            file.seek(at)
            file.write(piece)
            file.flush()
            os.fsync(file.fileno())
        return file.seek(0, os.SEEK_END)


def safe_names(chosen: list[Chosen]) -> list[str]:
    """They are kept as far as is safe, since they order photos. A phone may give them all the same one."""
    names: dict[str, str] = {}
    for file in chosen:
        plain = re.sub(r"[^\w .()-]", "_", file.name.replace("\\", "/").rpartition("/")[2])
        path = Path(plain[-50:].lstrip(". ") or "file")
        numbered = (f"{path.stem} ({n}){path.suffix}" if n > 1 else path.name for n in count(1))
        name = next(name for name in numbered if name.casefold() not in names)
        names[name.casefold()] = name
    return list(names.values())

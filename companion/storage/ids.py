"""The highest id that a game has had, kept outside the database so that none is given twice."""

import os
from contextlib import suppress
from pathlib import Path

from companion.storage import pictures

FILE = "last-id"
DIGITS = 9


def highest(folder: Path) -> int:
    """Earlier releases kept no such file, but their pictures are named by game."""
    names = [path.name for path in folder.glob(f"{pictures.FOLDER}/*")]
    with suppress(OSError, ValueError):
        names.append((folder / FILE).read_text().strip())
    return max((int(name) for name in names if name.isdecimal() and len(name) <= DIGITS), default=0)


def note(folder: Path, id: int) -> None:
    """Written over in place, so that a full disk cannot leave it empty."""
    with suppress(OSError), os.fdopen(os.open(folder / FILE, os.O_WRONLY | os.O_CREAT, 0o644), "w") as file:
        file.write(f"{id:{DIGITS}}\n")

"""Where the outside programs are."""

import shutil

GAMES = "/usr/games"  # where Debian puts both engines; a service's PATH lacks it


def find_program(name: str) -> str | None:
    return shutil.which(name) or shutil.which(name, path=GAMES)

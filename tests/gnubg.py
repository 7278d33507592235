"""The real GNU Backgammon, as a second opinion."""

import os
import shutil
import subprocess

import pytest

GNUBG = shutil.which("gnubg", path=f"{os.environ.get('PATH', '')}:/usr/games")
needs_gnubg = pytest.mark.skipif(not GNUBG and not os.environ.get("CI"), reason="gnubg is not installed")


def gnubg(folder, *commands):
    return subprocess.run(
        [GNUBG or "gnubg", "-t", "-q", "-r"],
        input="\n".join(commands) + "\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env=os.environ | {"LC_ALL": "C", "HOME": str(folder)},
        encoding="utf-8",
        errors="replace",
        timeout=120,
        check=True,
    ).stdout

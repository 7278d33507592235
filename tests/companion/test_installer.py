import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

CHECKOUT = Path(__file__).parents[2]
CHECK = CHECKOUT / "systemd" / "check_release.py"


def checked(folder, broken=None):
    """The check, in a Python that finds a module of that name which dies as it loads."""
    python = folder / "python"
    python.write_text(f'#!/bin/sh\nshift\nPYTHONPATH="{folder}" exec "{sys.executable}" "$@"\n')
    python.chmod(0o755)
    if broken:
        (folder / f"{broken}.py").write_text("raise ImportError('it dies as it loads')")
    script = f"import runpy, sys; sys.executable = {str(python)!r}\n"
    script += f"runpy.run_path({str(CHECK)!r}, run_name='__main__')"
    return subprocess.run([python, "-I", "-c", script], capture_output=True, text=True, timeout=600)


def test_a_sound_release_passes_and_leaves_the_games_alone(tmp_path, data_folder):
    run = checked(tmp_path)
    assert (run.returncode, list(data_folder.iterdir())) == (0, []), run.stderr


@pytest.mark.parametrize("library", ["onnxruntime", "aiohttp", "pillow_heif"])
def test_a_release_that_cannot_run_fails(tmp_path, library):
    run = checked(tmp_path, library)
    assert run.returncode and "it dies as it loads" in run.stderr


def test_the_onnxruntime_that_dies_on_a_pi_4_is_never_installed():
    wanted = map(
        Requirement, tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    )
    (runtime,) = (each.specifier for each in wanted if each.name == "onnxruntime")
    assert list(runtime.filter(["1.20.1", "1.21.0", "1.21.1"])) == ["1.20.1", "1.21.1"]

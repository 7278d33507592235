import subprocess
import sys
from pathlib import Path


def test_nothing_announced_is_lost_to_a_kill():
    command = [sys.executable, "-m", "tools.kills", "6"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.startswith("6 kills")

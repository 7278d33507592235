"""Times each stage on rendered frames, and holds the figures against their targets.

    python -m tools.benchmark              everything
    python -m tools.benchmark stages live  some parts

Times are CPU time, but for those marked "wall", which need a quiet machine. A missed target is status 1.
"""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module

from companion.cli import prepare_process

PARTS = ("stages", "films", "hevc", "pace", "learning", "runtimes", "live", "phone", "storage")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="|".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    prepare_process()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}", end=", ")
    print(f"Python {platform.python_version()}")
    missed = 0
    for part in parts:
        module = import_module(f"tools.benchmark.{part}")
        print(f"\n{module.__doc__}")
        with tempfile.TemporaryDirectory() as data:
            os.environ["COMPANION_DATA"] = data
            for figure in module.measure():
                print(figure, flush=True)
                missed += figure.missed
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())

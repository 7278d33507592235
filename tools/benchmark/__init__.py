"""One command for every speed and memory figure: `python -m tools.benchmark`."""

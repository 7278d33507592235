import ast
import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_no_class_name_is_defined_twice_but_in_the_twin_modules_of_the_two_games():
    homes = defaultdict(set)
    for path in (path for package in ("companion", "hardware") for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].add(str(path.relative_to(ROOT)))
    assert homes["Record"] == {"companion/game/record.py"}
    twice = {
        name: sorted(paths)
        for name, paths in homes.items()
        if len({re.sub(r"(reversi|backgammon)\b.*", "", path) for path in paths}) > 1
        or len(paths) > len({"reversi" in path for path in paths})
    }
    assert twice == {}

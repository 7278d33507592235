"""Measure the analysis.

python -m tools.tutor.reviews match FILE.mat   time and figures, against GNU Backgammon's own `analyse match`
python -m tools.tutor.reviews estimates        Reversi's estimates, against the exact scores of endings
python -m tools.tutor.reviews puzzles          time to make easy puzzles
python -m tools.tutor.reviews close            how close the adaptive opponent keeps games of Reversi
"""

import argparse
import json
import os
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from companion.analysis.cache import AnalysisCache, Source
from companion.analysis.decision import Strength
from companion.engines.outside import Engines
from companion.engines.programs import find_program
from companion.rules.player import Player
from companion.rules.reversi.variant import STANDARD
from companion.teaching.practice.themes import THEMES, generated
from tools.tutor import benchmark

EMPTIES = 14


def timed(command: list[str], data: str, given: str = "") -> tuple[str, float]:
    """What it printed, and the CPU seconds of it and its engines."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"LC_ALL": "C", "COMPANION_DATA": data, "HOME": data}
    done = subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, env=environment, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def match(path: Path) -> None:
    orders = f'set threads 1\nimport mat "{path.absolute()}"\nanalyse match\nshow statistics match\n'
    review = [sys.executable, "-m", "companion", "review", str(path), "--json"]
    with tempfile.TemporaryDirectory() as data:
        told, theirs = timed([find_program("gnubg") or "gnubg", "-t", "-q", "-r"], data, orders)
        printed, ours = timed(review, data)
        again = statistics.median(timed(review, data)[1] for _ in range(5))
        bare = statistics.median(timed([sys.executable, "-c", ""], data)[1] for _ in range(5))
        start = time.process_time()
        with AnalysisCache(Path(data)) as analyses:
            assert analyses.review(Source.of_file(path))
        within = time.process_time() - start
    print(f"CPU: {ours:.1f} s against {theirs:.1f} s, or {ours / theirs:.2f} times")
    print(f"again: {within:.3f} s in a program; {again:.3f} s as a command, {bare:.3f} s of it Python's own")
    for key, row in (("lost", "Error"), ("luck", "Luck")):
        figures = re.findall(rf"{row} total EMG \S+ +(\S+) \(.*?\) +(\S+)", told)[-1]
        print(f"{key}: {[player[key] for player in json.loads(printed)['players']]} against {figures}")


def estimates(games: int) -> None:
    rng, found = random.Random(1_000_000), {Strength.BUILT_IN: [], Strength.BEST: [], Strength.THOROUGH: []}
    with Engines.installed(timeout=600) as solver:
        for _ in range(games):
            game = benchmark.reversi_game(dict.fromkeys(Player, benchmark.level(3, rng)), STANDARD)
            for turn in islice((turn for turn in game if turn.position.empties == EMPTIES and turn.moves), 1):
                exact = turn.advice(solver, Strength.THOROUGH)
                assert exact.exact, solver.rhino.trouble
                for strength, results in found.items():
                    guess = turn.advice(Engines(), strength)
                    off = statistics.mean(
                        abs(each.score - exact.of(each.move).score) for each in guess.choices
                    )
                    results.append((off, exact.loss(guess.best.move)))
    for strength, results in found.items():
        off, lost = map(statistics.mean, zip(*results, strict=True))
        print(
            f"{strength.name}, {len(results)} endings: off by {off:.1f} discs, and its move loses {lost:.1f}"
        )


def puzzles(count: int) -> None:
    rng, seconds = random.Random(1_000_000), []
    with Engines.installed() as engines:
        for lesson in [*THEMES] * count:
            start = benchmark.cpu_seconds()
            generated(lesson, rng, engines)
            seconds.append(benchmark.cpu_seconds() - start)
    print(
        f"{len(seconds)} puzzles: CPU median {statistics.median(seconds):.2f} s, worst {max(seconds):.1f} s"
    )


def close(games: int) -> None:
    rng = random.Random(1_000_000)
    for name, person in (("greedy", benchmark.greedy(rng)), ("level 3", benchmark.level(3, rng))):
        for level in (0, 5):
            policies = {Player.WHITE: benchmark.level(level, rng), Player.BLACK: person}
            ends = [[*benchmark.reversi_game(policies, STANDARD)][-1].position for _ in range(games)]
            margins = [end.count(Player.WHITE) - end.count(Player.BLACK) for end in ends]
            won, apart = sum(margin > 0 for margin in margins), statistics.median(map(abs, margins))
            print(f"level {level} against {name}: won {won} of {games}, a median of {apart} discs apart")


MEASURES = {"estimates": estimates, "puzzles": puzzles, "close": close}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["match", *MEASURES])
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--count", type=int, default=30, help="of endings, games, or puzzles of each kind")
    options = parser.parse_args()
    match(options.file) if options.measure == "match" else MEASURES[options.measure](options.count)

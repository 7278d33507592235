"""Judge the product on whole simulated games of Reversi and matches of backgammon, or film one.

python -m tools.games run reversi 1000000 50               rendered, each game through another camera
python -m tools.games run backgammon 1000000 200 --looks   the referee alone, with no rendering
python -m tools.games run backgammon 1000000 50 --keep d/  rendered once, and from then on the referee alone
python -m tools.games run backgammon 1000000 50 --fit      and fit the referee's costs to these games
python -m tools.games frames reversi 1000007 61.5 out/     the pictures round a failure
python -m tools.games film backgammon 1000003 game.mp4     a film without buttons, and its truth in game.json
python -m tools.games recordings                           the demo's and the tests' films, afresh
"""

import argparse
import pickle
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2

from companion.app.eye import Aim, Eye, Glimpse
from tools.games import fit
from tools.games.backgammon import backgammon_script
from tools.games.film import Filming, frames, lazy_frames, write_film, write_truth
from tools.games.judge import Verdict, judge, referee
from tools.games.looks import glimpses
from tools.games.match import match_script
from tools.games.recordings import RECORDINGS, write_recordings
from tools.games.reversi import reversi_script
from tools.games.script import Script
from tools.games.trace import noting, trace

SCRIPTS = {"reversi": reversi_script, "backgammon": match_script}
DUMPED_SECONDS = (-4, 1)


def filming_for(options: argparse.Namespace, seed: int) -> Filming:
    return Filming() if options.plain else Filming.random(seed)


def run(options: argparse.Namespace) -> int:
    total, steps, began = Verdict(), Counter[str](), time.process_time()
    for seed in range(options.seed, options.seed + options.games):
        script, filming = SCRIPTS[options.game](seed), filming_for(options, seed)
        eye, notes = Eye(Aim()), []  # it is not told which game this is
        film = lazy_frames(script, filming)
        seen = glimpses(script, options.doubt) if options.looks else map(eye.see, film)
        if options.keep:
            seen = kept(seen, options.keep / f"{options.game}-{seed}.pickle")
        events = referee(script, noting(seen, notes), eye, steps)
        verdict = judge(script.truth, events)
        total.add(verdict)
        if options.trace and verdict.failures:
            print(trace(script, notes, events, verdict.failures[0][0]))
        for t, failure in verdict.failures[: options.most]:
            print(f"{seed} at {t:.1f} s{_context(script, t)}: {failure}")
        if not options.looks:
            print(f"{seed} ({filming}): {verdict}", flush=True)
    each = (time.process_time() - began) / max(options.games, 1)
    print(f"{options.game}: {total}; {each:.1f} s of CPU a seed")
    if options.fit:
        fit.save(options.game, fit.rarities(options.game, total.counts["moves"], steps))
    return int(total.counts["perfect"] < options.games)


def kept(seen: Iterable[Glimpse], path: Path) -> Iterator[Glimpse]:
    """What vision saw on an earlier run, or else what it sees now, which is then stored."""
    if path.exists():
        yield from pickle.loads(path.read_bytes())
        return
    stored = []
    for glimpse in seen:
        stored.append(glimpse)
        yield glimpse
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(pickle.dumps(stored))


def _context(script: Script, t: float) -> str:
    recent = [incident["kind"] for incident in script.disturbances if t - 15 <= incident["at"] <= t]
    return f" (after {', '.join(recent[-2:])})" if recent else ""


def dump(options: argparse.Namespace) -> int:
    options.folder.mkdir(parents=True, exist_ok=True)
    first, last = (options.t + offset for offset in DUMPED_SECONDS)
    for frame in frames(SCRIPTS[options.game](options.seed), filming_for(options, options.seed), since=first):
        if frame.t > last:
            break
        cv2.imwrite(str(options.folder / f"{options.seed}-{frame.t:06.2f}.jpg"), frame.image)
    return 0


def film(options: argparse.Namespace) -> int:
    seed = options.seed
    script = reversi_script(seed, "standard") if options.game == "reversi" else backgammon_script(seed)
    write_film(script, filming_for(options, seed), options.film)
    write_truth(script, options.film.with_suffix(".json"), options.film.name)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    committed = commands.add_parser("recordings")
    committed.add_argument("--only", action="append", default=[], choices=RECORDINGS)
    committed.set_defaults(command=lambda options: write_recordings(options.only))
    parsers = {name: commands.add_parser(name) for name in ("run", "frames", "film")}
    for each, command in zip(parsers.values(), (run, dump, film), strict=True):
        each.set_defaults(command=command)
        each.add_argument("game", choices=SCRIPTS)
        each.add_argument("seed", type=int, help="from 1000000: the networks are trained on lower ones")
        each.add_argument("--plain", action="store_true", help="1280x960 at 10 fps, through a true lens")
    parsers["run"].add_argument("games", type=int)
    parsers["run"].add_argument(
        "--looks", action="store_true", help="render nothing, and hand the referee looks"
    )
    parsers["run"].add_argument(
        "--doubt", type=float, default=0.0, help="the chance that a place is unclear in a look"
    )
    parsers["run"].add_argument(
        "--keep", type=Path, metavar="DIR", help="store vision's looks, or reuse them"
    )
    parsers["run"].add_argument("--fit", action="store_true", help="write the referee's rarities.json")
    parsers["run"].add_argument("--most", type=int, default=4, help="failures to print for each game")
    parsers["run"].add_argument("--trace", action="store_true", help="show the seconds round a first failure")
    parsers["frames"].add_argument("t", type=float)
    parsers["frames"].add_argument("folder", type=Path)
    parsers["film"].add_argument("film", type=Path)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    return options.command(options) or 0


if __name__ == "__main__":
    sys.exit(main())

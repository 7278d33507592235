"""Measure the engines: python -m tools.tutor.benchmark backgammon|cube|reversi|levels|hints

`backgammon` and `cube` need gnubg, which judges at 2-ply. Positions come from seeded games.
"""

import argparse
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

from companion.analysis.backgammon.decision import CheckerPlay, Doubling, Taking
from companion.analysis.decision import Decision, Strength
from companion.analysis.reversi.decision import DiscMove
from companion.engines.backgammon.gnubg import Gnubg
from companion.engines.outside import Engines
from companion.engines.programs import find_program
from companion.rules import backgammon, reversi
from companion.rules.backgammon import Cube, Match, Rules, Situation
from companion.rules.player import Player
from companion.rules.reversi.variant import STANDARD
from companion.teaching.opponent import LEVELS, choose

BUILT_IN = Engines()

Policy = Callable[[Decision], str]


def level(number: int, rng: random.Random, engines: Engines = BUILT_IN) -> Policy:
    return lambda turn: choose(turn, turn.advice(engines, LEVELS[number].strength), LEVELS[number], rng)


def greedy(rng: random.Random) -> Policy:
    """Flips the most discs, or hits and bears off all it can, as a child does at first."""

    def gain(turn: Decision, move: str) -> int:
        if isinstance(turn, DiscMove):
            return len(turn.position.flips(turn.position.square(move)))
        return move.count("*") + turn.plays[move].result.mover[backgammon.OFF]

    return lambda turn: max(turn.moves, key=lambda move: (gain(turn, move), rng.random()))


def reversi_game(policies: dict[Player, Policy], variant: reversi.Variant) -> Iterator[DiscMove]:
    """Each turn, and last the final position."""
    position = reversi.Position.start(variant)
    while not position.is_over:
        yield (turn := DiscMove(position))
        position = position.after(position.square(policies[turn.player](turn)))
    yield DiscMove(position)


def backgammon_game(policies: dict[Player, Policy], rng: random.Random) -> Iterator[CheckerPlay]:
    """Each turn; the last is the winner's."""
    position, player, dice = backgammon.Position.start(), rng.choice([*Player]), rng.sample(range(1, 7), 2)
    while not position.swapped().win:
        yield (turn := CheckerPlay(Situation(position, turn=player, dice=tuple(dice))))
        if turn.moves:
            position = turn.plays[policies[player](turn)].result
        position, player, dice = position.swapped(), player.opponent, rng.choices(range(1, 7), k=2)


def plays_to_choose(rng: random.Random) -> Iterator[CheckerPlay]:
    """The turns with a choice, from games of the built-in engine against itself."""

    def glance(turn: Decision) -> str:
        return turn.advice(BUILT_IN, Strength.GLANCE).best.move

    while True:
        yield from (
            turn for turn in backgammon_game(dict.fromkeys(Player, glance), rng) if len(turn.moves) > 1
        )


def judge() -> Engines:
    return Engines(Gnubg([find_program("gnubg") or "gnubg"], timeout=120))


def look_deeply_at(plays: int, engines: Engines) -> None:
    """It takes to 2-ply only the plays that are close at 0-ply, and the judge must see ours however poor."""
    engines.gnubg.engine.process.ask(
        f"set evaluation movefilter 2 0 {plays} 8 0.16\nshow prompt\n", "prompt is"
    )


def judged(decision: Decision, engines: Engines, move: str) -> float:
    advice = decision.advice(engines)
    if advice.engine != Gnubg.name:
        raise SystemExit(f"gnubg did not judge {decision}: {engines.gnubg.trouble}")
    return advice.loss(move)


def backgammon_loss(count: int, rng: random.Random) -> None:
    losses = []
    with judge() as engines:
        for turn in islice(plays_to_choose(rng), count or 1000):
            move = turn.advice(BUILT_IN).best.move
            look_deeply_at(0, engines)
            if rank := [choice.move for choice in turn.advice(engines).choices].index(move):
                look_deeply_at(rank + 1, engines)
            losses.append(judged(turn, engines, move))
    error = statistics.stdev(losses) / len(losses) ** 0.5
    print(f"{len(losses)} unforced plays: {statistics.mean(losses):.4f} ± {error:.4f} equity lost a play")
    print(f"same play {losses.count(0) / len(losses):.0%}, worst {max(losses):.3f}")


def cube_loss(count: int, rng: random.Random) -> None:
    losses: dict[str, list[float]] = {}
    with judge() as engines:
        for turn in islice(plays_to_choose(rng), 0, 3 * (count or 400), 3):
            cube = rng.choice([Cube(), Cube(2, turn.player)])
            match = rng.choice([Match(cube=cube), Match(Rules(7), rng.randrange(7), rng.randrange(7), cube)])
            if match.why_not_double(turn.player, turn.player):
                continue
            now = Situation(turn.situation.position, match, turn.player)
            doubled = Doubling(now).advice(engines).best.move == "double"
            for decision in [Doubling(now), Taking(now)][: 1 + doubled]:
                kind = f"{type(decision).__name__}, {'money' if match.rules.money else 'match'}"
                losses.setdefault(kind, []).append(
                    judged(decision, engines, decision.advice(BUILT_IN).best.move)
                )
    for kind, lost in sorted(losses.items()):
        print(f"{kind}: {statistics.mean(lost):.4f} lost a decision, {lost.count(0)}/{len(lost)} the same")


def reversi_wins(ours: Policy, theirs: Policy, games: int, variant: reversi.Variant) -> int:
    won = 0
    for side in islice(cycle(Player), games):
        *_, end = reversi_game({side: ours, side.opponent: theirs}, variant)
        won += end.position.outcome.winner is side
    return won


def reversi_strength(count: int, rng: random.Random) -> None:
    games = count or 100
    print(f"built-in against greedy: {reversi_wins(level(4, rng), greedy(rng), games, STANDARD)}/{games} won")


def levels(count: int, rng: random.Random) -> None:
    games = count or 40
    for number in (1, 2, 3):
        ours, theirs = level(number, rng), greedy(rng)
        policies = {Player.WHITE: ours, Player.BLACK: theirs}
        races = sum([*backgammon_game(policies, rng)][-1].player is Player.WHITE for _ in range(games))
        discs = reversi_wins(ours, theirs, games, STANDARD)
        print(f"level {number} against greedy: Reversi {discs}/{games}, backgammon {races}/{games} won")


def cpu_seconds() -> float:
    """Ours, and that of the engines that are running."""
    threads = [
        thread
        for child in Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
        for thread in Path(f"/proc/{child}/task").iterdir()
    ]
    return time.process_time() + sum(int((t / "schedstat").read_text().split()[0]) for t in threads) / 1e9


def hints(count: int, rng: random.Random) -> None:
    discs = [*reversi_game(dict.fromkeys(Player, level(3, rng)), STANDARD)][:-1]
    for game, turns in {"Reversi": discs, "backgammon": [*islice(plays_to_choose(rng), count or 60)]}.items():
        with Engines.installed() as installed:
            for engines in (installed, BUILT_IN):
                cpu, wall = [], []
                for turn in turns:
                    start = cpu_seconds(), time.perf_counter()
                    advice = turn.advice(engines)
                    turn.merit(advice.best.move)
                    wall.append(1000 * (time.perf_counter() - start[1]))
                    cpu.append(1000 * (cpu_seconds() - start[0]))
                print(
                    f"{game}, {advice.engine}, {len(turns)} hints: median {statistics.median(wall):.0f} ms;"
                    f" CPU median {statistics.median(cpu):.0f} ms, worst {max(cpu):.0f} ms"
                )


MEASURES = {
    "backgammon": backgammon_loss,
    "cube": cube_loss,
    "reversi": reversi_strength,
    "levels": levels,
    "hints": hints,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--count", type=int, default=0, help="of positions or games")
    parser.add_argument("--seed", type=int, default=1_000_000)
    options = parser.parse_args()
    MEASURES[options.measure](options.count, random.Random(options.seed))

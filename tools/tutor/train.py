"""Train the built-in backgammon network: python -m tools.tutor.train

The network plays itself. At each turn its three favourite plays and one at random are labelled with
GNU Backgammon's 0-ply chances, so that it learns most about the plays it would be tempted by.
Needs gnubg and the `train` extra.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn

from companion.engines.backgammon.inputs import inputs
from companion.engines.backgammon.network import POINTS, WEIGHTS, Network, boards_of, equity
from companion.rules.backgammon import Position
from tools.tutor.labels import labels

ROUNDS = ((4_000, 8), (8_000, 6), (16_000, 5), (40_000, 4), (80_000, 3), (140_000, 14))  # turns, epochs
HIDDEN = (192, 96)
TABLES = 64
CANDIDATES = 4
CARELESS = 0.06  # the share of plays picked at random, as beginners reach positions that experts never see
BATCH = 128


def self_play(network: Network, turns: int, rng: random.Random, tables: list[Position]) -> list[Position]:
    """`CANDIDATES` positions for each turn played, each with the next player on roll."""
    found: list[Position] = []
    while len(found) < turns * CANDIDATES:
        choices = [
            [play.result for play in table.legal_plays((rng.randint(1, 6), rng.randint(1, 6)))] or [table]
            for table in tables
        ]
        scores = equity(network.after_play(boards_of([result for each in choices for result in each])))
        ends = np.cumsum([len(each) for each in choices])
        for table, (results, own) in enumerate(zip(choices, np.split(scores, ends[:-1]), strict=True)):
            ranked = [results[index] for index in np.argsort(-own, kind="stable")]
            if not any(result.win for result in ranked) and (len(ranked) > 1 or rng.random() < 0.3):
                picks = [*(ranked * 3)[:3], rng.choice(ranked[3:] or ranked)]
                found += [pick.swapped() for pick in picks]
            played = rng.choice(ranked) if rng.random() < CARELESS else ranked[0]
            tables[table] = Position.start() if played.win else played.swapped()
    return found


def fit(model: nn.Module, seen: torch.Tensor, wanted: torch.Tensor, epochs: int) -> float:
    """Train, and return the equity lost a turn among the candidates in the last epoch."""
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.02, fused=True)
    batches = len(seen) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, epochs * batches, pct_start=0.1)
    points = torch.from_numpy(POINTS)
    for _ in range(epochs):
        lost = 0.0
        for batch in torch.randperm(len(seen))[: batches * BATCH].view(batches, BATCH):
            logits, target = model(seen[batch].float()), wanted[batch]
            guess, truth = logits.sigmoid() @ points, target @ points
            error = guess - truth
            # Choosing a play needs only the differences within a turn, so those count extra.
            spread = (error - error.mean(dim=1, keepdim=True)).abs().mean()
            loss = 5 * nn.functional.binary_cross_entropy_with_logits(logits, target)
            optimiser.zero_grad()
            (loss + 0.2 * error.abs().mean() + spread).backward()
            optimiser.step()
            schedule.step()
            lost += float((truth.gather(1, guess.argmin(dim=1, keepdim=True))[:, 0] - truth.amin(1)).mean())
    return lost / batches


def as_network(model: nn.Sequential) -> Network:
    linear = [layer for layer in model if isinstance(layer, nn.Linear)]
    return Network([(layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in linear])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    rng = random.Random(options.seed)
    width = inputs(boards_of([Position.start()])).shape[1]
    model = nn.Sequential(
        nn.Linear(width, HIDDEN[0]), nn.ReLU(), nn.Linear(*HIDDEN), nn.ReLU(), nn.Linear(HIDDEN[1], 5)
    )
    tables = [Position.start()] * TABLES
    seen, wanted = [], []
    for turns, epochs in ROUNDS:
        positions = self_play(as_network(model), turns, rng, tables)
        for boards in np.array_split(boards_of(positions), len(positions) // 2000):
            seen.append(torch.from_numpy(inputs(boards)).half())
        wanted.append(torch.from_numpy(labels(positions)))
        seen = [torch.cat(seen)]
        lost = fit(
            model, seen[0].view(-1, CANDIDATES, width), torch.cat(wanted).view(-1, CANDIDATES, 5), epochs
        )
        arrays = [array.astype(np.float16) for layer in as_network(model).layers for array in layer]
        np.savez_compressed(options.output, *arrays)
        print(f"{len(seen[0])} positions, {lost:.4f} lost a turn, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()

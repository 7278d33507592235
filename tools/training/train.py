"""Train one network on rendered scenes, and write it to vision/weights/."""

import argparse
import pickle
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator

from tools.training import samples
from tools.training.close_ups import close_ups
from tools.training.networks import CloseUpReader, Mapper
from tools.training.samples import Sample
from tools.training.scenes import Scene
from tools.training.shipped import load_shipped
from vision.channels import GAMES, Backgammon, Reversi
from vision.geometry import CLOSE_UP_SIZE
from vision.network import WEIGHTS

HALF = torch.cpu._is_avx512_bf16_supported()  # without it, bfloat16 is ten times slower

Cutter = Callable[[Generator, Scene], Iterator[Sample]]


class Recipe(NamedTuple):
    build: Callable[[], Mapper | CloseUpReader]
    cut: Cutter
    scenes: str  # the pattern of their files
    batch: int
    echoes: float  # how often a sample is served, since cutting one is dear
    mirror: bool = True


RECIPES = {
    "finder": Recipe(
        lambda: Mapper((16, 32, 48, 64, 96), len(GAMES), fine=False), samples.finder, "*", 16, 3
    ),
    "reversi": Recipe(lambda: Mapper((16, 32, 64, 80), len(Reversi)), samples.reversi, "reversi-*", 16, 3),
    "backgammon": Recipe(
        lambda: Mapper((16, 48, 64, 96), len(Backgammon), 2, lift=True),
        samples.backgammon,
        "[bcd]*",
        16,
        2,
    ),
    "close_up": Recipe(CloseUpReader, close_ups, "[bcd]*", 48, 1.3, mirror=False),
}


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised steps, the Muon method, which suits a short training."""

    def __init__(self, weights: list[torch.Tensor], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            momentum.lerp_(weight.grad, 0.07)
            step = weight.grad.lerp(momentum, 0.93).flatten(1).to(torch.bfloat16 if HALF else torch.float32)
            step /= step.norm() + 1e-7
            for _ in range(5):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.mul_(1 - group["lr"] * 0.03).sub_(step.view(weight.shape), alpha=group["lr"])


def batches(rng: Generator, scenes: list[Scene], recipe: Recipe) -> Iterator[list[torch.Tensor]]:
    cut, size = recipe.cut, recipe.batch
    pool: deque[Sample] = deque(maxlen=60 * size)
    owed = 20.0 * size
    while True:
        owed += size / recipe.echoes
        while owed > 0:
            fresh = list(cut(rng, scenes[rng.integers(len(scenes))]))
            pool.extend(fresh)
            owed -= len(fresh)
        batch = [pool[i] for i in rng.choice(len(pool), size, replace=False)]
        columns = [torch.from_numpy(np.stack(column)) for column in zip(*batch, strict=True)]
        if recipe.mirror and rng.random() < 0.5:
            columns = [column.flip(-1) if column.dim() == 4 else column for column in columns]
            if cut is samples.backgammon:
                columns[1][:, Backgammon.FOOT_X] *= -1
        yield columns


def export(network: torch.nn.Module, name: str, folder: Path) -> None:
    whole = isinstance(network, Mapper)
    size, axes = 224 if whole else CLOSE_UP_SIZE, {"picture": {2: "y", 3: "x"} if whole else {0: "n"}}
    with warnings.catch_warnings(action="ignore"):
        example, path = torch.zeros(1, 3, size, size), folder / f"{name}.onnx"
        torch.onnx.export(
            network.eval(),
            example,
            path,
            input_names=["picture"],
            dynamic_axes=axes,
            opset_version=11,
            dynamo=False,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("folder", type=Path, help="of scenes")
    parser.add_argument("steps", type=int)
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="an ONNX file of the same shape to go on from")
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the new weights")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    recipe = RECIPES[options.name]
    shards = sorted(options.folder.glob(f"{recipe.scenes}.pickle"))
    scenes = [scene for shard in shards for scene in pickle.loads(shard.read_bytes())]
    network = recipe.build().to(memory_format=torch.channels_last)
    source, losses = batches(np.random.default_rng(options.seed), scenes, recipe), []
    if options.start:
        load_shipped(network, options.start, torch.cat([next(source)[0] for _ in range(4)]))
    hidden = [weight for weight in network.parameters() if weight.dim() == 4][1:]
    hidden = [weight for weight in hidden if len(weight) >= 16]
    others = [weight for weight in network.parameters() if not any(weight is other for other in hidden)]
    optimisers = [Muon(hidden, options.rate), torch.optim.AdamW(others, options.rate / 3, fused=True)]

    def pace(step: int) -> float:
        return min((step + 1) / 50, 1, 1.4 * (1 - step / options.steps) + 0.01)

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, pace) for optimiser in optimisers]
    for step in range(1, options.steps + 1):
        pictures, *targets = next(source)
        with torch.autocast("cpu", torch.bfloat16, enabled=HALF):
            output = network(pictures.contiguous(memory_format=torch.channels_last))
        loss = network.loss(output.float(), *targets)
        network.zero_grad()
        loss.backward()
        for stepper in optimisers + schedules:
            stepper.step()
        losses.append(loss.item())
        if step % 100 == 0 or step == options.steps:
            print(f"step {step}: loss {np.mean(losses[-100:]):.4f}, {time.process_time():.0f} s", flush=True)
            export(network, options.name, options.out)
            network.train()


if __name__ == "__main__":
    main()

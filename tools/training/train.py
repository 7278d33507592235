"""Train one network on rendered scenes, and write it to vision/weights/."""

import argparse
import pickle
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator

from tools.training import samples
from tools.training.networks import DiceReader, Mapper
from tools.training.samples import Sample
from tools.training.scenes import Scene
from tools.training.shipped import load_shipped
from vision.channels import GAMES, Backgammon, Reversi
from vision.geometry import DIE_SIZE
from vision.network import WEIGHTS

ECHOES = 3
HALF = torch.cpu._is_avx512_bf16_supported()  # without it, bfloat16 is ten times slower

Cutter = Callable[[Generator, Scene], Iterator[Sample]]

# The network, its samples, the scenes that they are cut from, and the batch size.
RECIPES: dict[str, tuple[Callable[[], Mapper | DiceReader], Cutter, str, int]] = {
    "finder": (lambda: Mapper((16, 32, 48, 64, 96), len(GAMES), fine=False), samples.finder, "*", 16),
    "reversi": (lambda: Mapper((16, 32, 64, 80), len(Reversi)), samples.reversi, "reversi-*", 16),
    "backgammon": (
        lambda: Mapper((16, 48, 64, 96), len(Backgammon), 2, lift=True),
        samples.backgammon,
        "backgammon-*",
        16,
    ),
    "dice": (DiceReader, samples.dice, "backgammon-*", 96),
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


def batches(rng: Generator, scenes: list[Scene], cut: Cutter, size: int) -> Iterator[list[torch.Tensor]]:
    """Cutting a sample costs as much as learning from it, so each is served a few times, mirrored or not."""
    pool: deque[Sample] = deque(maxlen=60 * size)
    owed = 8.0 * size
    while True:
        owed += size / ECHOES
        while owed > 0:
            fresh = list(cut(rng, scenes[rng.integers(len(scenes))]))
            pool.extend(fresh)
            owed -= len(fresh)
        batch = [pool[i] for i in rng.choice(len(pool), size, replace=False)]
        columns = [torch.from_numpy(np.stack(column)) for column in zip(*batch, strict=True)]
        if rng.random() < 0.5:
            columns = [column.flip(-1) if column.dim() == 4 else column for column in columns]
            if cut is samples.backgammon:
                columns[1][:, Backgammon.FOOT_X] *= -1
        yield columns


def export(network: torch.nn.Module, name: str, folder: Path) -> None:
    size = DIE_SIZE if name == "dice" else 224
    axes = {"picture": {0: "n"} if name == "dice" else {2: "y", 3: "x"}}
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
    parser.add_argument("folder", type=Path, help="of scenes; the checkpoint is kept there too")
    parser.add_argument("steps", type=int)
    parser.add_argument("--rate", type=float, default=0.012)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--resume", action="store_true", help="go on from the checkpoint, or else the shipped weights"
    )
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="the folder for the new weights")
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    build, cut, pattern, size = RECIPES[options.name]
    shards = sorted(options.folder.glob(f"{pattern}.pickle"))
    scenes = [scene for shard in shards for scene in pickle.loads(shard.read_bytes())]
    network, checkpoint = build().to(memory_format=torch.channels_last), options.folder / f"{options.name}.pt"
    source, losses = batches(np.random.default_rng(options.seed), scenes, cut, size), []
    if options.resume and checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    elif options.resume:
        load_shipped(network, options.name, torch.cat([next(source)[0] for _ in range(4)]))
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
        if step % 250 == 0 or step == options.steps:
            print(f"step {step}: loss {np.mean(losses[-250:]):.4f}, {time.process_time():.0f} s", flush=True)
            torch.save(network.state_dict(), checkpoint)
    export(network, options.name, options.out)


if __name__ == "__main__":
    main()

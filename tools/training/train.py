"""Trains one network from scratch, going on from its checkpoint if a run was interrupted."""

import pickle
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator

from tools.training import scenes, store
from tools.training.networks import CloseUpReader, Mapper
from tools.training.recipes import Recipe
from tools.training.samples import Sample
from vision.geometry import CLOSE_UP_SIZE

STRETCH = 500  # steps between two checkpoints
POOL = 100  # batches' worth of samples that are shuffled together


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
            step = weight.grad.lerp(momentum, 0.93).flatten(1)
            step /= step.norm() + 1e-7
            for _ in range(5):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.mul_(1 - group["lr"] * 0.03).sub_(step.view(weight.shape), alpha=group["lr"])


def batches(
    rng: Generator, tables: list[scenes.Scene], recipe: Recipe, network: torch.nn.Module
) -> Iterator[list[torch.Tensor]]:
    @torch.no_grad()
    def judge(pictures: np.ndarray) -> np.ndarray:
        logits = network.eval()(torch.from_numpy(pictures))
        network.train()
        return logits.numpy()

    pool: list[Sample] = []
    while True:
        for number in rng.permutation(len(tables)):
            pool += recipe.echoes * list(recipe.cut(rng, tables[number], judge))
            while len(pool) > POOL * recipe.batch:
                batch = [pool.pop(rng.integers(len(pool))) for _ in range(recipe.batch)]
                columns = [torch.from_numpy(np.stack(column)) for column in zip(*batch, strict=True)]
                # An echo is worth more in a mirror. No map that is echoed has a left and a right.
                mirror = recipe.echoes > 1 and rng.random() < 0.5
                yield [column.flip(-1) for column in columns] if mirror else columns


def export(network: torch.nn.Module, path: Path) -> None:
    whole = isinstance(network, Mapper)
    size, axes = 224 if whole else CLOSE_UP_SIZE, {"picture": {2: "y", 3: "x"} if whole else {0: "n"}}
    with warnings.catch_warnings(action="ignore"):
        example = torch.zeros(1, 3, size, size)
        torch.onnx.export(
            network.eval(),
            example,
            path,
            input_names=["picture"],
            dynamic_axes=axes,
            opset_version=11,
            dynamo=False,
        )


def trained(recipe: Recipe, scene_folder: Path, checkpoint: Path) -> Mapper | CloseUpReader:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = recipe.build().to(memory_format=torch.channels_last)
    hidden = [weight for weight in network.parameters() if weight.dim() == 4][1:]
    hidden = [weight for weight in hidden if len(weight) >= 16]
    others = [weight for weight in network.parameters() if not any(weight is other for other in hidden)]
    rates = {Muon(hidden, recipe.rate): recipe.rate, torch.optim.AdamW(others, fused=True): recipe.rate / 3}
    done, states = pickle.loads(checkpoint.read_bytes()) if checkpoint.exists() else (0, [])
    for part, state in zip([network, *rates], states, strict=False):
        part.load_state_dict(state)
    if done == recipe.steps:
        return network
    source = batches(np.random.default_rng(done), scenes.load(scene_folder, recipe.shards), recipe, network)
    losses = []
    for step in range(done + 1, recipe.steps + 1):
        pictures, *targets = next(source)
        loss = network.loss(network(pictures.contiguous(memory_format=torch.channels_last)), *targets)
        network.zero_grad()
        loss.backward()
        pace = min(step / 50, 1, 1.4 * (1 - step / recipe.steps) + 0.01)
        for optimiser, rate in rates.items():
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        losses.append(loss.item())
        if step % STRETCH == 0 or step == recipe.steps:
            store.save(checkpoint, (step, [part.state_dict() for part in (network, *rates)]))
            mean, spent = np.mean(losses[-STRETCH:]), time.process_time()
            print(f"{checkpoint.stem}, step {step}: loss {mean:.4f}, {spent:.0f} s of CPU", flush=True)
    return network

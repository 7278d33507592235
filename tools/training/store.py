"""Keeps finished work on disk, so that a run that was interrupted need not repeat it."""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
SHARD = 50  # seeds


def save(path: Path, value: object) -> None:
    """Never leaves a half-written file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partly = path.with_suffix(".part")
    partly.write_bytes(pickle.dumps(value))
    partly.replace(path)


def rendered(stem: Path, render: Callable[[int], Iterable[T]], first_seed: int, shards: int) -> list[T]:
    """All that so many shards of seeds give. Only the shards that are not on disk are rendered."""
    found: list[T] = []
    for shard in range(shards):
        path, start = stem.with_name(f"{stem.name}-{shard:03}.pickle"), first_seed + shard * SHARD
        if not path.exists():
            save(path, [each for seed in range(start, start + SHARD) for each in render(seed)])
        found += pickle.loads(path.read_bytes())
    return found

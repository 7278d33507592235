"""What each network is, what it learns from, and for how long."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from numpy.random import Generator

from tools.training import samples
from tools.training.close_ups import Judge, close_ups
from tools.training.networks import CloseUpReader, Mapper
from tools.training.samples import Sample
from tools.training.scenes import Scene
from vision.channels import GAMES, BackgammonMap, ReversiMap

Cutter = Callable[[Generator, Scene, Judge], Iterator[Sample]]


class Recipe(NamedTuple):
    build: Callable[[], Mapper | CloseUpReader]
    cut: Cutter
    shards: dict[str, int]  # of each kind of scene
    steps: int
    batch: int
    rate: float
    echoes: int  # how often a sample is served, since cutting one is dear


RECIPES = {
    "close_up": Recipe(
        CloseUpReader,
        close_ups,
        {"dice": 10, "cubes": 20, "backgammon": 100},
        steps=40_000,
        batch=64,
        rate=0.009,
        echoes=1,
    ),
    "reversi": Recipe(
        lambda: Mapper((16, 32, 64, 80), len(ReversiMap)),
        lambda rng, scene, _: samples.reversi(rng, scene),
        {"reversi": 50},
        steps=17_000,
        batch=16,
        rate=0.012,
        echoes=2,
    ),
    "finder": Recipe(
        lambda: Mapper((16, 32, 48, 64, 96), len(GAMES), fine=False),
        lambda rng, scene, _: samples.finder(rng, scene),
        {"reversi": 50, "backgammon": 24, "dice": 10, "cubes": 12},
        steps=5000,
        batch=12,
        rate=0.012,
        echoes=2,
    ),
    "backgammon": Recipe(
        lambda: Mapper((16, 48, 64, 96), len(BackgammonMap), 2, lift=True),
        lambda rng, scene, _: samples.backgammon(rng, scene),
        {"backgammon": 100, "dice": 10, "cubes": 12},
        steps=30_000,
        batch=16,
        rate=0.008,
        echoes=1,
    ),
}

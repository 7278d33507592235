"""A step is something that can happen at the table. Its cost, in nats, is the log of how seldom it does."""

import json
from dataclasses import dataclass
from functools import cached_property
from math import log
from pathlib import Path

PATH = Path(__file__).with_name("rarities.json")
FITTED: dict[str, float] = json.loads(PATH.read_text(encoding="utf-8"))  # by tools/games/fit.py


@dataclass(frozen=True)
class AccountStep:
    name: str
    assumed: float  # it comes once in so many occasions, unless whole games have shown otherwise
    among: "AccountStep | None" = None  # its occasions are these steps, or else the moves of a game
    fitted: bool = True  # not where scripts overdo it, or where its cost also stands for the way that it went

    @cached_property
    def cost(self) -> float:
        return log(FITTED.get(self.name, self.assumed))

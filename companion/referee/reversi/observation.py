"""All that is known of a Reversi board at one moment."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from companion.referee.account import Observation
from companion.referee.options import Options
from companion.referee.places import Places
from vision.evidence import EMPTY, Flags, Look, ReversiLook


@dataclass(frozen=True, eq=False, kw_only=True)
class Seen(Observation):
    look: ReversiLook
    astray: Flags  # as last seen, a disc lies across these squares' lines

    @property
    def size(self) -> int:
        return len(self.look.squares)

    def completes(self, earlier: Self) -> bool:
        return self.size == earlier.size and not (self.places.changed & ~earlier.places.hidden).any()


def observe(before: Seen | None, look: Look, t: float, options: Options, blind: bool) -> Seen:
    assert isinstance(look, ReversiLook)
    hidden = look.hidden.ravel()
    if before and before.size == len(look.squares):
        places, astray = before.places, np.where(hidden, before.astray, look.astray.ravel())
    else:
        places, astray = Places.unseen(np.full(len(hidden), EMPTY), 3), look.astray.ravel() & ~hidden
    # A disc across a line tells nothing of either square.
    places = replace(places.after(look.squares.reshape(-1, 3), hidden | astray), hidden=hidden)
    return Seen(t=t, look=look, options=options, places=places, blind=blind, astray=astray)

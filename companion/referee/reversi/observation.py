"""All that is known of a Reversi board at one moment."""

from dataclasses import dataclass, replace

import numpy as np

from companion.referee.account import Moment, Observation
from companion.referee.places import Places
from vision.evidence import EMPTY, Flags, ReversiLook


@dataclass(frozen=True, eq=False, kw_only=True)
class Seen(Observation):
    look: ReversiLook
    astray: Flags  # as last seen, a disc lies across these squares' lines
    refound: bool  # the board may be turned against the look before
    withheld: bool  # some flips are left out for now

    @property
    def size(self) -> int:
        return len(self.look.squares)


def observe(before: Seen | None, now: Moment) -> Seen:
    look = now.look
    assert isinstance(look, ReversiLook)
    hidden, squares = look.hidden.ravel(), look.squares.reshape(-1, 3)
    if before and before.size == len(look.squares):
        earlier, astray = before.places, np.where(hidden, before.astray, look.astray.ravel())
    else:
        earlier, astray = Places.unseen(np.full(len(hidden), EMPTY), 3), look.astray.ravel() & ~hidden
    # A disc across a line tells nothing of either square.
    places = earlier.after(squares, hidden | astray)
    # A leaving hand may uncover the flips before the disc that made them, and alone they would mislead.
    flipped = places.changed & (places.read != EMPTY) & (earlier.read != EMPTY)
    new = before is None or look is not before.look
    withheld = bool(
        flipped.any() and (flipped == places.changed).all() and _may_hide_a_disc(earlier, now, new)
    )
    places = replace(earlier.after(squares, hidden | astray | flipped) if withheld else places, hidden=hidden)
    stirred = new and places.stirred_since(earlier)
    return Seen(
        **vars(replace(now, gap=now.gap or new and look.jumped)),
        places=places,
        stirred=stirred,
        astray=astray,
        refound=new and look.refound,
        withheld=withheld,
    )


def _may_hide_a_disc(earlier: Places, now: Moment, new: bool) -> bool:
    at_work = now.lull.busy or (new and not np.array_equal(earlier.hidden, now.look.hidden.ravel()))
    return at_work and bool((now.look.hidden.ravel() & (earlier.read == EMPTY)).any())

"""From likelihoods to what a referee asks of them. Each row is one place, over all that it might hold."""

import numpy as np

from vision.evidence import CLEAR, Flags, Floats

RULED_OUT = 0.01
LEAST = 1e-4  # no reading is trusted further than this


def cost_of(likelihoods: Floats) -> Floats:
    """How much less likely than the best reading each one is, in nats."""
    logs = np.log(np.maximum(likelihoods, LEAST))
    costs: Floats = logs.max(axis=-1, keepdims=True) - logs
    return costs


def denied_by(likelihoods: Floats) -> Flags:
    """The readings that the rules may not choose: all but a clear one, and any that is all but impossible."""
    best = likelihoods.max(axis=-1, keepdims=True)
    denied: Flags = (likelihoods < best) & ((best >= CLEAR) | (likelihoods < RULED_OUT * best))
    return denied

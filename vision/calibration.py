"""Turns the networks' raw outputs into chances, by constants that `python -m tools.training` has fitted."""

import json

import numpy as np

from vision.evidence import Floats
from vision.network import WEIGHTS, sigmoid, softmax

PATH = WEIGHTS / "calibration.json"
FITTED: dict[str, list[float]] = json.loads(PATH.read_text(encoding="utf-8"))


def chance(name: str, *clues: Floats | float, learnt: Floats | float = 0.0) -> Floats:
    """A logistic regression on the clues."""
    *weights, bias = FITTED[name]
    return sigmoid(np.asarray(np.array(weights) @ np.array(clues) + bias + learnt))


def likelihoods(name: str, logits: Floats) -> Floats:
    """A softmax, tempered, with a floor for the cases in which the network is confidently wrong."""
    sharpness, floor = FITTED[name]
    return np.asarray((softmax(logits * sharpness) + floor) / (1 + floor * logits.shape[-1]))

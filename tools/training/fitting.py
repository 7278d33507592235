"""Ways to fit the constants of vision/weights/calibration.json by maximum likelihood."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from vision.calibration import FITTED, likelihoods

Case = tuple[str, tuple[float, ...]]  # what is fitted, and a row of clues that ends with the truth


def fit_cases(cases: Iterable[Case]) -> None:
    rows = defaultdict(list)
    for name, row in cases:
        rows[name].append(row)
    for name, table in ((name, np.array(each, float)) for name, each in rows.items()):
        FITTED[name] = _tempered(name, table) if name.endswith("face") else _logistic(table)
        print(f"{name}: {len(table)} cases", flush=True)


def climb(log_likelihood: Callable[[], float], **starts: Iterable[float]) -> None:
    """Fit rows of positive constants, by scaling one at a time for as long as that gains a nat."""
    FITTED.update({name: list(row) for name, row in starts.items()})
    best = log_likelihood()
    for factor in (1.5, 1.3, 1.12):
        for row, at in ((FITTED[name], at) for name in starts for at in range(len(FITTED[name]))):
            for step in (factor, 1 / factor):
                start = best
                while True:
                    row[at] *= step
                    if not (tried := log_likelihood()) > best + 1:
                        row[at] /= step
                        break
                    best = tried
                if best > start:
                    break
    print(f"{', '.join(starts)}: log likelihood {best:.0f}", flush=True)


def _logistic(cases: np.ndarray) -> list[float]:
    """Weights and a bias for rows of clues that end with the truth, by Newton's method."""
    clues, truth = np.column_stack([cases[:, :-1], np.ones(len(cases))]), cases[:, -1]
    weights, ridge = np.zeros(clues.shape[1]), 0.02 * np.eye(clues.shape[1])
    for _ in range(50):
        chance = 1 / (1 + np.exp(-np.clip(clues @ weights, -30, 30)))
        curvature = clues.T * (chance * (1 - chance)) @ clues + ridge
        weights += np.linalg.solve(curvature, clues.T @ (truth - chance) - ridge @ weights) / 2
    return weights.tolist()


def _tempered(name: str, cases: np.ndarray) -> list[float]:
    """The sharpness and floor for rows of logits that end with the true class.

    The floor is no lower than so many cases can vouch for.
    """

    def fit(constants: list[float]) -> float:
        FITTED[name] = constants
        return np.log(likelihoods(name, cases[:, :-1])[np.arange(len(cases)), cases[:, -1].astype(int)]).sum()

    floors = np.geomspace(0.2 / len(cases), 0.02, 20)
    return max(([sharpness, floor] for sharpness in np.arange(0.3, 2, 0.05) for floor in floors), key=fit)

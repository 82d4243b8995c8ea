"""Names for the shapes that the engine passes around, and the choices made over them.

Every function here works on all runs at once: a row is a run and a column is an arm.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

#: Shape [runs]: one number for each run.
PerRun: TypeAlias = Floats
#: Shape [runs, arms]. A world whose runs all agree may give a single row.
RunsByArms: TypeAlias = Floats
#: Shape [runs]: the arm that each run pulls, counted from 0.
Arms: TypeAlias = Integers


def pick(values: RunsByArms, arms: Arms) -> PerRun:
    """Each run's value for its own arm."""
    rows, width = values.shape
    if rows == 1:
        return values[0].take(arms)
    return values.take(np.arange(0, rows * width, width) + arms)


def leaders(scores: RunsByArms) -> Flags:
    """Which arms share the highest score of their run."""
    at_top: Flags = scores == pick(scores, scores.argmax(axis=1))[:, None]
    return at_top


def highest(scores: RunsByArms, rng: np.random.Generator) -> tuple[Arms, PerRun]:
    """Each run's best arm, ties broken uniformly at random, and the chance that it had."""
    runs, width = scores.shape
    tied = np.flatnonzero(leaders(scores))
    ties = np.bincount(tied // width, minlength=runs)
    first = ties.cumsum() - ties
    chosen = tied.take(first + (rng.random(runs) * ties).astype(np.intp))
    return chosen % width, 1 / ties


def chances_of_highest(scores: Floats) -> Floats:
    """The chance that `highest` gives each arm, for the scores of one run."""
    tied = scores == scores.max()
    chances: Floats = tied / tied.sum()
    return chances


def draw(chances: RunsByArms, dice: PerRun) -> Arms:
    """The arm whose slice of [0, 1) holds each run's die."""
    edges = chances.cumsum(axis=1)
    # Scaling by the last edge keeps a rounding error from reaching past it.
    arms: Arms = (edges > (dice * edges[:, -1])[:, None]).argmax(axis=1)
    return arms


def softmax(logs: RunsByArms) -> RunsByArms:
    """Shares in proportion to exp(logs), free of overflow however large the logs are."""
    weights = np.exp(logs - pick(logs, logs.argmax(axis=1))[:, None])
    shares: RunsByArms = weights / weights.sum(axis=1, keepdims=True)
    return shares

"""Names for the shapes that the engine passes around, and the choices made over them.

Every function here works on all runs at once: a row is a run and a column is an arm.
"""

from functools import lru_cache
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

#: From so many runs on, short rows are worth the copy that turns them into columns.
_MANY_RUNS = 256
#: The table of all sets of so many arms takes 0.4 MB.
_MOST_BITS = 12


@lru_cache(maxsize=32)
def row_starts(runs: int, arms: int) -> Integers:
    """Where each run begins in a flattened [runs, arms] array. Flat indices are twice as fast."""
    starts = np.arange(runs) * arms
    starts.flags.writeable = False
    return starts


@lru_cache(maxsize=32)
def ones(runs: int) -> PerRun:
    """Read-only. For a hundred runs, adding this takes half the time of adding the number 1."""
    units = np.ones(runs)
    units.flags.writeable = False
    return units


def pick(values: RunsByArms, arms: Arms) -> PerRun:
    """Each run's value for its own arm."""
    rows, width = values.shape
    return values.ravel()[arms if rows == 1 else row_starts(rows, width) + arms]


def row_tops(values: RunsByArms) -> PerRun:
    """Each row's maximum. NumPy's own `max` is slow along short rows."""
    return pick(values, values.argmax(1))


def highest(scores: RunsByArms, rng: np.random.Generator) -> tuple[Arms, PerRun]:
    """Each run's best arm, ties broken uniformly at random, and the chance that it had."""
    runs, width = scores.shape
    if width <= _MOST_BITS and runs >= _MANY_RUNS:
        return _highest_by_table(scores, rng)
    starts = row_starts(runs, width)
    worth_turning = width < 32 and runs >= _MANY_RUNS
    top = scores.T.copy().max(axis=0) if worth_turning else row_tops(scores)
    at_top = (scores.ravel() == top.repeat(width)).nonzero()[0]
    if len(at_top) == runs:
        return at_top - starts, ones(runs).copy()
    ties = np.bincount(at_top // width)
    place = ties.cumsum() - ties + (rng.random(runs) * ties).astype(np.intp)
    return at_top[place] - starts, 1 / ties


@lru_cache(maxsize=_MOST_BITS)
def _sets_of_arms(width: int) -> tuple[NDArray[np.uint16], Floats, Integers]:
    """A bit for each arm and, for each sum of such bits, how many arms it holds and which."""
    bits = (1 << np.arange(width)).astype(np.uint16)
    absent = np.arange(1 << width)[:, None] & bits == 0
    return bits, width - absent.sum(axis=1, dtype=float), absent.argsort(kind="stable").ravel()


def _highest_by_table(scores: RunsByArms, rng: np.random.Generator) -> tuple[Arms, PerRun]:
    """The same choice from the same dice, found by looking up each run's set of leaders."""
    runs, width = scores.shape
    bits, sizes, members = _sets_of_arms(width)
    columns = scores.T.copy()
    leaders = np.einsum("i,ij", bits, columns == np.maximum.reduce(columns)).astype(np.intp)
    ties, places = sizes[leaders], leaders * width
    if np.count_nonzero(ties != ones(runs)):
        places += (rng.random(runs) * ties).astype(np.intp)
    return members[places], 1 / ties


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
    weights = np.exp(logs - row_tops(logs)[:, None])
    shares: RunsByArms = weights / weights.sum(axis=1, keepdims=True)
    return shares

"""Choosing an arm in every run at once: the highest score, or a draw by weight."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from regretlab.models.core.arrays import (
    Arms,
    Floats,
    Integers,
    PerRun,
    RunsByArms,
    ones,
    row_starts,
    row_tops,
)

#: From so many runs on, short rows are worth the copy that turns them into columns.
_MANY_RUNS = 256
#: The table of all sets of so many arms takes 0.8 MB.
_MOST_BITS = 12


def highest(scores: RunsByArms, rng: np.random.Generator) -> tuple[Arms, PerRun]:
    """Each run's best arm, ties broken uniformly at random, and the chance that it had."""
    runs, width = scores.shape
    if width <= _MOST_BITS:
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
def _sets_of_arms(width: int) -> tuple[NDArray[np.float32], Floats, Integers]:
    """Each set of arms is named by a number with a bit for each arm, times `width`.

    Returns what each arm adds to that name, and by name a set's size and the start of its members.
    """
    bits = 1 << np.arange(width)
    absent = np.arange(1 << width)[:, None] & bits == 0
    sizes = (width - absent.sum(axis=1, dtype=float)).repeat(width)
    return (bits * width).astype(np.float32), sizes, absent.argsort(kind="stable").ravel()


def _highest_by_table(scores: RunsByArms, rng: np.random.Generator) -> tuple[Arms, PerRun]:
    """The same choice from the same dice, found by looking up each run's set of leaders."""
    runs, width = scores.shape
    bits, sizes, members = _sets_of_arms(width)
    columns = scores.T.copy()
    places = bits.dot(columns == np.maximum.reduce(columns)).astype(np.intp)
    ties = sizes[places]
    if ties.dot(ties) > runs:  # This is the quickest way to ask whether any is above 1.
        places += (rng.random(runs) * ties).astype(np.intp)
    return members[places], np.reciprocal(ties)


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

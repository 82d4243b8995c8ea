"""The exact value of every state of a two-armed Bernoulli bandit, by backward induction."""

from functools import lru_cache

import numpy as np

from regretlab.models.core.arrays import Floats, Integers, RunsByArms


def expected_totals(
    ones: Integers, zeros: Integers, a: float, b: float, horizon: int
) -> RunsByArms:
    """The reward still to come if each arm is pulled now and play is best from then on."""
    values, starts = _solved(a, b, horizon)
    pulls = ones + zeros
    totals = np.empty(ones.shape)
    for arm in (0, 1):
        step = np.arange(2) == arm
        first, second = (pulls + step).T
        lose, win = (
            values[starts[first, second] + wins[:, 0] * (second + 1) + wins[:, 1]]
            for wins in (ones, ones + step)
        )
        mean = (a + ones[:, arm]) / (a + b + pulls[:, arm])
        totals[:, arm] = lose + mean * (1 + win - lose)
    # Equally good arms can differ by a rounding error, and must still count as tied.
    level = np.abs(totals[:, :1] - totals[:, 1:]) < 1e-11
    return np.where(level, totals[:, :1], totals)


@lru_cache(maxsize=4)
def _solved(a: float, b: float, horizon: int) -> tuple[Floats, Integers]:
    """One block of [first's ones, second's ones] for each pair of pull counts, and its start.

    One round past the horizon is worth nothing, and is there so that any state can be looked up.
    """
    counts = np.arange(horizon + 2)
    sizes = np.outer(counts + 1, counts + 1) * (np.add.outer(counts, counts) <= horizon + 1)
    starts = sizes.cumsum().reshape(sizes.shape) - sizes
    values = np.zeros(sizes.sum())

    def block(first: int, second: int) -> Floats:
        start = starts[first, second]
        return values[start : start + sizes[first, second]].reshape(first + 1, second + 1)

    means = [(a + np.arange(pulls + 1)) / (a + b + pulls) for pulls in range(horizon)]
    for played in reversed(range(horizon)):
        for first in range(played + 1):
            second = played - first
            one, two = block(first + 1, second), block(first, second + 1)
            block(first, second)[:] = np.maximum(
                one[:-1] + means[first][:, None] * (1 + one[1:] - one[:-1]),
                two[:, :-1] + means[second] * (1 + two[:, 1:] - two[:, :-1]),
            )
    return values, starts

"""Intervals for means of values in [0, 1]. They are 95% unless another `z` is given."""

from dataclasses import dataclass
from math import sqrt
from typing import Self

import numpy as np
import scipy

from regretlab.models.core.arrays import Floats, Interval

Z = 1.959963984540054


@dataclass(frozen=True)
class Sample:
    """What the interval of a weighted mean depends on."""

    mean: float
    #: The variance of a single reward.
    spread: float
    #: How many rows of equal weight would pin the mean down as well.
    size: float
    #: The least and the most that an amount is known to reach. It is None for yes-or-no rewards.
    ends: Interval | None

    @classmethod
    def of(cls, rewards: Floats, weights: Floats, ends: Interval | None) -> Self:
        """If the heavy rows happen not to have paid, the usual variance is too small.

        So the size is never taken as more than the effective sample.
        """
        shares = weights / weights.sum()
        mean = float(np.average(rewards, weights=weights))
        squares = (rewards - mean) ** 2
        spread, size = float(shares @ squares), effective_size(weights)
        if spread > 1e-24:
            size = min(size, spread / float(shares**2 @ squares))
        return cls(mean, spread, size, ends)

    def interval(self, z: float = Z, unseen: float = 1) -> Interval:
        """Wilson's for yes-or-no rewards. For amounts, it allows for `unseen` extreme rows."""
        if self.ends is None:
            return wilson(self.mean, self.size, z)
        # Student's t makes up for a spread that comes from few rows.
        tail = scipy.special.stdtrit(max(self.size - 1, 1), float(scipy.special.ndtr(-z)))
        chance = max(float(scipy.special.ndtr(tail)), 1e-100)
        least, most = self.ends
        low = least + (most - least) * self._bound(least, most, chance, unseen)
        high = most + (least - most) * self._bound(most, least, chance, unseen)
        return min(low, self.mean), max(high, self.mean)

    def _bound(self, near: float, far: float, chance: float, unseen: float) -> float:
        """How close to the end `near` the mean could be, as a share of the way to `far`.

        A few huge orders can decide a mean, and an arm may have missed them by luck. So the sample
        is given `unseen` more rows at that end, and the rows are weighted at random (Gaffke, 2005).
        A Beta distribution with the same mean and variance stands in for the weighted mean.
        """
        mean, rows = (self.mean - near) / (far - near), self.size + unseen
        kept = self.size / rows
        centre = kept * mean
        variance = kept * (self.spread / (far - near) ** 2 + (1 - kept) * mean**2) / (rows + 1)
        if centre < 1e-12:
            return 0.0
        strength = centre * (1 - centre) / variance - 1
        bound = scipy.special.betaincinv(centre * strength, (1 - centre) * strength, chance)
        return float(np.nan_to_num(bound))


def effective_size(weights: Floats) -> float:
    """(Σ w)² / Σ w²: how many rows of equal weight these are worth."""
    shares = weights / weights.sum()
    return 1 / float(shares @ shares)


def wilson(mean: float, size: float, z: float = Z) -> Interval:
    """Wilson's interval (1927), which keeps a width where no pull has paid."""
    pad = z**2 / size
    centre = (mean + pad / 2) / (1 + pad)
    reach = sqrt(max(pad * mean * (1 - mean), 0) + pad**2 / 4) / (1 + pad)
    return max(min(centre - reach, mean), 0.0), min(max(centre + reach, mean), 1.0)


def matched(mean: float, variance: float, size: float) -> Interval:
    """Wilson's interval for as many coin flips as would give the mean this variance.

    That is after Korn and Graubard (1998). `size` serves where there is no variance to go by.
    """
    spread = mean * (1 - mean)
    return wilson(mean, spread / variance if spread > 1e-12 and variance > 1e-13 * spread else size)


def clear_winner(intervals: list[Interval]) -> int | None:
    """The one whose interval lies wholly above all the others, if there is one."""
    best = max(range(len(intervals)), key=lambda place: intervals[place][0])
    others = (high for place, (_, high) in enumerate(intervals) if place != best)
    return best if all(intervals[best][0] > high for high in others) else None
